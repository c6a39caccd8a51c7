#include "bench/dense.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace bench {

bool is_real(const dense& A) {
  return std::all_of(A.values.begin(), A.values.end(), [](number z) { return z.imag() == 0; });
}

dense filled(int rows, int cols, number value) {
  return tabulate(rows, cols, [&](int, int) { return value; });
}

dense single(number value) { return filled(1, 1, value); }

dense identity(int n) {
  return tabulate(n, n, [](int i, int j) { return i == j ? 1 : 0; });
}

dense not_numbers(const dense& A) { return filled(A.rows, A.cols, std::numeric_limits<real>::quiet_NaN()); }

dense corner(const dense& A, int rows, int cols) {
  return tabulate(rows, cols, [&](int i, int j) { return i < A.rows && j < A.cols ? A(i, j) : 0; });
}

dense lower_triangle(const dense& A) {
  return tabulate(A.rows, A.cols, [&](int i, int j) { return i >= j ? A(i, j) : 0; });
}

dense upper_triangle(const dense& A) {
  return tabulate(A.rows, A.cols, [&](int i, int j) { return i <= j ? A(i, j) : 0; });
}

dense unit_lower_triangle(const dense& A) {
  return tabulate(A.rows, A.cols, [&](int i, int j) { return i > j ? A(i, j) : number(i == j ? 1 : 0); });
}

dense hermitian(const dense& A) {
  return tabulate(A.rows, A.cols, [&](int i, int j) {
    if (i == j) return number(A(i, i).real());
    return i > j ? A(i, j) : std::conj(A(j, i));
  });
}

dense transposed(const dense& A) {
  return tabulate(A.cols, A.rows, [&](int i, int j) { return A(j, i); });
}

dense adjoint(const dense& A) {
  return tabulate(A.cols, A.rows, [&](int i, int j) { return std::conj(A(j, i)); });
}

dense magnitudes(const dense& A) {
  return tabulate(A.rows, A.cols, [&](int i, int j) { return magnitude(A(i, j)); });
}

void swap_rows(dense& A, int i, int k) {
  for (int j = 0; j < A.cols; ++j) std::swap(A(i, j), A(k, j));
}

dense operator+(const dense& A, const dense& B) {
  return tabulate(A.rows, A.cols, [&](int i, int j) { return A(i, j) + B(i, j); });
}

dense operator-(const dense& A, const dense& B) {
  return tabulate(A.rows, A.cols, [&](int i, int j) { return A(i, j) - B(i, j); });
}

dense operator*(number factor, const dense& A) {
  return tabulate(A.rows, A.cols, [&](int i, int j) { return factor * A(i, j); });
}

// Products take most of the checks' time, so they read both factors down their columns, and skip imaginary zeros.
dense operator*(const dense& A, const dense& B) {
  const dense rows = transposed(A);
  const auto sums = [&](auto part) {
    return tabulate(A.rows, B.cols, [&](int i, int j) {
      decltype(part(number{})) total = 0;
      for (int k = 0; k < A.cols; ++k) total += part(rows(k, i)) * part(B(k, j));
      return total;
    });
  };
  if (is_real(A) && is_real(B)) return sums([](number z) { return z.real(); });
  return sums([](number z) { return z; });
}

}  // namespace bench
