// The host arithmetic that checks results. It shares no code with Smalti, and has more precision than a double.
#pragma once

#include <cstddef>
#include <vector>

namespace bench {

using real = long double;

/// A column-major matrix.
struct dense {
  int rows = 0;
  int cols = 0;
  std::vector<real> values;

  dense() = default;
  dense(int row_count, int col_count) : rows(row_count), cols(col_count), values(offset(0, col_count)) {}

  real& operator()(int i, int j = 0) { return values[offset(i, j)]; }
  real operator()(int i, int j = 0) const { return values[offset(i, j)]; }

 private:
  std::size_t offset(int i, int j) const { return static_cast<std::size_t>(j) * rows + i; }
};

dense lower_triangle(dense A);

/// L L^T, from the lower triangle of `factor`.
dense from_cholesky(const dense& factor);

/// P L U, from what getrf leaves. It is all NaN if a pivot is out of range.
dense from_lu(const dense& factors, const dense& row_swaps);

// The errors are those of the BLAS and LAPACK test suites, before the division by epsilon. A NaN gives infinity.

/// The largest |C - A B| / (|A| |B|) of any element.
real product_error(const dense& A, const dense& B, const dense& C);

/// ||rebuilt - A|| / (n ||A||), in the 1-norm.
real factor_error(const dense& A, const dense& rebuilt);

/// The largest ||b - A x|| / (||A|| ||x||) of any column, in the 1-norm.
real solve_error(const dense& A, const dense& X, const dense& B);

}  // namespace bench
