// Least squares and least-norm solutions of systems of full rank, by QR.
#pragma once

#include <smalti/lapack/ormqr.hpp>
#include <smalti/lapack/safe_range.hpp>

namespace smalti {
namespace detail {

/// LAPACK's info for a triangle: its first diagonal element that is zero or not finite.
template <class Matrix>
SMALTI_INLINE int first_unusable(Matrix R) {
  int info = 0;
  for (int k = R.cols(); k > 0; --k) {
    const auto d = R.load(k - 1, k - 1);
    if (d == decltype(d)(0) || d - d != decltype(d)(0)) info = k;
  }
  return info;
}

/// Solves with A if Tall, and otherwise with its adjoint. Either way A has no fewer rows than columns, and as many as
/// B.
template <bool Tall, class Scope, class Matrix, class Taus, class Sides>
SMALTI_INLINE int solve_by_qr(Scope scope, Matrix A, Taus tau, Sides B) {
  using T = typename Matrix::scalar;
  constexpr int n = Matrix::static_cols;
  const auto R = upper(part<n, n>(A, 0, 0, A.cols(), A.cols()));
  const auto top = part<n, Sides::static_cols>(B, 0, 0, A.cols(), B.cols());
  const auto given =
      part<(Tall ? Sides::static_rows : n), Sides::static_cols>(B, 0, 0, Tall ? B.rows() : A.cols(), B.cols());
  const auto team = synced(scope);
  const auto a_factor = bring_into_range(team, A);
  qr(team, A, tau);
  const int info = first_unusable(R);
  run_if(regrouped_for<Matrix, Sides>(team), info == 0, [&](auto members) SMALTI_INLINE_LAMBDA {
    const auto b_factor = bring_into_range(members, given);
    if constexpr (Tall) {
      apply_q(members, A, adjoint(tau), B);
      solve_triangle(no_trailing_sync(members), T(1), R, top);
    } else {
      zero_where(no_trailing_sync(members), B, [&](int i, int /*j*/) { return i >= A.cols(); });
      solve_triangle(members, T(1), adjoint(R), top);
      apply_q(no_trailing_sync(members), A, tau, B);
    }
    // The rows past the solution hold the residual, whose size does not depend on that of A.
    multiply_rows_if(members, a_factor != 1 || b_factor != 1, B,
                     [&](int i) { return (Tall && i >= A.cols() ? 1 : a_factor) / b_factor; });
  });
  multiply_rows_if(team, a_factor != 1, R, [&](int /*i*/) { return 1 / a_factor; });
  finish(scope);
  return info;
}

template <class Scope, class Matrix, class Taus, class Sides>
SMALTI_INLINE int least_squares(Scope scope, Matrix A, Taus tau, Sides B) {
  const auto taus = part<static_steps<Matrix>, 1>(tau, 0, 0, tau.rows(), 1);
  return by_shape(A, [&](auto is_tall) SMALTI_INLINE_LAMBDA {
    if constexpr (decltype(is_tall)::value) {
      return solve_by_qr<true>(scope, A, taus, B);
    } else {
      return solve_by_qr<false>(scope, adjoint(A), taus, B);
    }
  });
}

}  // namespace detail

/// For an A that has passed as a matrix to factor.
#define SMALTI_DETAIL_REQUIRE_LEAST_SQUARES(routine, A, B)                                                  \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, A)                                                                    \
  SMALTI_DETAIL_REQUIRE_RESULT(routine, A, B)                                                               \
  SMALTI_DETAIL_REFUSE(                                                                                     \
      routine, B,                                                                                           \
      !detail::may_equal(detail::rows_for<decltype(B)>, detail::static_longer_side<SMALTI_DETAIL_VIEW(A)>), \
      "B must have max(rows, cols) of A rows, to hold both the right-hand sides and the solutions.")

#define SMALTI_DETAIL_REQUIRE_GELS(routine, A, tau, B) \
  SMALTI_DETAIL_REQUIRE_QR(routine, A, tau)            \
  SMALTI_DETAIL_REQUIRE_LEAST_SQUARES(routine, A, B)

/// For an m x n matrix of full rank, finds the X that minimises |A X - B| or, if m < n, the least X with A X = B. B has
/// max(m, n) rows: its first m are read, and its first n become X. Overwrites A and tau as geqrf does, of A^H if m < n.
/// Returns 0; k if R(k, k) is zero or not finite, and then B is unchanged; or -i if argument i does not fit.
template <class Scope, class Matrix, class Taus, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gels(Scope scope, Matrix&& A, Taus&& tau, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_GELS(gels, A, tau, B)
  SMALTI_DETAIL_DELEGATE(gels, A, tau, B)
  {
    const int steps = detail::min(A.rows(), A.cols());
    if (steps < 0) return -1;
    if (tau.rows() != steps) return -2;
    if (B.rows() != detail::max(A.rows(), A.cols()) || B.cols() < 0) return -3;
    return detail::least_squares(scope, A.view(), tau.view(), B.view());
  }
}

}  // namespace smalti
