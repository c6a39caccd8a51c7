// A complex number that g++, nvcc and NVRTC all know, and the way in for other libraries' own.
#pragma once

#include <smalti/core/traits.hpp>

namespace smalti {

namespace detail {

/// The type of the two parts of another library's complex number: std's, cuda::std's, Thrust's or cuComplex.
/// Only its alignment tells a cuComplex from a caller's own pair of coordinates.
template <class T, class = void>
struct foreign_part : identity<void> {};
template <class T>
struct foreign_part<T, decltype(void(declared<const T>().imag()), void(sizeof(typename T::value_type)))>
    : bare_type<typename T::value_type> {};
template <class T>
struct foreign_part<T, decltype(void(declared<T>().x), void(declared<T>().y))>
    : conditional_type<is_same<decltype(T::x), decltype(T::y)> && sizeof(T) == 2 * sizeof(decltype(T::y)) &&
                           alignof(T) == sizeof(T),
                       bare<decltype(T::y)>, void> {};

template <class T, class Real>
inline constexpr bool is_foreign_complex = is_same<typename foreign_part<T>::type, Real>;

}  // namespace detail

/// It has the layout of cuComplex, and converts to and from that, std::complex and their like. Unlike those of
/// std::complex, its products and quotients are the plain formulas.
template <class Real>
struct __attribute__((aligned(2 * sizeof(Real)), may_alias)) complex {
  Real re, im;

  complex() = default;
  SMALTI_INLINE constexpr complex(Real real_part, Real imaginary_part = 0) : re(real_part), im(imaginary_part) {}

  template <class Other, detail::enable_if<detail::is_foreign_complex<Other, Real>> = 0>
  SMALTI_INLINE complex(const Other& z)
      : re(reinterpret_cast<const Real*>(&z)[0]), im(reinterpret_cast<const Real*>(&z)[1]) {}

  template <class Other, detail::enable_if<detail::is_foreign_complex<Other, Real>> = 0>
  SMALTI_INLINE operator Other() const {
    return *reinterpret_cast<const Other*>(this);
  }

  SMALTI_INLINE constexpr Real real() const { return re; }
  SMALTI_INLINE constexpr Real imag() const { return im; }

  SMALTI_INLINE constexpr complex operator-() const { return {-re, -im}; }
  SMALTI_INLINE constexpr complex& operator+=(complex z) { return *this = *this + z; }
  SMALTI_INLINE constexpr complex& operator-=(complex z) { return *this = *this - z; }
  SMALTI_INLINE constexpr complex& operator*=(complex z) { return *this = *this * z; }
  SMALTI_INLINE constexpr complex& operator*=(Real x) { return *this = *this * x; }
  SMALTI_INLINE constexpr complex& operator/=(complex z) { return *this = *this / z; }
  SMALTI_INLINE constexpr complex& operator/=(Real x) { return *this = *this / x; }

  friend SMALTI_INLINE constexpr complex operator+(complex a, complex b) { return {a.re + b.re, a.im + b.im}; }
  friend SMALTI_INLINE constexpr complex operator-(complex a, complex b) { return {a.re - b.re, a.im - b.im}; }
  friend SMALTI_INLINE constexpr complex operator*(complex a, Real x) { return {a.re * x, a.im * x}; }
  friend SMALTI_INLINE constexpr complex operator*(Real x, complex a) { return a * x; }
  friend SMALTI_INLINE constexpr complex operator/(complex a, Real x) { return {a.re / x, a.im / x}; }
  friend SMALTI_INLINE constexpr bool operator==(complex a, complex b) { return a.re == b.re && a.im == b.im; }
  friend SMALTI_INLINE constexpr bool operator!=(complex a, complex b) { return !(a == b); }

  friend SMALTI_INLINE constexpr complex operator*(complex a, complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }

  friend SMALTI_INLINE constexpr complex operator/(complex a, complex b) {
    return a * complex(b.re, -b.im) / (b.re * b.re + b.im * b.im);
  }
};

namespace detail {

template <class T>
struct own_element_type : identity<conditional<is_foreign_complex<T, float>, complex<float>,
                                               conditional<is_foreign_complex<T, double>, complex<double>, T>>> {};
template <class T>
struct own_element_type<const T> : identity<const typename own_element_type<T>::type> {};
template <class T>
struct own_element_type<T*> : identity<typename own_element_type<T>::type*> {};

/// What a view of T holds: T itself, unless it is (or points to) another library's complex number.
template <class T>
using own_element = typename own_element_type<T>::type;

template <class T>
SMALTI_INLINE constexpr own_element<T>* own_pointer(T* data) {
  if constexpr (is_same<own_element<T>, T>) {
    return data;
  } else {
    return reinterpret_cast<own_element<T>*>(data);
  }
}

/// A parameter that takes a T*, or a pointer to another library's form of T.
template <class T>
struct pointer_to {
  T* address;

  SMALTI_INLINE pointer_to(T* data) : address(data) {}

  template <class Other, enable_if<is_same<own_element<Other>, T>> = 0>
  SMALTI_INLINE pointer_to(Other* data) : address(own_pointer(data)) {}
};

}  // namespace detail
}  // namespace smalti
