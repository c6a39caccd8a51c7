// What the algorithms know about a scalar type. A new type needs these, a magnitude in arch/math.hpp, and divisors.
#pragma once

#include <smalti/core/complex.hpp>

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

template <class Real>
struct scalar_traits<complex<Real>> : scalar_traits<Real> {};

template <class T>
using real_of = typename scalar_traits<T>::real;

template <class T>
inline constexpr bool is_complex = !is_same<T, real_of<T>>;

template <class T>
SMALTI_INLINE constexpr real_of<T> real_part(T x) {
  if constexpr (is_complex<T>) {
    return x.re;
  } else {
    return x;
  }
}

template <class T>
SMALTI_INLINE constexpr real_of<T> imag_part([[maybe_unused]] T x) {
  if constexpr (is_complex<T>) {
    return x.im;
  } else {
    return 0;
  }
}

template <class T>
SMALTI_INLINE constexpr T conj(T x) {
  if constexpr (is_complex<T>) {
    return {x.re, -x.im};
  } else {
    return x;
  }
}

template <class T>
SMALTI_INLINE constexpr real_of<T> squared_magnitude(T x) {
  if constexpr (is_complex<T>) {
    return x.re * x.re + x.im * x.im;
  } else {
    return x * x;
  }
}

}  // namespace smalti::detail

namespace smalti {

/// The type of the norms, eigenvalues and singular values of a matrix of T, which may be any library's complex number.
template <class T>
using real_of = detail::real_of<detail::own_element<detail::bare<T>>>;

}  // namespace smalti
