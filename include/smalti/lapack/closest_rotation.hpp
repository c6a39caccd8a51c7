// The rotation nearest to a 2 x 2 or 3 x 3 matrix.
#pragma once

#include <smalti/lapack/svd3.hpp>

namespace smalti {
namespace detail::tiny {

template <class Scope, class Matrix, class Rotation>
SMALTI_INLINE int nearest_rotation(Scope scope, Matrix A, Rotation R) {
  using T = typename Matrix::scalar;
  constexpr int n = Matrix::static_rows;
  const auto svd = signed_svd<T, n>::of(A);
  const auto product = square_matrix<T, n>::of([&](int i, int j) {
    T sum = 0;
    repeat<n>([&](int k) { sum += svd.U.at[i][k] * svd.V.at[j][k]; });
    return sum;
  });
  if (is_leader(scope)) product.store(R);
  finish(scope);
  return svd.is_valid ? 0 : 1;
}

}  // namespace detail::tiny

#define SMALTI_DETAIL_REQUIRE_CLOSEST_ROTATION(A, R)                                                       \
  SMALTI_DETAIL_REQUIRE_TINY_INPUT(closest_rotation, A, (SMALTI_DETAIL_VIEW(A)::static_rows == 2 ? 2 : 3), \
                                   "2 x 2 or 3 x 3")                                                       \
  SMALTI_DETAIL_REQUIRE_GENERAL(closest_rotation, A)                                                       \
  SMALTI_DETAIL_REQUIRE_TINY_MATRIX(closest_rotation, A, R)

/// Writes the orthogonal matrix of determinant +1 that is nearest to A in the Frobenius norm, or one of them if several
/// are. Returns 0, or 1 if A is not finite.
template <class Scope, class Matrix, class Rotation, detail::if_scope<Scope> = 0>
SMALTI_INLINE int closest_rotation(Scope scope, Matrix&& A, Rotation&& R) {
  SMALTI_DETAIL_REQUIRE_CLOSEST_ROTATION(A, R)
  { return detail::tiny::nearest_rotation(scope, A, R); }
}

/// With no scope, the calling thread does the work.
template <class Matrix, class Rotation>
SMALTI_INLINE int closest_rotation(Matrix&& A, Rotation&& R) {
  return closest_rotation(thread{}, A, R);
}

}  // namespace smalti
