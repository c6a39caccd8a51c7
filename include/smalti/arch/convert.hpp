// Conversions from the type of a sum to that of an output.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/arch/math.hpp>
#include <smalti/core/formats.hpp>

namespace smalti::detail::arch {

/// To nearest, and ties to even. An 8-bit integer has no infinity, so it takes the nearer end of its range, and 0 for
/// NaN.
template <class To, class From>
SMALTI_INLINE To converted(From x) {
  if constexpr (is_int8<To> && is_same<From, float>) {
    constexpr float lowest = is_same<To, int8> ? -128 : 0;
    const float clamped = x > lowest ? min(x, lowest + 255) : x <= lowest ? lowest : 0;
#ifdef __CUDA_ARCH__
    return static_cast<To>(__float2int_rn(clamped));
#else
    return static_cast<To>(__builtin_nearbyintf(clamped));
#endif
  } else {
    return static_cast<To>(x);
  }
}

/// The same for each element. Two 16-bit floats take one instruction.
template <class To, class From, int Count>
SMALTI_INLINE packet<To, Count> converted(const From (&x)[Count]) {
  packet<To, Count> result;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (is_float16<To> && is_same<From, float> && Count % 2 == 0) {
    unsigned pairs[Count / 2];
    SMALTI_DETAIL_UNROLL
    for (int p = 0; p < Count / 2; ++p) {
      if constexpr (is_same<To, half>) {
        asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pairs[p]) : "f"(x[2 * p + 1]), "f"(x[2 * p]));
      } else {
        asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pairs[p]) : "f"(x[2 * p + 1]), "f"(x[2 * p]));
      }
    }
    memcpy(&result, pairs, sizeof(result));
  } else
#endif
  {
    SMALTI_DETAIL_UNROLL
    for (int e = 0; e < Count; ++e) result.values[e] = converted<To>(x[e]);
  }
  return result;
}

}  // namespace smalti::detail::arch
