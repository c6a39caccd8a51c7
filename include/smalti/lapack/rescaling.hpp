// Brings a matrix to a fixed size by a power of two, so that an iteration on it can use fixed thresholds.
#pragma once

#include <smalti/core/view.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// What the iterative routines return.
inline constexpr int not_finite = 1;
inline constexpr int not_converged = 2;

/// The largest element becomes 1 to 4 times this, unless it is subnormal. It leaves room for fourth powers both ways.
inline constexpr int working_size = 1 << 16;

template <class Real>
class rescaling {
 public:
  /// `word` is the exponent_word of the largest element. If that is not finite, everything is scaled to NaN.
  SMALTI_INLINE explicit rescaling(unsigned word) {
    constexpr Real least = scalar_traits<Real>::smallest_normal;
    constexpr Real most = 1 / least;
    const unsigned clamped = min(max(word, arch::exponent_word(least)), arch::exponent_word(most));
    size_ = arch::from_exponent_word<Real>(clamped);
    inverse_ = word > arch::exponent_word(scalar_traits<Real>::largest)
                   ? arch::not_a_number<Real>()
                   : arch::from_exponent_word<Real>(2 * arch::exponent_word(Real(1)) - clamped);
  }

  SMALTI_INLINE bool is_finite() const { return inverse_ == inverse_; }
  SMALTI_INLINE Real inverse_size() const { return inverse_; }

  template <class T>
  SMALTI_INLINE T operator()(T x) const {
    return x * inverse_ * Real(working_size);
  }

  SMALTI_INLINE Real undo(Real x) const { return x * (Real(1) / working_size) * size_; }

 private:
  Real size_, inverse_;
};

/// That of the largest element that a view stores, in every member. The diagonal of a triangle counts as real.
template <class Scope, class View>
SMALTI_INLINE unsigned largest_exponent_word(Scope scope, View A) {
  unsigned word = 0;
  SMALTI_DETAIL_UNROLL_BY(8)
  for (int j = 0; j < A.cols(); ++j) {
    for (int first = 0; first < A.rows(); first += scope.size()) {
      const int i = first + scope.rank();
      const auto a = i < A.rows() && form::stores(View::form, i, j) ? A.load(i, j) : typename View::scalar(0);
      word = max(word, arch::exponent_word(real_part(a)));
      if (i != j || (View::form & form::triangle) == 0) word = max(word, arch::exponent_word(imag_part(a)));
    }
  }
  return reduce(undelegated(scope), word, maximum{});
}

template <class Scope, class View>
SMALTI_INLINE auto rescaling_of(Scope scope, View A) {
  return rescaling<real_of<typename View::scalar>>(largest_exponent_word(scope, A));
}

}  // namespace smalti::detail
