// The product of a block-tridiagonal matrix and a vector.
#pragma once

#include <smalti/structured/block_rows.hpp>
#include <smalti/structured/require_block_tridiagonal.hpp>

namespace smalti {
namespace detail {

/// One element of y = alpha A x + beta y.
template <class T, class Matrix, class X, class Y>
SMALTI_INLINE void multiply_one_row(int row, T alpha, const Matrix& A, X x, T beta, Y y) {
  const int n = A.block_size();
  const int k = row / n;
  const auto of_x = [&](int side, int j) { return x.load((k + side) * n + j); };
  const T product = alpha == T(0) ? T(0) : alpha * row_times(A, k, row - k * n, of_x);
  y.store(row, 0, beta == T(0) ? product : product + beta * y.load(row));
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_BLOCK_GEMV(A, x, y)  \
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL(gemv, A) \
  SMALTI_DETAIL_REQUIRE_STACKED_VECTOR(gemv, A, x) \
  SMALTI_DETAIL_REQUIRE_STACKED_VECTOR(gemv, A, y) \
  SMALTI_DETAIL_REQUIRE_WRITABLE(gemv, y)

/// y = alpha A x + beta y for a block-tridiagonal A. Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Diagonal, class Lower, class Upper, bool InStrips, class X, class Y,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemv(Scope scope, detail::scalar_for<Y> alpha,
                       block_tridiagonal_view<Diagonal, Lower, Upper, InStrips> A, X&& x, detail::scalar_for<Y> beta,
                       Y&& y) {
  SMALTI_DETAIL_REQUIRE_BLOCK_GEMV(A, x, y)
  {
    if (!detail::is_well_formed(A)) return -2;
    if (x.rows() != A.rows()) return -3;
    if (y.rows() != A.rows()) return -5;
    SMALTI_DETAIL_NO_UNROLL
    for (index_t row = scope.rank(); row < A.rows(); row += scope.size()) {
      detail::multiply_one_row(static_cast<int>(row), alpha, A, x, beta, y);
    }
    detail::finish(scope);
    return 0;
  }
}

}  // namespace smalti
