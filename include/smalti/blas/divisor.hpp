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

/// Divides a column by its largest element, so that a column of zeros stays zero. The smallest normal number stands in
/// for a zero pivot, and is too small to change any other.
template <class T>
class pivot_divisor {
 public:
  SMALTI_INLINE explicit pivot_divisor(T pivot)
      : scale_(range_scale(arch::abs(pivot))),
        inverse_(arch::close_reciprocal(pivot * scale_ + scalar_traits<real_of<T>>::smallest_normal)) {}

  SMALTI_INLINE T operator()(T x) const { return x * scale_ * inverse_; }

 private:
  real_of<T> scale_;
  T inverse_;
};

/// Divides by the diagonal of a fresh Cholesky factor. A square root is real and far from the ends of the range.
template <class T>
class root_divisor {
 public:
  root_divisor() = default;
  SMALTI_INLINE explicit root_divisor(T root) : inverse_(arch::quick_reciprocal(real_part(root))) {}

  SMALTI_INLINE T operator()(T x) const { return x * inverse_; }

 private:
  real_of<T> inverse_ = 1;
};

}  // namespace smalti::detail
