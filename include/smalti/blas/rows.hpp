// What the matrix-vector routines share: a view of any storage seen row by row, and who takes which row.
#pragma once

#include <smalti/blas/require_storage.hpp>

namespace smalti::detail {

/// What stands across the diagonal from a stored triangle.
enum class mirroring { none, symmetric, hermitian };

template <mirroring Kind, class T>
SMALTI_INLINE T mirrored(T x) {
  return Kind == mirroring::hermitian ? conj(x) : x;
}

/// A Hermitian matrix has a real diagonal, whatever is stored there.
template <mirroring Kind, class T>
SMALTI_INLINE T on_diagonal(T x) {
  return Kind == mirroring::hermitian ? T(real_part(x)) : x;
}

/// The operand that a routine of this kind works on: for a mirrored one, its lower triangle.
template <mirroring Kind, class Matrix>
SMALTI_INLINE auto lower_if_mirrored(Matrix A) {
  if constexpr (Kind == mirroring::none) {
    return A;
  } else if constexpr (Kind == mirroring::symmetric && (Matrix::form & form::upper) != 0) {
    return transposed(A);
  } else {
    return as_lower(A);
  }
}

/// Whether the neighbours in memory are those in a row.
template <class View>
SMALTI_INLINE constexpr bool runs_along_rows([[maybe_unused]] View A) {
  if constexpr (is_compact<View>) {
    return View::is_transposed;
  } else {
    return View::static_row_stride != 1 && A.col_stride() == 1;
  }
}

/// The matrix that a view stands for. Row i is zero but for length(i) elements from column begin(i) on.
template <class View, mirroring Kind = mirroring::none>
struct matrix_rows {
  using scalar = typename View::scalar;
  static constexpr bool is_mirrored = Kind != mirroring::none;
  static constexpr bool is_whole = !is_banded<View> && ((View::form & form::triangle) == 0 || is_mirrored);

  View view;

  SMALTI_INLINE int begin(int i) const { return is_whole ? 0 : max(i - below(), 0); }
  SMALTI_INLINE int length(int i) const {
    return is_whole ? view.cols() : i - begin(i) + min(above(), view.cols() - 1 - i) + 1;
  }

  /// No row is longer.
  SMALTI_INLINE int longest() const {
    return is_whole ? view.cols() : static_cast<int>(min<index_t>(index_t{below()} + above() + 1, view.cols()));
  }

  SMALTI_INLINE scalar load(int i, int j) const {
    if constexpr (is_mirrored) {
      const scalar stored = view.load(max(i, j), min(i, j));
      return i == j ? on_diagonal<Kind>(stored) : i < j ? mirrored<Kind>(stored) : stored;
    } else {
      return (View::form & form::unit_diagonal) != 0 && i == j ? scalar(1) : view.load(i, j);
    }
  }

 private:
  template <class Matrix>
  SMALTI_INLINE static int diagonals_below(Matrix A) {
    if constexpr ((Matrix::form & form::upper) != 0) {
      return 0;
    } else if constexpr (is_banded<Matrix>) {
      return A.below();
    } else {
      return A.rows();
    }
  }

  SMALTI_INLINE int below() const { return diagonals_below(view); }

  SMALTI_INLINE int above() const {
    if constexpr (!is_mirrored && !is_whole) {
      return diagonals_below(transposed(view));
    } else {
      return below();
    }
  }
};

/// Splits a scope into squads of neighbouring lanes, which take a row at a time and take turns along it. Unlike that of
/// scope/squad.hpp, the split fits the view's shape. It and the scope's size alone decide the bits of a sum.
template <class Scope>
class row_squads {
 public:
  /// Lanes spread along the rows if that is how memory runs, or if there are too few rows to go round. Half of a
  /// mirrored matrix runs each way, so on long rows a warp takes 8 x 4 elements.
  template <class Rows>
  SMALTI_INLINE row_squads(Scope scope, Rows A) : scope_(scope) {
    const bool runs_both_ways = Rows::is_mirrored && A.longest() > 40;
    repeat<5>([&](int bit) {
      const int wider = 2 << bit;
      const bool suits_memory = runs_both_ways ? wider <= 4 : runs_along_rows(A.view);
      const bool helps = suits_memory || A.view.rows() <= scope.size() / wider;
      if (scope.size() % wider == 0 && 2 * wider <= A.longest() && helps) shift_ = bit + 1;
    });
  }

  SMALTI_INLINE int count() const { return scope_.size() >> shift_; }
  SMALTI_INLINE int mine() const { return scope_.rank() >> shift_; }
  SMALTI_INLINE int width() const { return 1 << shift_; }
  SMALTI_INLINE int seat() const { return scope_.rank() & (width() - 1); }

  /// The turns that cover so many elements.
  SMALTI_INLINE int turns(int length) const { return ((length - 1) >> shift_) + 1; }

  /// The sum over the caller's squad. All members of the scope make the call.
  template <class T>
  SMALTI_INLINE T total(T value) const {
    if constexpr (Scope::static_size != 1) {
      repeat<5>([&](int bit) {
        if (bit < shift_) value += arch::shuffle_xor(mask(), value, 1 << bit);
      });
    }
    return value;
  }

 private:
  SMALTI_INLINE unsigned mask() const {
    if constexpr (!Scope::is_block) {
      return scope_.mask();
    } else if (scope_.size() % arch::warp_size == 0) {
      return arch::full_mask;
    } else {
      return arch::lane_mask(0, scope_.size() - scope_.rank() / arch::warp_size * arch::warp_size);
    }
  }

  Scope scope_;
  int shift_ = 0;
};

}  // namespace smalti::detail
