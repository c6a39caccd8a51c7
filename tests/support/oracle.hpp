// Independent answers from Eigen and LAPACKE, and the scaled residuals of LAPACK's own test suite. All take real and
// complex matrices.
#pragma once

#include <vector>

#include "support/dense.hpp"

namespace support {

/// A right answer has a residual below this. A NaN in the answer makes the residual NaN, which is not below it.
inline constexpr double residual_threshold = 30;

/// Summed in long double, and rounded once.
dense product(const dense& A, const dense& B);
double one_norm(const dense& A);
double frobenius_norm(const dense& A);

/// The thin Q, and the R, of a matrix with no more columns than rows.
dense orthogonal_factor(const dense& A);
dense triangular_factor(const dense& A);

/// L, with zeros above it.
dense cholesky_factor(const dense& A);

struct lu_factors {
  dense packed;
  dense pivots;  // One column, counted from 1
  int info;
};

/// LAPACKE's getrf, in the given precision.
lu_factors lu_of(const dense& A, precision type);

/// Of the Hermitian matrix with A's lower triangle, as a rising column.
dense eigenvalues(const dense& A);

/// As a falling column.
dense singular_values(const dense& A);

/// As in the BLAS tests: the worst error in C = alpha A B + beta C0, over eps (|alpha| |A| |B| + |beta| |C0|).
/// A term whose scalar is zero is left out, whatever it holds.
double product_residual(number alpha, const dense& A, const dense& B, number beta, const dense& C0, const dense& C,
                        precision type);

/// The relative error in the 2-norm of x, over eps.
double norm_residual(const dense& x, double norm, precision type);

/// As xPOT01: |L L^H - A| / (n |A| eps), over the first `columns` columns.
double cholesky_residual(const dense& A, const dense& L, int columns, precision type);

/// As xGET01: |P L U - A| / (n |A| eps).
double lu_residual(const dense& A, const dense& packed, const dense& pivots, precision type);

/// As xGET02, xPOT02 and xTRT02: the worst |b - A x| / (|A| |x| eps) of any column.
double solve_residual(const dense& A, const dense& X, const dense& B, precision type);

/// As xQRT01, xSYT21 and xBDT01: |A - the product of the factors| / (max(m, n) |A| eps).
double factorization_residual(const dense& A, const std::vector<dense>& factors, precision type);

/// As xORT01: |I - Q^H Q| / (m eps).
double orthogonality_residual(const dense& Q, precision type);

/// The largest error in a column of n eigenvalues or singular values, over n eps times the largest of them.
double spectrum_residual(const dense& found, const dense& wanted, precision type);

}  // namespace support
