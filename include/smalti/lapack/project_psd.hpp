// The projection of a symmetric matrix onto the cone of positive semidefinite ones.
#pragma once

#include <smalti/lapack/recompose.hpp>
#include <smalti/lapack/syev.hpp>

namespace smalti {

/// What project_psd raises smaller eigenvalues to. A positive one makes the result definite.
struct least_eigenvalue {
  double value = 0;
};

namespace detail {

/// The result is built anew and not as a correction to A, so that it is semidefinite to within rounding errors of its
/// own size, however large the negative eigenvalues were.
template <class Scope, class Matrix, class Values, class Vectors, class T = typename Matrix::scalar>
SMALTI_INLINE int raise_eigenvalues(Scope scope, Matrix A, Values w, Vectors V, T least) {
  if (A.rows() == 0) return 0;
  const auto team = synced(scope);
  int info = diagonalize(team, as_lower(A), w, V);
  if (info == 0 && least > scalar_traits<T>::largest) info = not_finite;
  run_if(team, info == 0 && w.load(0) < least, [&](auto members) SMALTI_INLINE_LAMBDA {
    recompose(
        members, V, [&](int k) { return max(w.load(k), least); }, as_lower(A));
  });
  if (info == 0) complete_symmetric(team, A);
  finish(scope);
  return info;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_PROJECT_PSD(A, w, V) \
  SMALTI_DETAIL_REQUIRE_OUTPUT(project_psd, A)     \
  SMALTI_DETAIL_REQUIRE_REAL(project_psd, A)       \
  SMALTI_DETAIL_REQUIRE_SYEV(project_psd, A, w, V)

/// Overwrites a symmetric A with the nearest matrix that has no eigenvalue below `least`. Reads the lower triangle and
/// writes both, or reads and writes only the one that A names. Writes w and V as syev does for the old A. Fails as syev
/// does, or with 1 if `least` overflows, and then A is unchanged.
template <class Scope, class Matrix, class Values, class Vectors, detail::if_scope<Scope> = 0>
SMALTI_INLINE int project_psd(Scope scope, Matrix&& A, Values&& w, Vectors&& V, least_eigenvalue least = {}) {
  SMALTI_DETAIL_REQUIRE_PROJECT_PSD(A, w, V)
  {
    if (const int info = detail::eigen_misfit(A.view(), w.view(), V.view())) return info;
    if (least.value != least.value) return -4;
    return detail::raise_eigenvalues(scope, A.view(), w.view(), V.view(),
                                     static_cast<detail::scalar_for<Matrix>>(least.value));
  }
}

}  // namespace smalti
