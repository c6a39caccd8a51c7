// The polar decomposition, from the singular values: A = U S V^T = (U V^T) (V S V^T).
#pragma once

#include <smalti/lapack/gesvd.hpp>
#include <smalti/lapack/recompose.hpp>

namespace smalti {
namespace detail {

template <class Scope, class Matrix, class Symmetric, class Left, class Values, class Right>
SMALTI_INLINE int polar_factors(Scope scope, Matrix A, Symmetric stretch, Left U, Values sigma, Right V) {
  using T = typename Matrix::scalar;
  const auto H = part<Matrix::static_cols, Matrix::static_cols>(stretch, 0, 0, A.cols(), A.cols());
  const auto team = synced(scope);
  const int info = decompose(team, A, U, sigma, V);
  run_if(team, info == 0, [&](auto members) SMALTI_INLINE_LAMBDA {
    multiply(no_trailing_sync(members), T(1), U, transposed(V), T(0), A);
  });
  recompose(
      team, V, [&](int k) { return sigma.load(k); }, as_lower(H));
  complete_symmetric(team, H);
  finish(scope);
  return info;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_POLAR(A, H, U, sigma, V) \
  SMALTI_DETAIL_REQUIRE_OUTPUT(polar, A)               \
  SMALTI_DETAIL_REQUIRE_REAL(polar, A)                 \
  SMALTI_DETAIL_REQUIRE_RESULT(polar, A, H)            \
  SMALTI_DETAIL_REQUIRE_MATCH(polar, H, rows, A, cols) \
  SMALTI_DETAIL_REQUIRE_MATCH(polar, H, cols, A, cols) \
  SMALTI_DETAIL_REQUIRE_GESVD(polar, A, U, sigma, V)

/// Factors an m x n matrix as A = Q H, where H is n x n, symmetric and positive semidefinite, and Q has orthonormal
/// columns (rows, if m < n). Overwrites A with Q, and writes U, sigma and V as gesvd does for the old A. Fails as gesvd
/// does, and then A is unchanged.
template <class Scope, class Matrix, class Symmetric, class Left, class Values, class Right,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE int polar(Scope scope, Matrix&& A, Symmetric&& H, Left&& U, Values&& sigma, Right&& V) {
  SMALTI_DETAIL_REQUIRE_POLAR(A, H, U, sigma, V)
  {
    const int k = detail::min(A.rows(), A.cols());
    if (k < 0) return -1;
    if (H.rows() != A.cols() || H.cols() != A.cols()) return -2;
    if (U.rows() != A.rows() || U.cols() != k) return -3;
    if (sigma.rows() != k) return -4;
    if (V.rows() != A.cols() || V.cols() != k) return -5;
    return detail::polar_factors(scope, A.view(), H.view(), U.view(), sigma.view(), V.view());
  }
}

}  // namespace smalti
