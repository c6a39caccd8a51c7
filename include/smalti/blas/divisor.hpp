// Division by a pivot. One reciprocal serves a whole row or column.
#pragma once

#include <smalti/arch/math.hpp>

namespace smalti::detail {

/// Divides by any number, or if Regular by any but zero and infinity. The reciprocal of a very small or very large one
/// is out of range, so both sides are scaled.
template <class T, bool Regular = false>
class divisor {
 public:
  divisor() = default;
  SMALTI_INLINE explicit divisor(T d)
      : scale_(scale_for(arch::abs(d))),
        inverse_(Regular ? arch::close_reciprocal(d * scale_) : arch::reciprocal(d * scale_)) {}

  SMALTI_INLINE T operator()(T x) const { return x * scale_ * inverse_; }

 private:
  using real = real_of<T>;
  using traits = scalar_traits<real>;

  SMALTI_INLINE static real scale_for(real magnitude) {
    constexpr real up = 2 / traits::epsilon;
    constexpr real too_large = 1 / traits::smallest_normal;
    return magnitude < traits::smallest_normal ? up : magnitude > too_large ? real(0.25) : real(1);
  }

  real scale_ = 1;
  T inverse_ = 1;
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
