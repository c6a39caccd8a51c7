#include "support/dense.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace support {
namespace {

bool is_nan(number z) { return std::isnan(z.real()) || std::isnan(z.imag()); }

bool have_one_shape(const dense& A, const dense& B) { return A.rows == B.rows && A.cols == B.cols; }

}  // namespace

double unit_roundoff(precision type) { return is_single(type) ? 0x1p-24 : 0x1p-53; }

int largest_exponent(precision type) { return is_single(type) ? 127 : 1023; }

void dense::set(int i, int j, number value) {
  values[index(i, j)] = value.real();
  if (value.imag() != 0) imag.resize(values.size());
  if (!imag.empty()) imag[index(i, j)] = value.imag();
}

dense filled(int rows, int cols, number value) {
  return tabulated(rows, cols, [&](int, int) { return value; });
}

dense identity(int n) { return diagonal_matrix(filled(n, 1, 1)); }

dense by_rows(std::initializer_list<std::initializer_list<number>> rows) {
  return tabulated(static_cast<int>(rows.size()), static_cast<int>(rows.begin()->size()),
                   [&](int i, int j) { return rows.begin()[i].begin()[j]; });
}

dense column(std::initializer_list<number> values) { return transposed(by_rows({values})); }

dense diagonal_matrix(const dense& d) {
  return tabulated(d.rows, d.rows, [&](int i, int j) { return i == j ? d.at(i) : 0; });
}

dense transposed(const dense& A) {
  return tabulated(A.cols, A.rows, [&](int i, int j) { return A.at(j, i); });
}

dense conjugated(dense A) {
  for (double& value : A.imag) value = -value;
  return A;
}

dense adjoint(const dense& A) { return conjugated(transposed(A)); }

dense scaled(dense A, number factor) {
  if (factor.imag() != 0) return tabulated(A.rows, A.cols, [&](int i, int j) { return factor * A.at(i, j); });
  for (double& value : A.values) value *= factor.real();
  for (double& value : A.imag) value *= factor.real();
  return A;
}

dense operator+(const dense& A, const dense& B) {
  if (!have_one_shape(A, B)) throw std::logic_error("The terms of a sum differ in shape.");
  return tabulated(A.rows, A.cols, [&](int i, int j) { return A.at(i, j) + B.at(i, j); });
}

dense operator-(const dense& A, const dense& B) { return A + scaled(B, -1); }

dense rounded(dense A, precision type) {
  if (!is_complex(type)) A.imag.clear();
  if (!is_single(type)) return A;
  for (double& value : A.values) value = static_cast<float>(value);
  for (double& value : A.imag) value = static_cast<float>(value);
  return A;
}

dense leading(const dense& A, int rows, int cols) {
  return tabulated(rows, cols, [&](int i, int j) { return A.at(i, j); });
}

dense lower_triangle(const dense& A) {
  return tabulated(A.rows, A.cols, [&](int i, int j) { return i >= j ? A.at(i, j) : 0; });
}

dense upper_triangle(const dense& A) { return transposed(lower_triangle(transposed(A))); }

dense hermitian_from_lower(const dense& A) {
  return tabulated(A.rows, A.cols, [&](int i, int j) {
    return i == j ? A(i, i) : i > j ? A.at(i, j) : std::conj(A.at(j, i));
  });
}

double max_norm(const dense& A) {
  double largest = 0;
  for (int j = 0; j < A.cols; ++j) {
    for (int i = 0; i < A.rows; ++i) {
      if (is_nan(A.at(i, j))) return not_a_number;
      largest = std::max(largest, std::abs(A.at(i, j)));
    }
  }
  return largest;
}

double distance(const dense& A, const dense& B) { return have_one_shape(A, B) ? max_norm(A - B) : infinity; }

bool operator==(const dense& A, const dense& B) {
  if (!have_one_shape(A, B)) return false;
  for (int j = 0; j < A.cols; ++j) {
    for (int i = 0; i < A.rows; ++i) {
      if (A.at(i, j) != B.at(i, j) && !(is_nan(A.at(i, j)) && is_nan(B.at(i, j)))) return false;
    }
  }
  return true;
}

std::ostream& operator<<(std::ostream& out, const dense& A) {
  constexpr int most_shown = 8;
  out << A.rows << " x " << A.cols;
  for (int i = 0; i < std::min(A.rows, most_shown); ++i) {
    out << " [";
    for (int j = 0; j < std::min(A.cols, most_shown); ++j) {
      A.imag.empty() ? out << ' ' << A(i, j) : out << ' ' << A.at(i, j);
    }
    out << " ]";
  }
  return out;
}

}  // namespace support
