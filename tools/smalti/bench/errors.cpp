#include "bench/errors.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

/// The largest term. std::max alone would drop a NaN, and so pass a poisoned output.
template <class Term>
real worst(int terms, Term term) {
  real largest = 0;
  for (int k = 0; k < terms; ++k) {
    const real value = term(k);
    if (std::isnan(value)) return wrong;
    largest = std::max(largest, value);
  }
  return largest;
}

real relative(real error, real scale) {
  if (!std::isfinite(error) || !std::isfinite(scale)) return wrong;
  return error == 0 ? 0 : error / scale;
}

real column_norm(const dense& A, int j) {
  real total = 0;
  for (int i = 0; i < A.rows; ++i) total += magnitude(A(i, j));
  return total;
}

}  // namespace

expected exactly(const dense& A) { return {A, magnitudes(A)}; }
expected product(const dense& A, const dense& B) { return {A * B, magnitudes(A) * magnitudes(B)}; }
expected operator+(const expected& x, const expected& y) { return {x.value + y.value, x.scale + y.scale}; }

real element_error(const dense& result, const expected& exact) {
  return worst(result.cols, [&](int j) {
    return worst(result.rows, [&](int i) {
      return relative(magnitude(result(i, j) - exact.value(i, j)), exact.scale(i, j).real());
    });
  });
}

real lower_error(const dense& result, const expected& exact) {
  return element_error(lower_triangle(result), {lower_triangle(exact.value), exact.scale});
}

real equality_error(const dense& result, const dense& exact) { return result.values == exact.values ? 0 : wrong; }

real factor_error(const dense& A, const dense& rebuilt) {
  return relative_norm(rebuilt - A, std::max(A.rows, A.cols) * norm(A));
}

real solve_error(const dense& A, const dense& X, const dense& B) {
  const dense R = B - A * X;
  const real scale = norm(A);
  return worst(B.cols, [&](int j) { return relative(column_norm(R, j), scale * column_norm(X, j)); });
}

real inverse_error(const dense& A, const dense& X) {
  const dense I = identity(A.rows);
  const real scale = A.rows * norm(A) * norm(X);
  return std::min(relative_norm(I - X * A, scale), relative_norm(I - A * X, scale));
}

real orthogonality_error(const dense& Q) { return relative_norm(identity(Q.cols) - adjoint(Q) * Q, Q.rows); }

real relative_norm(const dense& remainder, real scale) { return relative(norm(remainder), scale); }

real norm(const dense& A) {
  return worst(A.cols, [&](int j) { return column_norm(A, j); });
}

}  // namespace bench
