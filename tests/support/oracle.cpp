#include "support/oracle.hpp"

#include <lapacke.h>

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace support {
namespace {

// The extra range keeps residuals of matrices near overflow or underflow meaningful.
using wide = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;

wide widened(const dense& A) {
  wide result(A.rows, A.cols);
  std::copy(A.values.begin(), A.values.end(), result.data());
  return result;
}

wide times(const wide& A, const wide& B) { return A.lazyProduct(B); }

long double worse(long double a, long double b) { return std::isnan(b) || b > a ? b : a; }

long double one_norm(const wide& A) {
  long double norm = 0;
  for (Eigen::Index j = 0; j < A.cols(); ++j) norm = worse(norm, A.col(j).cwiseAbs().sum());
  return norm;
}

double ratio(long double error, long double scale, precision type) {
  return error == 0 ? 0 : static_cast<double>(error / scale / unit_roundoff(type));
}

void require_success(const char* routine, int info) {
  if (info != 0) throw std::runtime_error(std::string("LAPACKE's ") + routine + " returned " + std::to_string(info));
}

int leading_dimension(const dense& A) { return std::max(A.rows, 1); }

std::vector<double> reflect(dense& A) {
  std::vector<double> tau(A.rows);
  require_success("geqrf",
                  LAPACKE_dgeqrf(LAPACK_COL_MAJOR, A.rows, A.cols, A.values.data(), leading_dimension(A), tau.data()));
  return tau;
}

}  // namespace

dense product(const dense& A, const dense& B) {
  const wide C = times(widened(A), widened(B));
  return {A.rows, B.cols, {C.data(), C.data() + C.size()}};
}

dense orthogonal_factor(dense A) {
  const std::vector<double> tau = reflect(A);
  const int n = A.rows;
  require_success("orgqr",
                  LAPACKE_dorgqr(LAPACK_COL_MAJOR, n, n, n, A.values.data(), leading_dimension(A), tau.data()));
  return A;
}

dense triangular_factor(dense A) {
  reflect(A);
  return transposed(lower_triangle(transposed(A)));
}

dense cholesky_factor(dense A) {
  require_success("potrf", LAPACKE_dpotrf(LAPACK_COL_MAJOR, 'L', A.rows, A.values.data(), leading_dimension(A)));
  return lower_triangle(A);
}

lu_factors lu_of(const dense& A, precision type) {
  // Some LAPACK builds invert their pivots, so they get a matrix brought near 1 by an exact scaling.
  const double largest = distance(A, filled(A.rows, A.cols, 0));
  const int exponent = largest > 0 ? std::ilogb(largest) : 0;
  dense packed = A;
  for (double& value : packed.values) value = std::ldexp(value, -exponent);

  std::vector<int> pivots(std::min(A.rows, A.cols));
  int info = 0;
  if (type == precision::f32) {
    std::vector<float> narrow(packed.values.begin(), packed.values.end());
    info = LAPACKE_sgetrf(LAPACK_COL_MAJOR, A.rows, A.cols, narrow.data(), leading_dimension(A), pivots.data());
    packed.values.assign(narrow.begin(), narrow.end());
  } else {
    info = LAPACKE_dgetrf(LAPACK_COL_MAJOR, A.rows, A.cols, packed.values.data(), leading_dimension(A), pivots.data());
  }
  require_success("getrf", std::min(info, 0));

  for (int j = 0; j < A.cols; ++j) {
    for (int i = 0; i < std::min(j + 1, A.rows); ++i) packed(i, j) = std::ldexp(packed(i, j), exponent);
  }
  return {packed, {static_cast<int>(pivots.size()), 1, {pivots.begin(), pivots.end()}}, info};
}

double product_residual(double alpha, const dense& A, const dense& B, double beta, const dense& C0, const dense& C,
                        precision type) {
  const long double underflow = std::ldexp(1.0L, 1 - largest_exponent(type));
  const dense rows = transposed(A);
  long double worst = 0;
  for (int j = 0; j < C.cols; ++j) {
    for (int i = 0; i < C.rows; ++i) {
      long double exact = beta == 0 ? 0 : static_cast<long double>(beta) * C0(i, j);
      long double scale = std::abs(exact) + underflow;
      for (int k = 0; k < A.cols && alpha != 0; ++k) {
        const long double term = static_cast<long double>(alpha) * rows(k, i) * B(k, j);
        exact += term;
        scale += std::abs(term);
      }
      worst = worse(worst, ratio(std::abs(C(i, j) - exact), scale, type));
    }
  }
  return static_cast<double>(worst);
}

double norm_residual(const dense& x, double norm, precision type) {
  const long double exact = widened(x).norm();
  return ratio(std::abs(norm - exact), exact + std::ldexp(1.0L, 1 - largest_exponent(type)), type);
}

double cholesky_residual(const dense& A, const dense& L, int columns, precision type) {
  const dense factor = leading(lower_triangle(L), A.rows, columns);
  const wide wanted = widened(leading(A, A.rows, columns));
  const wide found = times(widened(factor), widened(transposed(leading(factor, columns, columns))));
  return ratio(one_norm(found - wanted), A.rows * one_norm(wanted), type);
}

double lu_residual(const dense& A, const dense& packed, const dense& pivots, precision type) {
  const int steps = pivots.rows;
  dense L = lower_triangle(leading(packed, A.rows, steps));
  for (int k = 0; k < steps; ++k) L(k, k) = 1;
  const dense U = transposed(lower_triangle(transposed(leading(packed, steps, A.cols))));
  wide permuted = widened(A);
  for (int k = 0; k < steps; ++k) {
    if (pivots(k) <= k || pivots(k) > A.rows) return infinity;
    permuted.row(k).swap(permuted.row(static_cast<int>(pivots(k)) - 1));
  }
  return ratio(one_norm(times(widened(L), widened(U)) - permuted), A.cols * one_norm(permuted), type);
}

double solve_residual(const dense& A, const dense& X, const dense& B, precision type) {
  const wide matrix = widened(A);
  const wide solution = widened(X);
  const wide error = widened(B) - times(matrix, solution);
  const long double norm = one_norm(matrix);
  long double worst = 0;
  for (int j = 0; j < B.cols; ++j) {
    worst = worse(worst, ratio(one_norm(error.col(j)), norm * one_norm(solution.col(j)), type));
  }
  return static_cast<double>(worst);
}

}  // namespace support
