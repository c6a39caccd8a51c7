#include "support/dense.hpp"

#include <algorithm>
#include <cmath>

namespace support {

double unit_roundoff(precision type) { return type == precision::f32 ? 0x1p-24 : 0x1p-53; }

int largest_exponent(precision type) { return type == precision::f32 ? 127 : 1023; }

dense filled(int rows, int cols, double value) {
  return {rows, cols, std::vector<double>(static_cast<std::size_t>(rows) * cols, value)};
}

dense identity(int n) {
  dense A = filled(n, n, 0);
  for (int i = 0; i < n; ++i) A(i, i) = 1;
  return A;
}

dense by_rows(std::initializer_list<std::initializer_list<double>> rows) {
  dense flipped{static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()), {}};
  for (const auto& row : rows) flipped.values.insert(flipped.values.end(), row);
  return transposed(flipped);
}

dense column(std::initializer_list<double> values) { return {static_cast<int>(values.size()), 1, values}; }

dense transposed(const dense& A) {
  dense result = filled(A.cols, A.rows, 0);
  for (int j = 0; j < A.cols; ++j) {
    for (int i = 0; i < A.rows; ++i) result(j, i) = A(i, j);
  }
  return result;
}

dense scaled(dense A, double factor) {
  for (double& value : A.values) value *= factor;
  return A;
}

dense rounded(dense A, precision type) {
  if (type == precision::f64) return A;
  for (double& value : A.values) value = static_cast<float>(value);
  return A;
}

dense leading(const dense& A, int rows, int cols) {
  dense result = filled(rows, cols, 0);
  for (int j = 0; j < cols; ++j) {
    for (int i = 0; i < rows; ++i) result(i, j) = A(i, j);
  }
  return result;
}

dense lower_triangle(dense A) {
  for (int j = 0; j < A.cols; ++j) {
    for (int i = 0; i < std::min(j, A.rows); ++i) A(i, j) = 0;
  }
  return A;
}

double distance(const dense& A, const dense& B) {
  if (A.rows != B.rows || A.cols != B.cols) return infinity;
  double largest = 0;
  for (std::size_t e = 0; e < A.values.size(); ++e) {
    const double difference = std::abs(A.values[e] - B.values[e]);
    if (std::isnan(difference)) return difference;
    largest = std::max(largest, difference);
  }
  return largest;
}

bool operator==(const dense& A, const dense& B) {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  return A.rows == B.rows && A.cols == B.cols && std::equal(A.values.begin(), A.values.end(), B.values.begin(), same);
}

std::ostream& operator<<(std::ostream& out, const dense& A) {
  constexpr int most_shown = 8;
  out << A.rows << " x " << A.cols;
  for (int i = 0; i < std::min(A.rows, most_shown); ++i) {
    out << " [";
    for (int j = 0; j < std::min(A.cols, most_shown); ++j) out << ' ' << A(i, j);
    out << " ]";
  }
  return out;
}

}  // namespace support
