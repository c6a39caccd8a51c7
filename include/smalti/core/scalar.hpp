// What the algorithms know about a scalar type. A new type needs these, a magnitude in arch/math.hpp, and divisors.
#pragma once

#include <smalti/core/traits.hpp>

namespace smalti::detail {

template <class T>
struct scalar_traits {
  static constexpr bool supported = false;
  using real = T;
};

template <>
struct scalar_traits<float> {
  static constexpr bool supported = true;
  using real = float;
  static constexpr float epsilon = 0x1p-23F;
  static constexpr float smallest_normal = 0x1p-126F;
  static constexpr float largest = 0x1.fffffep127F;
  /// Brings the square of any finite number back into range: up by multiplying, down by dividing.
  static constexpr float rescale = 0x1p90F;
};

template <>
struct scalar_traits<double> {
  static constexpr bool supported = true;
  using real = double;
  static constexpr double epsilon = 0x1p-52;
  static constexpr double smallest_normal = 0x1p-1022;
  static constexpr double largest = 0x1.fffffffffffffp1023;
  static constexpr double rescale = 0x1p600;
};

template <class T>
using real_of = typename scalar_traits<T>::real;

template <class T>
SMALTI_INLINE constexpr T conj(T x) {
  return x;
}

template <class T>
SMALTI_INLINE constexpr real_of<T> real_part(T x) {
  return x;
}

template <class T>
SMALTI_INLINE constexpr real_of<T> squared_magnitude(T x) {
  return x * x;
}

}  // namespace smalti::detail
