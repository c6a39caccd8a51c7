// Independent answers from Eigen and LAPACKE, and the scaled residuals of LAPACK's own test suite.
#pragma once

#include <vector>

#include "support/dense.hpp"

namespace support {

/// A right answer has a residual below this. A NaN in the answer makes the residual NaN, which is not below it.
inline constexpr double residual_threshold = 30;

dense product(const dense& A, const dense& B);

/// Q and R of a square matrix.
dense orthogonal_factor(dense A);
dense triangular_factor(dense A);

/// L, with zeros above it.
dense cholesky_factor(dense A);

struct lu_factors {
  dense packed;
  dense pivots;  // One column, counted from 1
  int info;
};

/// LAPACKE's getrf, in the given precision.
lu_factors lu_of(const dense& A, precision type);

/// As in the BLAS tests: the worst error in C = alpha A B + beta C0, over eps (|alpha| |A| |B| + |beta| |C0|).
/// A term whose scalar is zero is left out, whatever it holds.
double product_residual(double alpha, const dense& A, const dense& B, double beta, const dense& C0, const dense& C,
                        precision type);

/// The relative error in the 2-norm of x, over eps.
double norm_residual(const dense& x, double norm, precision type);

/// As xPOT01: |L L^T - A| / (n |A| eps), over the first `columns` columns.
double cholesky_residual(const dense& A, const dense& L, int columns, precision type);

/// As xGET01: |P L U - A| / (n |A| eps).
double lu_residual(const dense& A, const dense& packed, const dense& pivots, precision type);

/// As xGET02, xPOT02 and xTRT02: the worst |b - A x| / (|A| |x| eps) of any column.
double solve_residual(const dense& A, const dense& X, const dense& B, precision type);

}  // namespace support
