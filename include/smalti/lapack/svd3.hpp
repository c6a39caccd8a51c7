// The singular value decomposition of a 2 x 2 or 3 x 3 matrix, in one thread.
//
// One-sided Jacobi rotations make the columns of A V orthogonal. They are applied to A itself, so small values survive.
// U then comes from a QR factorisation and not from dividing by the lengths, so it is orthogonal at any rank.
#pragma once

#include <smalti/lapack/tiny_matrix.hpp>

namespace smalti {
namespace detail::tiny {

/// Rotates the columns of A and V until those of A are orthogonal. Returns whether that ended, and leaves the lower
/// triangle of A^T A in `products`.
template <class T, int N>
SMALTI_INLINE bool orthogonalize(square_matrix<T, N>& A, square_matrix<T, N>& V, square_matrix<T, N>& products) {
  using traits = scalar_traits<T>;
  const auto measure = [&] {
    products = square_matrix<T, N>::of([&](int i, int j) { return A.column_product(min(i, j), max(i, j)); });
  };
  auto& G = products.at;
  measure();
  SMALTI_DETAIL_NO_UNROLL
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    for_pairs<N>([&](int p, int q) SMALTI_INLINE_LAMBDA {
      const rotation<T> rotate = with_tangent(jacobi_tangent(G[p][p], G[q][p], G[q][q]));
      A.rotate_columns(p, q, rotate);
      V.rotate_columns(p, q, rotate);
      measure();  // The compiler drops the products that the next step does not use.
    });
    // The QR factorisation divides a product by the longer column's length, so that one sets the tolerance. A column of
    // rounding errors then need not become orthogonal, which it may never do.
    bool has_more = false;
    for_pairs<N>([&](int p, int q) {
      has_more |= arch::abs(G[q][p]) > (G[p][p] + G[q][q]) * (2 * traits::epsilon) + traits::epsilon * traits::epsilon;
    });
    if (!has_more) return true;
  }
  return false;
}

/// The rotation that makes y zero. It squares neither number, and is exact if one of them is zero.
template <class T>
SMALTI_INLINE rotation<T> eliminating(T x, T y) {
  const bool is_steep = arch::abs(y) > arch::abs(x);
  swap_if(is_steep, x, y);
  const bool is_zero = arch::abs(x) < scalar_traits<T>::smallest_normal;
  rotation<T> result = with_tangent(is_zero ? 0 : -y * arch::quick_reciprocal(x));
  swap_if(is_steep, result.c, result.s);
  return result;
}

/// A = U diag(values) V^T at the size that `scale` chose. U and V are rotations, so the last value has the sign of the
/// determinant. The others are not negative.
template <class T, int N>
struct signed_svd {
  using square = square_matrix<T, N>;

  scaling<T> scale;
  square U = square::identity();
  square V = square::identity();
  T values[N] = {};
  bool is_valid = false;

  template <class View>
  SMALTI_INLINE static signed_svd of(View A) {
    return signed_svd(square::of([&](int i, int j) { return A.load(i, j); }));
  }

  SMALTI_INLINE explicit signed_svd(const square& given) : scale(given) {
    square A = scale.applied(given);
    square products{};
    is_valid = orthogonalize(A, V, products) && scale.is_finite();
    for_pairs<N>([&](int p, int q) SMALTI_INLINE_LAMBDA {
      const bool is_misplaced = products.at[p][p] < products.at[q][q];
      swap_if(is_misplaced, products.at[p][p], products.at[q][q]);
      A.exchange_columns_if(is_misplaced, p, q);
      V.exchange_columns_if(is_misplaced, p, q);
    });
    for_pairs<N>([&](int p, int q) SMALTI_INLINE_LAMBDA {
      const rotation<T> rotate = eliminating(A.at[p][p], A.at[q][p]);
      repeat<N>([&](int j) { rotate(A.at[p][j], A.at[q][j]); });
      U.rotate_columns(p, q, rotate);
    });
    repeat<N>([&](int k) { values[k] = A.at[k][k]; });
    repeat<N - 1>([&](int k) {
      const T sign = arch::copysign(T(1), values[k]);
      multiply(k, sign);
      multiply(N - 1, sign);
    });
  }

  /// Moves a sign between a value and its column of U.
  SMALTI_INLINE void multiply(int k, T sign) {
    values[k] *= sign;
    U.scale_column(k, sign);
  }
};

template <int N, class Scope, class Matrix, class Left, class Values, class Right>
SMALTI_INLINE int singular(Scope scope, Matrix A, Left U, Values sigma, Right V) {
  using T = typename Matrix::scalar;
  auto svd = signed_svd<T, N>::of(A);
  svd.multiply(N - 1, svd.values[N - 1] < 0 ? -1 : 1);
  // Rounding can leave nearly equal values out of order.
  repeat<N - 1>([&](int k) { svd.values[k + 1] = min(svd.values[k + 1], svd.values[k]); });
  if (is_leader(scope)) {
    svd.U.store(U);
    repeat<N>([&](int k) { sigma.store(k, 0, svd.scale.undone(arch::abs(svd.values[k]))); });
    svd.V.store(V);
  }
  finish(scope);
  return svd.is_valid && svd.scale.undone(svd.values[0]) <= scalar_traits<T>::largest ? 0 : 1;
}

}  // namespace detail::tiny

#define SMALTI_DETAIL_REQUIRE_TINY_SVD(routine, N, A, U, sigma, V) \
  SMALTI_DETAIL_REQUIRE_TINY_INPUT(routine, A, N, #N " x " #N)     \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)                        \
  SMALTI_DETAIL_REQUIRE_TINY_MATRIX(routine, A, U)                 \
  SMALTI_DETAIL_REQUIRE_TINY_VECTOR(routine, A, sigma)             \
  SMALTI_DETAIL_REQUIRE_TINY_MATRIX(routine, A, V)

/// Factors a 3 x 3 matrix as A = U diag(sigma) V^T, with sigma descending and not negative, U orthogonal and V a
/// rotation. Returns 0, or 1 if A is not finite or a singular value overflows.
template <class Scope, class Matrix, class Left, class Values, class Right, detail::if_scope<Scope> = 0>
SMALTI_INLINE int svd3(Scope scope, Matrix&& A, Left&& U, Values&& sigma, Right&& V) {
  SMALTI_DETAIL_REQUIRE_TINY_SVD(svd3, 3, A, U, sigma, V)
  { return detail::tiny::singular<3>(scope, A, U, sigma, V); }
}

/// The same for a 2 x 2 matrix.
template <class Scope, class Matrix, class Left, class Values, class Right, detail::if_scope<Scope> = 0>
SMALTI_INLINE int svd2(Scope scope, Matrix&& A, Left&& U, Values&& sigma, Right&& V) {
  SMALTI_DETAIL_REQUIRE_TINY_SVD(svd2, 2, A, U, sigma, V)
  { return detail::tiny::singular<2>(scope, A, U, sigma, V); }
}

// With no scope, the calling thread does the work.
template <class Matrix, class Left, class Values, class Right>
SMALTI_INLINE int svd3(Matrix&& A, Left&& U, Values&& sigma, Right&& V) {
  return svd3(thread{}, A, U, sigma, V);
}

template <class Matrix, class Left, class Values, class Right>
SMALTI_INLINE int svd2(Matrix&& A, Left&& U, Values&& sigma, Right&& V) {
  return svd2(thread{}, A, U, sigma, V);
}

}  // namespace smalti
