// The plain matrices that tests are written in. Values of either precision are held as doubles.
#pragma once

#include <complex>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <ostream>
#include <vector>

namespace support {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

using number = std::complex<double>;

/// float, double, and their complex types.
enum class precision { f32, f64, c32, c64 };

constexpr bool is_complex(precision type) { return type == precision::c32 || type == precision::c64; }
constexpr bool is_single(precision type) { return type == precision::f32 || type == precision::c32; }
constexpr precision real_precision(precision type) { return is_single(type) ? precision::f32 : precision::f64; }

/// LAPACK's epsilon: the largest relative error of one rounding.
double unit_roundoff(precision type);

/// The exponent of the largest power of two. That of the smallest normal number is 1 - largest_exponent.
int largest_exponent(precision type);

struct dense {
  int rows = 0;
  int cols = 0;
  std::vector<double> values;  // The real parts, column-major
  std::vector<double> imag{};  // Empty if all are zero

  /// The real part alone. Code that may meet complex values uses `at` and `set`.
  double& operator()(int i, int j = 0) { return values[index(i, j)]; }
  double operator()(int i, int j = 0) const { return values[index(i, j)]; }

  number at(int i, int j = 0) const { return {values[index(i, j)], imag.empty() ? 0 : imag[index(i, j)]}; }
  void set(int i, int j, number value);

  std::size_t index(int i, int j) const { return i + static_cast<std::size_t>(j) * rows; }
};

/// The matrix of element(i, j), which are real or complex.
template <class Element>
dense tabulated(int rows, int cols, Element element) {
  dense A{rows, cols, std::vector<double>(static_cast<std::size_t>(rows) * cols)};
  for (int j = 0; j < cols; ++j) {
    for (int i = 0; i < rows; ++i) A.set(i, j, element(i, j));
  }
  return A;
}

dense filled(int rows, int cols, number value);
dense identity(int n);
dense by_rows(std::initializer_list<std::initializer_list<number>> rows);
dense column(std::initializer_list<number> values);

/// The square matrix with a column on its diagonal.
dense diagonal_matrix(const dense& d);

dense transposed(const dense& A);
dense conjugated(dense A);
dense adjoint(const dense& A);
dense scaled(dense A, number factor);
dense operator+(const dense& A, const dense& B);
dense operator-(const dense& A, const dense& B);

/// A real precision drops the imaginary parts.
dense rounded(dense A, precision type);

dense leading(const dense& A, int rows, int cols);
dense lower_triangle(const dense& A);
dense upper_triangle(const dense& A);

/// The Hermitian matrix with the lower triangle of A.
dense hermitian_from_lower(const dense& A);

/// The largest modulus of an element: NaN if one is NaN.
double max_norm(const dense& A);

/// The largest difference between elements: NaN if one is NaN, and infinite if the shapes differ.
double distance(const dense& A, const dense& B);

/// Equal shapes and values, where NaN equals NaN.
bool operator==(const dense& A, const dense& B);
std::ostream& operator<<(std::ostream& out, const dense& A);

}  // namespace support
