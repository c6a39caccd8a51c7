#pragma once

#include <smalti/core/traits.hpp>

namespace smalti::detail::arch {

/// The value itself, which the compiler takes for a new one. So it works out again what follows from it, rather than
/// keep that in registers through a long routine.
SMALTI_INLINE int opaque(int value) {
#ifdef __CUDA_ARCH__
  asm volatile("" : "+r"(value));
#endif
  return value;
}

/// Padding for a wide access, in whatever register lies there. A zero would take an instruction.
template <class T>
SMALTI_INLINE T anything() {
  T value{};
#ifdef __CUDA_ARCH__
  if constexpr (is_same<T, float>) asm volatile("" : "=f"(value));
#endif
  return value;
}

}  // namespace smalti::detail::arch
