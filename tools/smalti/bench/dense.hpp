// The host arithmetic that checks results. It shares no code with Smalti, and has more precision than a double.
#pragma once

#include <complex>
#include <cstddef>
#include <vector>

namespace bench {

using real = long double;

/// Holds an element of any operand: real, complex or an index.
using number = std::complex<real>;

/// A column-major matrix.
struct dense {
  int rows = 0;
  int cols = 0;
  std::vector<number> values;

  dense() = default;
  dense(int row_count, int col_count) : rows(row_count), cols(col_count), values(offset(0, col_count)) {}

  number& operator()(int i, int j = 0) { return values[offset(i, j)]; }
  number operator()(int i, int j = 0) const { return values[offset(i, j)]; }

  /// Element i of a vector of ints.
  int index(int i) const { return static_cast<int>(values[i].real()); }

 private:
  std::size_t offset(int i, int j) const { return static_cast<std::size_t>(j) * rows + i; }
};

template <class Element>
dense tabulate(int rows, int cols, Element element) {
  dense result(rows, cols);
  for (int j = 0; j < cols; ++j) {
    for (int i = 0; i < rows; ++i) result(i, j) = element(i, j);
  }
  return result;
}

/// The modulus. It is much faster than std::abs, and the squares of doubles cannot overflow here.
inline real magnitude(number z) {
  return z.imag() == 0 ? std::abs(z.real()) : std::sqrt(z.real() * z.real() + z.imag() * z.imag());
}

bool is_real(const dense& A);

dense filled(int rows, int cols, number value);
dense single(number value);
dense identity(int n);

/// NaNs, in the shape of A.
dense not_numbers(const dense& A);

/// The first rows and columns of A, padded with zeros if there are too few.
dense corner(const dense& A, int rows, int cols);

dense lower_triangle(const dense& A);
dense upper_triangle(const dense& A);
dense unit_lower_triangle(const dense& A);

/// The Hermitian matrix that has the lower triangle of A.
dense hermitian(const dense& A);

dense transposed(const dense& A);
dense adjoint(const dense& A);
dense magnitudes(const dense& A);

void swap_rows(dense& A, int i, int k);

dense operator+(const dense& A, const dense& B);
dense operator-(const dense& A, const dense& B);
dense operator*(number factor, const dense& A);
dense operator*(const dense& A, const dense& B);

}  // namespace bench
