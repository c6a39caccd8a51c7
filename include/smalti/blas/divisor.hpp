// Division by a pivot. One reciprocal serves a whole row or column.
#pragma once

#include <smalti/arch/math.hpp>

namespace smalti::detail {

/// A power of two that brings a number and its reciprocal well into the normal range.
template <class Real>
SMALTI_INLINE Real range_scale(Real magnitude) {
  using traits = scalar_traits<Real>;
  constexpr Real margin = 16 / traits::epsilon;
  constexpr Real too_small = traits::smallest_normal * margin;
  constexpr Real too_large = 1 / traits::smallest_normal;
  return magnitude < too_small ? margin * margin : magnitude > too_large ? Real(0.25) : Real(1);
}

/// Divides by any number. The reciprocal of a very small or very large one is out of range, so both sides are scaled.
template <class T>
class divisor {
 public:
  divisor() = default;
  SMALTI_INLINE explicit divisor(T d) : scale_(range_scale(arch::abs(d))), inverse_(arch::reciprocal(d * scale_)) {}

  SMALTI_INLINE T operator()(T x) const { return x * scale_ * inverse_; }

 private:
  real_of<T> scale_ = 1;
  T inverse_ = 1;
};

/// The power of two that brings a magnitude to between 1/4 and 1/2, or as near as a normal number can.
template <class Real>
SMALTI_INLINE Real unit_scale(Real magnitude) {
  const unsigned sum = arch::exponent_word(Real(1)) + arch::exponent_word(Real(0.25));  // Of the two biased exponents
  const unsigned most = sum - arch::exponent_word(scalar_traits<Real>::smallest_normal);
  return arch::from_exponent_word<Real>(sum - min(arch::exponent_word(magnitude), most));
}

/// A complex reciprocal squares its argument, so that is brought near 1. It stays below 1, and so scaling the dividend
/// overflows only if the quotient does.
template <class Real>
class divisor<complex<Real>> {
 public:
  divisor() = default;

  /// `guard` is added to the square of the scaled d.
  SMALTI_INLINE explicit divisor(complex<Real> d, Real guard = 0)
      : scale_(unit_scale(max(arch::abs(d.re), arch::abs(d.im)))),
        inverse_(conj(d * scale_) * arch::reciprocal(squared_magnitude(d * scale_) + guard)) {}

  SMALTI_INLINE complex<Real> operator()(complex<Real> x) const { return x * scale_ * inverse_; }

 private:
  Real scale_ = 1;
  complex<Real> inverse_ = 1;
};

/// Divides a column by its largest element, so that a column of zeros stays zero. The smallest normal number stands in
/// for a zero pivot, and is too small to change any other.
template <class T>
class pivot_divisor {
 public:
  SMALTI_INLINE explicit pivot_divisor(T pivot)
      : scale_(unit_scale(pivot)),
        inverse_(arch::close_reciprocal(pivot * scale_ + scalar_traits<real_of<T>>::smallest_normal)) {}

  SMALTI_INLINE T operator()(T x) const { return x * scale_ * inverse_; }

 private:
  real_of<T> scale_;
  T inverse_;
};

template <class Real>
class pivot_divisor<complex<Real>> : public divisor<complex<Real>> {
 public:
  SMALTI_INLINE explicit pivot_divisor(complex<Real> pivot)
      : divisor<complex<Real>>(pivot, scalar_traits<Real>::smallest_normal) {}
};

/// Divides by the real part of any number, as on the diagonal of a Cholesky factor.
template <class T>
class real_divisor {
 public:
  real_divisor() = default;
  SMALTI_INLINE explicit real_divisor(T d) : divide_(real_part(d)) {}

  SMALTI_INLINE T operator()(T x) const {
    if constexpr (is_complex<T>) {
      return {divide_(x.re), divide_(x.im)};
    } else {
      return divide_(x);
    }
  }

 private:
  divisor<real_of<T>> divide_;
};

/// Divides by the diagonal of a fresh Cholesky factor. A square root is real and far from the ends of the range.
template <class T>
class root_divisor {
 public:
  root_divisor() = default;
  SMALTI_INLINE explicit root_divisor(T root) : inverse_(arch::quick_reciprocal(real_part(root))) {}

  SMALTI_INLINE static root_divisor by_inverse(real_of<T> inverse) {
    root_divisor divide;
    divide.inverse_ = inverse;
    return divide;
  }

  SMALTI_INLINE T operator()(T x) const { return x * inverse_; }

 private:
  real_of<T> inverse_ = 1;
};

}  // namespace smalti::detail
