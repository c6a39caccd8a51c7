// The part of oracle.hpp that works in long double. Its range keeps residuals near overflow or underflow meaningful.
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "support/oracle.hpp"

namespace support {
namespace {

using plane = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;

/// With the parts apart, a real product costs no more than it must.
struct wide {
  plane re, im;

  long double magnitude(Eigen::Index i, Eigen::Index j) const {
    return im(i, j) == 0 ? std::abs(re(i, j)) : std::sqrt(re(i, j) * re(i, j) + im(i, j) * im(i, j));
  }
};

wide widened(const dense& A) {
  wide result{plane::Zero(A.rows, A.cols), plane::Zero(A.rows, A.cols)};
  std::copy(A.values.begin(), A.values.end(), result.re.data());
  std::copy(A.imag.begin(), A.imag.end(), result.im.data());
  return result;
}

plane times(const plane& A, const plane& B) {
  if (A.cols() != B.rows()) throw std::logic_error("The factors of a product do not fit.");
  const plane rows = A.transpose();  // So that both are read along columns
  return rows.transpose().lazyProduct(B);
}

wide times(const wide& A, const wide& B) {
  if (A.im.isZero(0) && B.im.isZero(0)) return {times(A.re, B.re), plane::Zero(A.re.rows(), B.re.cols())};
  return {times(A.re, B.re) - times(A.im, B.im), times(A.re, B.im) + times(A.im, B.re)};
}

wide minus(const wide& A, const wide& B) {
  if (A.re.rows() != B.re.rows() || A.re.cols() != B.re.cols()) throw std::logic_error("The shapes differ.");
  return {A.re - B.re, A.im - B.im};
}

long double worse(long double a, long double b) { return std::isnan(b) || b > a ? b : a; }

long double column_norm(const wide& A, Eigen::Index j) {
  long double norm = 0;
  for (Eigen::Index i = 0; i < A.re.rows(); ++i) norm += A.magnitude(i, j);
  return norm;
}

long double one_norm(const wide& A) {
  long double norm = 0;
  for (Eigen::Index j = 0; j < A.re.cols(); ++j) norm = worse(norm, column_norm(A, j));
  return norm;
}

long double frobenius_norm(const wide& A) { return std::sqrt(A.re.squaredNorm() + A.im.squaredNorm()); }

long double smallest_normal(precision type) { return std::ldexp(1.0L, 1 - largest_exponent(type)); }

double ratio(long double error, long double scale, precision type) {
  return error == 0 ? 0 : static_cast<double>(error / scale / unit_roundoff(type));
}

}  // namespace

dense product(const dense& A, const dense& B) {
  const wide C = times(widened(A), widened(B));
  return tabulated(A.rows, B.cols, [&](int i, int j) {
    return number(static_cast<double>(C.re(i, j)), static_cast<double>(C.im(i, j)));
  });
}

double one_norm(const dense& A) { return static_cast<double>(one_norm(widened(A))); }

double frobenius_norm(const dense& A) { return static_cast<double>(frobenius_norm(widened(A))); }

double product_residual(number alpha, const dense& A, const dense& B, number beta, const dense& C0, const dense& C,
                        precision type) {
  using exact = std::complex<long double>;
  const auto magnitudes = [](const wide& X) -> plane { return X.re.cwiseAbs() + X.im.cwiseAbs(); };
  const wide left = widened(alpha == 0.0 ? filled(C.rows, 0, 0) : A);
  const wide right = widened(alpha == 0.0 ? filled(0, C.cols, 0) : B);
  const wide sums = times(left, right);
  const plane scales = times(magnitudes(left), magnitudes(right)) * std::abs(alpha);
  long double worst = 0;
  for (int j = 0; j < C.cols; ++j) {
    for (int i = 0; i < C.rows; ++i) {
      const exact kept = beta == 0.0 ? 0 : exact(beta) * exact(C0.at(i, j));
      const exact error = exact(C.at(i, j)) - kept - exact(alpha) * exact(sums.re(i, j), sums.im(i, j));
      worst = worse(worst, ratio(std::abs(error), scales(i, j) + std::abs(kept) + smallest_normal(type), type));
    }
  }
  return static_cast<double>(worst);
}

double norm_residual(const dense& x, double norm, precision type) {
  const long double exact = frobenius_norm(widened(x));
  return ratio(std::abs(norm - exact), exact + smallest_normal(type), type);
}

double cholesky_residual(const dense& A, const dense& L, int columns, precision type) {
  const dense factor = leading(lower_triangle(L), A.rows, columns);
  const wide wanted = widened(leading(A, A.rows, columns));
  const wide found = times(widened(factor), widened(adjoint(leading(factor, columns, columns))));
  return ratio(one_norm(minus(found, wanted)), A.rows * one_norm(wanted), type);
}

double lu_residual(const dense& A, const dense& packed, const dense& pivots, precision type) {
  const int steps = pivots.rows;
  dense L = lower_triangle(leading(packed, A.rows, steps));
  for (int k = 0; k < steps; ++k) L.set(k, k, 1);
  const dense U = upper_triangle(leading(packed, steps, A.cols));
  wide permuted = widened(A);
  for (int k = 0; k < steps; ++k) {
    if (pivots(k) <= k || pivots(k) > A.rows) return infinity;
    for (plane* part : {&permuted.re, &permuted.im}) part->row(k).swap(part->row(static_cast<int>(pivots(k)) - 1));
  }
  return ratio(one_norm(minus(times(widened(L), widened(U)), permuted)), A.cols * one_norm(permuted), type);
}

double solve_residual(const dense& A, const dense& X, const dense& B, precision type) {
  const wide matrix = widened(A);
  const wide solution = widened(X);
  const wide error = minus(widened(B), times(matrix, solution));
  const long double norm = one_norm(matrix);
  long double worst = 0;
  for (int j = 0; j < B.cols; ++j) {
    worst = worse(worst, ratio(column_norm(error, j), norm * column_norm(solution, j), type));
  }
  return static_cast<double>(worst);
}

double factorization_residual(const dense& A, const std::vector<dense>& factors, precision type) {
  wide found = widened(factors.at(0));
  for (std::size_t i = 1; i < factors.size(); ++i) found = times(found, widened(factors[i]));
  const wide wanted = widened(A);
  const long double norm = std::max(one_norm(wanted), smallest_normal(type));
  return ratio(one_norm(minus(found, wanted)), std::max(A.rows, A.cols) * norm, type);
}

double orthogonality_residual(const dense& Q, precision type) {
  return ratio(one_norm(minus(times(widened(adjoint(Q)), widened(Q)), widened(identity(Q.cols)))), Q.rows, type);
}

double spectrum_residual(const dense& found, const dense& wanted, precision type) {
  const long double norm = std::max<long double>(max_norm(wanted), smallest_normal(type));
  return ratio(distance(found, wanted), wanted.rows * norm, type);
}

}  // namespace support
