// The singular value decomposition, by one-sided Jacobi.
//
// Rotations make the columns of A orthogonal, which gives U S. They are not gathered into V, since that would double
// their cost and their registers: V S is A^H U. A QR factorisation of each product then yields vectors that are
// orthonormal whatever the rank.
#pragma once

#include <smalti/blas/gemm.hpp>
#include <smalti/lapack/memory_tournament.hpp>
#include <smalti/lapack/orgqr.hpp>
#include <smalti/lapack/register_tournament.hpp>

namespace smalti {
namespace detail {

template <class Team, class Source, class Real, class Matrix>
SMALTI_INLINE auto tournament(Team team, Source A, rescaling<Real> scale, [[maybe_unused]] Matrix G) {
  if constexpr (Team::is_grid) {
    return register_tournament<typename Matrix::scalar, Matrix::static_rows, Matrix::static_cols, Team>(team, A, scale);
  } else {
    return memory_tournament<Team, Matrix>(team, A, scale, G);
  }
}

template <class Matrix>
SMALTI_INLINE constexpr workload jacobi_work() {
  return {method::tournament, Matrix::static_rows, Matrix::static_cols, 0, sizeof(typename Matrix::scalar)};
}

/// Writes a multiple of U S to G, and the singular values to sigma. Returns 0 or not_converged.
template <class Scope, class Matrix, class Real, class Columns, class Values>
SMALTI_INLINE int orthogonalize_columns(Scope scope, Matrix A, rescaling<Real> scale, Columns G, Values sigma) {
  constexpr placement where = phase_placement<Scope>(jacobi_work<Columns>());
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto columns = tournament(team, A, scale, G);
    jacobi_judge<typename Matrix::scalar> judge(A.rows());
    bool is_unsettled = true;
    SMALTI_DETAIL_NO_UNROLL
    for (int sweeps = 0; sweeps < most_jacobi_sweeps && anywhere(team, is_unsettled); ++sweeps) {
      if (sweeps >= strict_jacobi_sweeps) judge.relax(A.rows());
      is_unsettled = columns.sweep(judge);
    }
    columns.finish(G, sigma, scale);
    return is_unsettled ? not_converged : 0;
  });
}

/// For an A with no fewer rows than columns.
template <class Scope, class Matrix, class Left, class Values, class Right>
SMALTI_INLINE int decompose_tall(Scope scope, Matrix A, Left left, Values sigma, Right right) {
  using T = typename Matrix::scalar;
  constexpr int m = Matrix::is_static ? Matrix::static_rows : dynamic;
  constexpr int n = Matrix::is_static ? Matrix::static_cols : dynamic;
  if (A.cols() == 0) return 0;
  const auto U = part<m, n>(left, 0, 0, A.rows(), A.cols());
  const auto V = part<n, n>(right, 0, 0, A.cols(), A.cols());
  const auto team = synced(scope);
  const auto scale = rescaling_of(team, A);
  const int info = orthogonalize_columns(team, A, scale, U, sigma);
  const bool is_finite = sigma.load(0) <= scalar_traits<real_of<T>>::largest;
  const auto project = [&]() SMALTI_INLINE_LAMBDA { multiply(team, T(scale.inverse_size()), adjoint(A), U, T(0), V); };
  if constexpr (is_same<decltype(U), decltype(V)>) {
    SMALTI_DETAIL_NO_UNROLL
    for (int side = 0; side < 2; ++side) {  // One copy of the code serves both.
      if (side == 1) project();
      orthonormalize(team, side == 0 ? U : V);
    }
  } else {
    orthonormalize(team, U);
    project();
    orthonormalize(team, V);
  }
  return is_finite ? info : not_finite;
}

template <class Scope, class Matrix, class Left, class Values, class Right>
SMALTI_INLINE int decompose(Scope scope, Matrix A, Left U, Values sigma, Right V) {
  return by_shape(A, [&](auto is_tall) SMALTI_INLINE_LAMBDA {
    if constexpr (decltype(is_tall)::value) {
      return decompose_tall(scope, A, U, sigma, V);
    } else {
      return decompose_tall(scope, adjoint(A), V, sigma, U);
    }
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_GESVD(routine, A, U, sigma, V) \
  SMALTI_DETAIL_REQUIRE_SPECTRUM(routine, A, sigma, U)       \
  SMALTI_DETAIL_REQUIRE_RESULT(routine, A, V)                \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)                  \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, U, rows, A, rows)     \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, V, rows, A, cols)     \
  SMALTI_DETAIL_REQUIRE_STEPS(routine, U, cols, A)           \
  SMALTI_DETAIL_REQUIRE_STEPS(routine, sigma, rows, A)       \
  SMALTI_DETAIL_REQUIRE_STEPS(routine, V, cols, A)

/// A = U diag(sigma) V^H for an m x n matrix. With k = min(m, n), writes k singular values in descending order, and k
/// orthonormal columns to each of U and V. Returns 0; 1 if A is not finite (sigma is then NaN) or a value overflows; 2
/// if the iteration reached its cap; or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Left, class Values, class Right, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gesvd(Scope scope, Matrix&& A, Left&& U, Values&& sigma, Right&& V) {
  SMALTI_DETAIL_REQUIRE_GESVD(gesvd, A, U, sigma, V)
  {
    const int k = detail::min(A.rows(), A.cols());
    if (k < 0) return -1;
    if (U.rows() != A.rows() || U.cols() != k) return -2;
    if (sigma.rows() != k) return -3;
    if (V.rows() != A.cols() || V.cols() != k) return -4;
    return detail::decompose(scope, A.view(), U.view(), sigma.view(), V.view());
  }
}

}  // namespace smalti
