// Least-squares problems at the ends of the range, against LAPACKE's gels.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <complex>

#include "support/checks.hpp"
#include "support/generator.hpp"
#include "support/oracle.hpp"

#define lapack_complex_double std::complex<double>
#define lapack_complex_float std::complex<float>
#include <lapacke.h>

namespace support {

inline dense solved_by_lapack(const dense& A, const dense& B) {
  const auto elements_of = [](const dense& X) {
    std::vector<number> elements;
    for (int e = 0; e < X.rows * X.cols; ++e) elements.push_back(X.at(e % X.rows, e / X.rows));
    return elements;
  };
  std::vector<number> a = elements_of(A);
  std::vector<number> b = elements_of(B);
  EXPECT_EQ(LAPACKE_zgels(LAPACK_COL_MAJOR, 'N', A.rows, A.cols, B.cols, a.data(), A.rows, b.data(), B.rows), 0);
  return tabulated(A.cols, B.cols, [&](int i, int j) { return b[i + j * B.rows]; });
}

/// solve(A, B) returns what becomes of B. A is m x k, and each of A and B is in turn huge, subnormal and ordinary.
template <class Solve>
void check_ends_of_range(precision type, extents size, Solve solve) {
  const int high = largest_exponent(type);
  const int low = -high - 12;
  generator draw(type, 1);
  const auto drawn = [&](int rows, int cols, int exponent) {
    const dense X = draw.uniform(rows, cols);
    return rounded(scaled(scaled(X, 1.99 / max_norm(X)), std::ldexp(1.0, exponent)), type);
  };
  for (const auto& [a, b] : {std::pair{8, high}, {high, 40}, {high, high}, {-40, low}, {low, -40}, {low, low}}) {
    const dense A = drawn(size.m, size.k, a);
    const dense B = drawn(std::max(size.m, size.k), size.n, b);
    const dense wanted = solved_by_lapack(A, B);
    const dense found = leading(solve(A, B), size.k, size.n);
    EXPECT_LT(distance(found, wanted) / max_norm(wanted), residual_threshold * unit_roundoff(type))
        << "A is near 2^" << a << " and B near 2^" << b;
  }
}

}  // namespace support
