// The eigenvalues and eigenvectors of a symmetric 2 x 2 or 3 x 3 matrix, by Jacobi's method in one thread. The closed
// forms lose half the digits of close eigenvalues, and in a batch the rotations hide behind the memory traffic.
#pragma once

#include <smalti/lapack/tiny_matrix.hpp>

namespace smalti {
namespace detail::tiny {

/// Each element is weighed against its own two diagonal ones, so that a graded matrix keeps its small eigenvalues.
template <class T, int N>
SMALTI_INLINE bool is_diagonal(const square_matrix<T, N>& A) {
  using traits = scalar_traits<T>;
  bool has_more = false;
  for_pairs<N>([&](int p, int q) {
    const T negligible =
        arch::abs(A.at[p][p] * A.at[q][q]) * (traits::epsilon * traits::epsilon) + traits::smallest_normal;
    has_more |= A.at[q][p] * A.at[q][p] > negligible;
  });
  return !has_more;
}

/// Rotates the lower triangle of A until it is diagonal, and the columns of V with it. Returns whether that ended.
template <class T, int N>
SMALTI_INLINE bool diagonalize(square_matrix<T, N>& A, square_matrix<T, N>& V) {
  SMALTI_DETAIL_NO_UNROLL
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    for_pairs<N>([&](int p, int q) SMALTI_INLINE_LAMBDA {
      const T t = jacobi_tangent(A.at[p][p], A.at[q][p], A.at[q][q]);
      const rotation<T> rotate = with_tangent(t);
      A.at[p][p] -= t * A.at[q][p];
      A.at[q][q] += t * A.at[q][p];
      A.at[q][p] = 0;
      repeat<N>([&](int r) {
        if (r != p && r != q) rotate(A.at[max(r, p)][min(r, p)], A.at[max(r, q)][min(r, q)]);
      });
      V.rotate_columns(p, q, rotate);
    });
    if (N == 2 || is_diagonal(A)) return true;
  }
  return false;
}

/// Every member works alone, which is quicker than to pass the answer round, and one stores it.
template <int N, class Scope, class Triangle, class Values, class Vectors>
SMALTI_INLINE int eigen(Scope scope, Triangle L, Values w, Vectors vectors) {
  using T = typename Triangle::scalar;
  using square = square_matrix<T, N>;
  const square given = square::of([&](int i, int j) { return L.load(max(i, j), min(i, j)); });
  const scaling<T> scale(given);
  square A = scale.applied(given);
  square V = square::identity();
  bool is_valid = diagonalize(A, V) && scale.is_finite();

  for_pairs<N>([&](int p, int q) {
    const bool is_misplaced = A.at[q][q] < A.at[p][p];
    swap_if(is_misplaced, A.at[p][p], A.at[q][q]);
    V.exchange_columns_if(is_misplaced, p, q);
  });
  repeat<N>([&](int k) {
    const T value = scale.undone(A.at[k][k]);
    is_valid &= arch::abs(value) <= scalar_traits<T>::largest;
    if (is_leader(scope)) w.store(k, 0, value);
  });
  if (is_leader(scope)) V.store(vectors);
  finish(scope);
  return is_valid ? 0 : 1;
}

}  // namespace detail::tiny

#define SMALTI_DETAIL_REQUIRE_TINY_EIGEN(routine, N, A, w, V)                      \
  SMALTI_DETAIL_REQUIRE_TINY_INPUT(routine, A, N, #N " x " #N)                     \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, A, "the diagonal of A is read.") \
  SMALTI_DETAIL_REQUIRE_TINY_VECTOR(routine, A, w)                                 \
  SMALTI_DETAIL_REQUIRE_TINY_MATRIX(routine, A, V)

/// Factors a symmetric 3 x 3 matrix as A = V diag(w) V^T, with w ascending and V a rotation. Reads the lower triangle,
/// or sm::upper(A). Returns 0, or 1 if A is not finite or an eigenvalue overflows.
template <class Scope, class Matrix, class Values, class Vectors, detail::if_scope<Scope> = 0>
SMALTI_INLINE int eig3(Scope scope, Matrix&& A, Values&& w, Vectors&& V) {
  SMALTI_DETAIL_REQUIRE_TINY_EIGEN(eig3, 3, A, w, V)
  SMALTI_DETAIL_DELEGATE(eig3, A, w, V)
  { return detail::tiny::eigen<3>(scope, detail::as_lower(A), w, V); }
}

/// The same for a 2 x 2 matrix.
template <class Scope, class Matrix, class Values, class Vectors, detail::if_scope<Scope> = 0>
SMALTI_INLINE int eig2(Scope scope, Matrix&& A, Values&& w, Vectors&& V) {
  SMALTI_DETAIL_REQUIRE_TINY_EIGEN(eig2, 2, A, w, V)
  { return detail::tiny::eigen<2>(scope, detail::as_lower(A), w, V); }
}

// With no scope, the calling thread does the work.
template <class Matrix, class Values, class Vectors>
SMALTI_INLINE int eig3(Matrix&& A, Values&& w, Vectors&& V) {
  return eig3(thread{}, A, w, V);
}

template <class Matrix, class Values, class Vectors>
SMALTI_INLINE int eig2(Matrix&& A, Values&& w, Vectors&& V) {
  return eig2(thread{}, A, w, V);
}

}  // namespace smalti
