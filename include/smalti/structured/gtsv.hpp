// Tridiagonal systems, by elimination with partial pivoting.
//
// Each row depends on the one before, and a load cannot pass a store. So the work goes a window of rows at a time: all
// its loads start together, and the steps run in registers. Neighbouring windows share the rows that link them.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/blas/require.hpp>

namespace smalti {
namespace detail {

/// Length elements of one column of an operand, from row `first` on. Those past its end are `padding`.
template <int Length, class View>
class row_window {
 public:
  using scalar = typename View::scalar;

  SMALTI_INLINE row_window(View A, int first, int j, scalar padding = 0) : A_(A), first_(first), j_(j) {
    repeat<Length>([&](int r) { values_[r] = r < A.rows() - first ? A.load(first + r, j) : padding; });
  }

  /// Call it before you use the elements. A view's have nowhere further to go.
  SMALTI_INLINE void arrive() {}

  SMALTI_INLINE scalar& operator[](int r) { return values_[r]; }

  SMALTI_INLINE void store() const {
    repeat<Length>([&](int r) {
      if (r < A_.rows() - first_) A_.store(first_ + r, j_, values_[r]);
    });
  }

 private:
  View A_;
  int first_, j_;
  scalar values_[Length];
};

/// The three diagonals in a window. Past its end, the matrix goes on as the identity.
template <int Length, class Below, class Diagonal, class Above>
struct diagonal_windows {
  row_window<Length, Below> dl;
  row_window<Length, Diagonal> d;
  row_window<Length, Above> du;

  SMALTI_INLINE diagonal_windows(Below below, Diagonal diagonal, Above above, int first)
      : dl(below, first, 0), d(diagonal, first, 0, 1), du(above, first, 0) {
    dl.arrive();
    d.arrive();
    du.arrive();
  }
};

/// One step of the elimination: the two rows may change places, and then the second loses a multiple of the first.
template <class T>
struct row_step {
  T multiplier;
  bool exchanges;

  SMALTI_INLINE void operator()(T& upper, T& lower) const {
    const T other = exchanges ? upper : lower;
    upper = exchanges ? lower : upper;
    lower = other - multiplier * upper;
  }
};

/// Turns the matrix into U, and applies the same steps to B. Every member finds the steps, for its own columns of B.
template <int Length, class Scope, class Below, class Diagonal, class Above, class Sides>
SMALTI_INLINE void eliminate_tridiagonal(Scope scope, Below dl, Diagonal d, Above du, Sides B) {
  using T = typename Sides::scalar;
  SMALTI_DETAIL_NO_UNROLL
  for (int left = d.rows() - 1; left > 0; left -= Length - 1) {
    const int first = d.rows() - 1 - left;
    diagonal_windows<Length, Below, Diagonal, Above> A(dl, d, du, first);
    row_step<T> steps[Length - 1] = {};
    repeat<Length - 1>([&](int r) SMALTI_INLINE_LAMBDA {
      if (r >= left) return;
      const bool exchanges = arch::abs(A.dl[r]) > arch::abs(A.d[r]);
      const T pivot = exchanges ? A.dl[r] : A.d[r];
      // A true division, so that rows that are multiples of each other leave a zero pivot wherever LAPACK's do.
      steps[r] = {(exchanges ? A.d[r] : A.dl[r]) / pivot, exchanges};
      A.d[r] = pivot;
      A.dl[r] = 0;  // From here on it is the second diagonal above.
      steps[r](A.du[r], A.d[r + 1]);
      steps[r](A.dl[r], A.du[r + 1]);
    });
    scope.sync();
    if (scope.rank() == 0) {
      A.dl.store();
      A.d.store();
      A.du.store();
    }
    SMALTI_DETAIL_NO_UNROLL
    for (int j = scope.rank(); j < B.cols(); j += scope.size()) {
      row_window<Length, Sides> b(B, first, j);
      b.arrive();
      repeat<Length - 1>([&](int r) { steps[r](b[r], b[r + 1]); });
      b.store();
    }
    scope.sync();
  }
}

/// B = inverse(U) B. Returns the number from 1 of the first pivot that is zero or not finite, or 0.
template <int Length, class Scope, class Below, class Diagonal, class Above, class Sides>
SMALTI_INLINE int substitute_tridiagonal(Scope scope, Below dl, Diagonal d, Above du, Sides B) {
  using T = typename Sides::scalar;
  int info = 0;
  SMALTI_DETAIL_NO_UNROLL
  for (int unsolved = d.rows(); unsolved > 0;) {
    const int first = max(unsolved - (unsolved == d.rows() ? Length : Length - 2), 0);
    diagonal_windows<Length, Below, Diagonal, Above> U(dl, d, du, first);
    repeat<Length>([&](int t) {
      const T size = arch::abs(U.d[Length - 1 - t]);
      if (!(size > 0 && size <= scalar_traits<T>::largest)) info = first + Length - t;
    });
    SMALTI_DETAIL_NO_UNROLL
    for (int j = scope.rank(); j < B.cols(); j += scope.size()) {
      row_window<Length, Sides> x(B, first, j);
      x.arrive();
      repeat<Length>([&](int t) SMALTI_INLINE_LAMBDA {
        const int r = Length - 1 - t;
        T rest = x[r];
        if (t >= 2) rest -= U.dl[r] * x[r + 2];
        if (t >= 1) rest -= U.du[r] * x[r + 1];
        x[r] = r < unsolved - first ? divisor<T>(U.d[r])(rest) : x[r];
      });
      x.store();
    }
    unsolved = first;
  }
  return info;
}

template <int Length, class Scope, class Below, class Diagonal, class Above, class Sides>
SMALTI_INLINE int solve_tridiagonal(Scope scope, Below dl, Diagonal d, Above du, Sides B) {
  eliminate_tridiagonal<Length>(scope, dl, d, du, B);
  const int info = substitute_tridiagonal<Length>(scope, dl, d, du, B);
  finish(scope);
  return info;
}

SMALTI_INLINE constexpr int beside_diagonal(int n) { return n <= 0 ? n : n - 1; }

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_OFF_DIAGONAL(d, X)                                                                 \
  SMALTI_DETAIL_REQUIRE_RESULT(gtsv, d, X)                                                                       \
  SMALTI_DETAIL_REQUIRE_VECTOR(gtsv, X)                                                                          \
  SMALTI_DETAIL_REFUSE(                                                                                          \
      gtsv, X,                                                                                                   \
      !detail::may_equal(detail::rows_for<decltype(X)>, detail::beside_diagonal(detail::rows_for<decltype(d)>)), \
      #X " must have one element fewer than d. Leave out its padding.")

#define SMALTI_DETAIL_REQUIRE_GTSV(dl, d, du, B) \
  SMALTI_DETAIL_REQUIRE_RESULT(gtsv, d, d)       \
  SMALTI_DETAIL_REQUIRE_REAL(gtsv, d)            \
  SMALTI_DETAIL_REQUIRE_VECTOR(gtsv, d)          \
  SMALTI_DETAIL_REQUIRE_OFF_DIAGONAL(d, dl)      \
  SMALTI_DETAIL_REQUIRE_OFF_DIAGONAL(d, du)      \
  SMALTI_DETAIL_REQUIRE_RESULT(gtsv, d, B)       \
  SMALTI_DETAIL_REQUIRE_MATCH(gtsv, B, rows, d, rows)

/// Solves A X = B, where A has the diagonal d, with dl below it and du above. Overwrites B with X, and d, du and dl
/// with the three diagonals of U. Returns 0; k if U(k, k) is the first that is zero or not finite, and then B holds no
/// solution; or -i if the extents of argument i do not fit.
template <class Scope, class Below, class Diagonal, class Above, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gtsv(Scope scope, Below&& dl, Diagonal&& d, Above&& du, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_GTSV(dl, d, du, B)
  {
    if (d.rows() < 0) return -2;
    if (dl.rows() != detail::beside_diagonal(d.rows())) return -1;
    if (du.rows() != dl.rows()) return -3;
    if (B.rows() != d.rows() || B.cols() < 0) return -4;
    // A longer window would crowd the caller's registers.
    constexpr int window = sizeof(detail::scalar_for<Sides>) == 4 ? 8 : 5;
    return detail::solve_tridiagonal<window>(scope, dl.view(), d.view(), du.view(), B.view());
  }
}

}  // namespace smalti
