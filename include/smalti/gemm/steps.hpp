// The steps of an epilogue beyond alpha and beta. One that was not asked for is `absent`, and leaves no code.
#pragma once

#include <smalti/arch/exponential.hpp>
#include <smalti/gemm/epilogue.hpp>
#include <smalti/gemm/options.hpp>

namespace smalti::detail::matmul {

struct absent {};

/// A value for each element of C. A stride of 0 repeats them.
template <class T>
struct broadcast {
  const T* data;
  index_t row_stride, col_stride, item_stride;

  SMALTI_INLINE T operator[](position at) const {
    return arch::load_early<1>(data + (at.item * item_stride + at.i * row_stride + at.j * col_stride)).values[0];
  }
};

struct scale_pair {
  broadcast<float> a, b;
};

/// x, brought within the finite range of Output. Conversions to the 8-bit types do that by themselves.
template <class Output, class T>
SMALTI_INLINE T saturated(T x) {
  const auto clamped = [x](T lowest, T highest) { return x < lowest ? lowest : x > highest ? highest : x; };
  if constexpr (is_same<Output, int>) {
    return clamped(-0x80000000LL, 0x7fffffff);
  } else if constexpr (is_float16<Output>) {
    constexpr float largest = is_same<Output, half> ? 0x1.ffcp15F : 0x1.fep127F;
    return clamped(-largest, largest);
  } else if constexpr (scalar_traits<Output>::supported && sizeof(Output) <= sizeof(T)) {
    return clamped(-scalar_traits<Output>::largest, scalar_traits<Output>::largest);
  } else {
    return x;
  }
}

/// Saturated is the type of C, if sm::saturate was given.
template <class Scales, class Bias, class Activation, class Functor, class Saturated>
struct steps {
  Scales scales;
  Bias bias;
  Functor functor;
  bool is_transposed;  // Whether the kernel's rows are the caller's columns

  template <class T>
  SMALTI_INLINE T scaled(T x, [[maybe_unused]] position at) const {
    if constexpr (!is_same<Scales, absent>) {
      const real_of<T> scale = real_of<T>(scales.a[at]) * real_of<T>(scales.b[at]);
      x *= at.has_terms ? scale : 1;  // The scale of an empty matrix is often 1 / 0.
    }
    return x;
  }

  template <class T>
  SMALTI_INLINE T finished(T x, [[maybe_unused]] position at) const {
    if constexpr (!is_same<Bias, absent>) x += static_cast<T>(bias[at]);
    if constexpr (is_same<Activation, relu>) x = x < T(0) ? T(0) : x;
    if constexpr (is_same<Activation, gelu>) x = T(0.5) * x * (T(1) + arch::erf(x * T(0.70710678118654752)));
    if constexpr (!is_same<Functor, absent>) {
      x = static_cast<T>(functor(x, at.item, is_transposed ? at.j : at.i, is_transposed ? at.i : at.j));
    }
    if constexpr (!is_same<Saturated, absent>) x = saturated<Saturated>(x);
    return x;
  }
};

}  // namespace smalti::detail::matmul
