// The plain matrices that tests are written in. Values of either precision are held as doubles.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <ostream>
#include <vector>

namespace support {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

enum class precision { f32, f64 };

template <class T>
inline constexpr precision precision_of = sizeof(T) == sizeof(float) ? precision::f32 : precision::f64;

/// LAPACK's epsilon: the largest relative error of one rounding.
double unit_roundoff(precision type);

/// The exponent of the largest power of two. That of the smallest normal number is 1 - largest_exponent.
int largest_exponent(precision type);

struct dense {
  int rows = 0;
  int cols = 0;
  std::vector<double> values;  // Column-major

  double& operator()(int i, int j = 0) { return values[i + static_cast<std::size_t>(j) * rows]; }
  double operator()(int i, int j = 0) const { return values[i + static_cast<std::size_t>(j) * rows]; }
};

dense filled(int rows, int cols, double value);
dense identity(int n);
dense by_rows(std::initializer_list<std::initializer_list<double>> rows);
dense column(std::initializer_list<double> values);

dense transposed(const dense& A);
dense scaled(dense A, double factor);
dense rounded(dense A, precision type);
dense leading(const dense& A, int rows, int cols);
dense lower_triangle(dense A);

/// The largest difference between elements: NaN if one is NaN, and infinite if the shapes differ.
double distance(const dense& A, const dense& B);

/// Equal shapes and values, where NaN equals NaN.
bool operator==(const dense& A, const dense& B);
std::ostream& operator<<(std::ostream& out, const dense& A);

}  // namespace support
