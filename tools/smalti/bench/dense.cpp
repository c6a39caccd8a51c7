#include "bench/dense.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace bench {
namespace {

template <class Element>
dense tabulate(int rows, int cols, Element element) {
  dense result(rows, cols);
  for (int j = 0; j < cols; ++j) {
    for (int i = 0; i < rows; ++i) result(i, j) = element(i, j);
  }
  return result;
}

template <class Term>
real sum(int terms, Term term) {
  real total = 0;
  for (int k = 0; k < terms; ++k) total += term(k);
  return total;
}

/// The largest term. std::max alone would drop a NaN, and so pass a poisoned output.
template <class Term>
real worst(int terms, Term term) {
  real largest = 0;
  for (int k = 0; k < terms; ++k) {
    const real value = term(k);
    if (std::isnan(value)) return std::numeric_limits<real>::infinity();
    largest = std::max(largest, value);
  }
  return largest;
}

real relative(real error, real scale) { return error == 0 ? 0 : error / scale; }

real column_norm(const dense& A, int j) {
  return sum(A.rows, [&](int i) { return std::abs(A(i, j)); });
}

real norm(const dense& A) {
  return worst(A.cols, [&](int j) { return column_norm(A, j); });
}

/// C - A B
dense remainder(const dense& A, const dense& B, const dense& C) {
  return tabulate(C.rows, C.cols,
                  [&](int i, int j) { return C(i, j) - sum(A.cols, [&](int k) { return A(i, k) * B(k, j); }); });
}

}  // namespace

dense lower_triangle(dense A) {
  for (int j = 0; j < A.cols; ++j) {
    for (int i = 0; i < j; ++i) A(i, j) = 0;
  }
  return A;
}

dense from_cholesky(const dense& factor) {
  return tabulate(factor.rows, factor.cols, [&](int i, int j) {
    return sum(std::min(i, j) + 1, [&](int k) { return factor(i, k) * factor(j, k); });
  });
}

dense from_lu(const dense& factors, const dense& row_swaps) {
  const int n = factors.rows;
  dense A = tabulate(n, n, [&](int i, int j) {
    return sum(std::min(i, j) + 1, [&](int k) { return (k == i ? 1 : factors(i, k)) * factors(k, j); });
  });
  for (int i = n - 1; i >= 0; --i) {
    if (row_swaps(i) <= i || row_swaps(i) > n) {
      return tabulate(n, n, [](int, int) { return std::numeric_limits<real>::quiet_NaN(); });
    }
    for (int j = 0; j < n; ++j) std::swap(A(i, j), A(static_cast<int>(row_swaps(i)) - 1, j));
  }
  return A;
}

real product_error(const dense& A, const dense& B, const dense& C) {
  const dense R = remainder(A, B, C);
  return worst(C.cols, [&](int j) {
    return worst(C.rows, [&](int i) {
      return relative(std::abs(R(i, j)), sum(A.cols, [&](int k) { return std::abs(A(i, k) * B(k, j)); }));
    });
  });
}

real factor_error(const dense& A, const dense& rebuilt) {
  const dense R = tabulate(A.rows, A.cols, [&](int i, int j) { return rebuilt(i, j) - A(i, j); });
  return relative(norm(R), A.rows * norm(A));
}

real solve_error(const dense& A, const dense& X, const dense& B) {
  const dense R = remainder(A, X, B);
  const real scale = norm(A);
  return worst(B.cols, [&](int j) { return relative(column_norm(R, j), scale * column_norm(X, j)); });
}

}  // namespace bench
