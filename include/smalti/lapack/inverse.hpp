// The inverse of a general matrix, by Gauss-Jordan elimination with partial pivoting.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/blas/require.hpp>
#include <smalti/lapack/tableau.hpp>

namespace smalti {
namespace detail {

/// Reduces [A | I] to [I | inverse]. Each step clears a column on the left and fills one on the right, so the two share
/// their place. It runs on past a failure, so that teams that share a warp stay in step.
template <class Tableau>
SMALTI_INLINE int gauss_jordan(Tableau& tableau) {
  using Matrix = decltype(tableau.matrix);
  using T = typename Matrix::scalar;
  Matrix& A = tableau.matrix;
  first_failure singular;
  factor_sweep<Matrix::static_rows, Matrix::weight>(A.team(), A.rows(), [&](auto next) {
    auto column = A.column(next, every());
    const auto candidates = A.by_rows(column);
    const step k = tableau.choose(candidates, next);
    const T pivot = column.at(k);
    const T inverse = pivot_divisor<T>(pivot)(T(1));
    const auto down = mapped(candidates, [inverse](T x) { return x * inverse; });

    tableau.eliminate(k, down);
    A.overwrite(cells(every(), at(next)),
                [&](place i, place /*j*/, T /*a*/) { return i.index == k.index ? T(1) : -down[i]; });
    tableau.scale_row(k, inverse);
    singular.note(k, pivot == T(0));
  });
  tableau.store();
  return singular.info();
}

template <class Scope, class Matrix, class Result>
SMALTI_INLINE int invert(Scope scope, Matrix A, Result X) {
  // What a tableau remembers takes about the registers of one right-hand side.
  constexpr workload work{method::pivoted_lu, Matrix::static_rows, Matrix::static_cols, Result::is_static ? 1 : dynamic,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix, Result>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    using Team = decltype(team);
    if constexpr (Team::is_grid) {
      register_tableau<Team, Result> tableau(team, A, X);
      return gauss_jordan(tableau);
    } else {
      memory_tableau<Team, Result> tableau(team, A, X);
      return gauss_jordan(tableau);
    }
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_INVERSE(A, X)   \
  SMALTI_DETAIL_REQUIRE_INPUT(inverse, A)     \
  SMALTI_DETAIL_REQUIRE_VIEW(inverse, A)      \
  SMALTI_DETAIL_REQUIRE_GENERAL(inverse, A)   \
  SMALTI_DETAIL_REQUIRE_SYSTEM(inverse, A, X) \
  SMALTI_DETAIL_REQUIRE_VIEW(inverse, X)      \
  SMALTI_DETAIL_REQUIRE_MATCH(inverse, X, cols, A, cols)

/// Writes the inverse of A to X, which may be the same view as A. Returns 0; k if pivot k is the first that is exactly
/// zero, which leaves no result in X; or -i if the extents of argument i do not fit. A run-time order fits up to 256
/// times the size of the scope.
template <class Scope, class Matrix, class Result, detail::if_scope<Scope> = 0>
SMALTI_INLINE int inverse(Scope scope, Matrix&& A, Result&& X) {
  SMALTI_DETAIL_REQUIRE_INVERSE(A, X)
  {
    const int n = A.rows();
    if (n < 0 || A.cols() != n) return -1;
    if (!detail::view_for<Result>::is_static && n > detail::largest_inverse(scope.size())) return -1;
    if (X.rows() != n || X.cols() != n) return -2;
    return detail::invert(scope, A.view(), X.view());
  }
}

}  // namespace smalti
