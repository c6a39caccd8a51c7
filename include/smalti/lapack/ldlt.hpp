// The LDL^T factorisation of a symmetric matrix that may be indefinite.
#pragma once

#include <smalti/lapack/bunch_kaufman.hpp>
#include <smalti/lapack/potrf.hpp>

namespace smalti {
namespace detail {

/// Factors the lower triangle in its given order. It runs on past a failure, so that teams that share a warp stay in
/// step.
template <class Matrix>
SMALTI_INLINE int factor_quasi_definite(Matrix& A) {
  using T = typename Matrix::scalar;
  first_failure failure;
  factor_sweep<Matrix::static_rows, Matrix::weight>(A.team(), A.rows(), [&](auto k) {
    auto column = A.column(k, from(k));
    const T pivot = column.at(k);
    const auto down = mapped(A.by_rows(column), divisor<T>(pivot));
    const auto across = A.by_columns(column);
    A.update(lower_cells(after(k)), [&](place i, place j, T a) { return a - down[i] * across[j]; });
    A.overwrite(cells(after(k), at(k)), [&](place i, place /*j*/, T /*a*/) { return down[i]; });
    failure.note(k, !is_finite_and_not_zero(pivot));
  });
  return failure.info();
}

template <class Scope, class Matrix>
SMALTI_INLINE int quasi_definite(Scope scope, Matrix L) {
  return change_triangle(scope, L, [](auto& held) SMALTI_INLINE_LAMBDA { return factor_quasi_definite(held); });
}

/// The `pivots` argument of these routines as a view, with a stand-in that passes every check for sm::no_pivoting.
template <class Pivots>
using block_pivots_for = conditional<is_pivoted<Pivots>, pivot_view_for<Pivots>, pivot_view_for<int*>>;

}  // namespace detail

/// A square real A with its diagonal, and its pivots or sm::no_pivoting.
#define SMALTI_DETAIL_REQUIRE_BLOCK_FACTORS(routine, A, pivots)                                                       \
  SMALTI_DETAIL_REQUIRE_REAL(routine, A)                                                                              \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, A)                                                                            \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, A, "the diagonal of A holds D.")                                    \
  SMALTI_DETAIL_REQUIRE(routine, (detail::is_same<typename detail::block_pivots_for<decltype(pivots)>::scalar, int>), \
                        "pivots must be an int*, a vector view of int or sm::no_pivoting. Check the order of the "    \
                        "arguments.")                                                                                 \
  SMALTI_DETAIL_REQUIRE(routine,                                                                                      \
                        (detail::block_pivots_for<decltype(pivots)>::static_cols == 1 &&                              \
                         detail::may_equal(detail::block_pivots_for<decltype(pivots)>::static_rows,                   \
                                           SMALTI_DETAIL_VIEW(A)::static_rows)),                                      \
                        "pivots must be a vector with an element for each row of A. Check its size.")

#define SMALTI_DETAIL_REQUIRE_VIEW_IF_PIVOTED(routine, X, pivots)                                            \
  SMALTI_DETAIL_REQUIRE(routine, (!detail::is_pivoted<decltype(pivots)> || !SMALTI_DETAIL_VIEW(X)::is_tile), \
                        #X " can be a tile only with sm::no_pivoting. Store it, and pass the view.")

#define SMALTI_DETAIL_REQUIRE_LDLT(A, pivots)                                          \
  SMALTI_DETAIL_REQUIRE_OUTPUT(ldlt, A)                                                \
  SMALTI_DETAIL_REQUIRE_BLOCK_FACTORS(ldlt, A, pivots)                                 \
  SMALTI_DETAIL_REQUIRE(ldlt, detail::block_pivots_for<decltype(pivots)>::is_writable, \
                        "pivots is overwritten, so it cannot be const. Pass an int*.") \
  SMALTI_DETAIL_REQUIRE_VIEW_IF_PIVOTED(ldlt, A, pivots)

/// Overwrites the lower triangle of a symmetric A with L and D, where A = L D L^T, and writes the pivots, all as
/// LAPACK's sytrf does. sm::upper(A) gets the transpose. With sm::no_pivoting, which suits a quasi-definite A, D is
/// diagonal. Returns 0; k if the first block of D that is singular or not finite starts at k; or -i if the extents of
/// argument i do not fit.
template <class Scope, class Matrix, class Pivots, detail::if_scope<Scope> = 0>
SMALTI_INLINE int ldlt(Scope scope, Matrix&& A, [[maybe_unused]] Pivots pivots) {
  SMALTI_DETAIL_REQUIRE_LDLT(A, pivots)
  SMALTI_DETAIL_DELEGATE(ldlt, A, pivots)
  {
    if (A.rows() < 0 || A.cols() != A.rows()) return -1;
    if constexpr (detail::is_pivoted<Pivots>) {
      const auto exchanges = detail::pivot_view(pivots, A.rows());
      if (exchanges.rows() != A.rows()) return -2;
      return detail::bunch_kaufman(scope, detail::as_lower(A.view()), exchanges);
    } else {
      return detail::quasi_definite(scope, detail::as_lower(A.view()));
    }
  }
}

}  // namespace smalti
