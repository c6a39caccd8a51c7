#include "support/generator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "support/oracle.hpp"

namespace support {
namespace {

/// Term i of n, in a geometric fall from 1 to `last`.
double falling(int i, int n, double last) { return n < 2 ? 1 : std::pow(last, static_cast<double>(i) / (n - 1)); }

}  // namespace

const char* name_of(family kind) {
  constexpr std::array names{"random",         "graded", "ill-conditioned", "near overflow",
                             "near underflow", "exact",  "subnormal",       "largest"};
  return names.at(static_cast<std::size_t>(kind));
}

int generator::below(int bound) { return static_cast<int>(engine_() % static_cast<unsigned>(bound)); }

number generator::unit() {
  const double sign = 2 * below(2) - 1;
  return is_complex(type_) && below(2) == 1 ? number(0, sign) : sign;
}

dense generator::uniform(int rows, int cols) {
  const auto part = [this] {
    const double high = static_cast<double>(engine_()) * 0x1p-31 - 1;
    return high + static_cast<double>(engine_()) * 0x1p-63;
  };
  return rounded(tabulated(rows, cols,
                           [&](int, int) {
                             return number{part(), is_complex(type_) ? part() : 0};
                           }),
                 type_);
}

dense generator::conditioned(int n, double condition) {
  return with_singular_values(n, n, falling_values(spectrum::geometric, n, condition));
}

dense generator::conditioned_positive_definite(int n, double condition) {
  return with_eigenvalues(falling_values(spectrum::geometric, n, condition));
}

// Each row is a run of ones, so the matrix is totally unimodular: elimination in any order meets only -1, 0 and 1.
// The runs' ends are the edges of a random tree, so it is nonsingular.
dense generator::unimodular(int n) {
  const auto shuffled = [this](int count) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int i = count - 1; i > 0; --i) std::swap(order[i], order[below(i + 1)]);
    return order;
  };
  const std::vector<int> nodes = shuffled(n + 1);
  const std::vector<int> rows = shuffled(n);
  const std::vector<int> cols = shuffled(n);
  dense A = filled(n, n, 0);
  for (int edge = 0; edge < n; ++edge) {
    const auto [first, last] = std::minmax(nodes[edge + 1], nodes[below(edge + 1)]);
    const number sign = unit();
    for (int j = first; j < last; ++j) A.set(rows[edge], cols[j], sign);
  }
  return A;
}

dense generator::bidiagonal(int n) {
  dense L = identity(n);
  for (int i = 1; i < n; ++i) L.set(i, i - 1, unit());
  return L;
}

dense generator::finished(dense A, family kind) const {
  const int top = largest_exponent(type_);
  const double eps = unit_roundoff(type_);
  if (kind == family::graded) {
    for (int j = 0; j < A.cols; ++j) {
      for (int i = 0; i < A.rows; ++i) A.set(i, j, A.at(i, j) * (falling(i, A.rows, eps) * falling(j, A.cols, eps)));
    }
  }
  const double small = std::ldexp(0.25 / eps, 1 - top);
  if (kind == family::near_underflow) A = scaled(A, small);
  if (kind == family::near_overflow) A = scaled(A, 1 / small);
  if (kind == family::subnormal) A = scaled(A, std::ldexp(1.0, -top - 13));  // An even exponent, for exact roots
  if (kind == family::largest) A = scaled(A, std::ldexp(1.0, top));
  return rounded(A, type_);
}

dense generator::multiplier(family kind, int rows, int cols) {
  dense A = general(family::random, rows, cols);
  if (kind != family::subnormal) return A;
  return tabulated(rows, cols,
                   [&](int i, int j) { return number(std::round(3 * A(i, j)), std::round(3 * A.at(i, j).imag())); });
}

dense generator::general(family kind, int rows, int cols) {
  const int n = std::max(rows, cols);
  if (is_exact(kind)) return finished(leading(unimodular(n), rows, cols), kind);
  if (kind == family::ill_conditioned) return leading(conditioned(n, 0.01 / unit_roundoff(type_)), rows, cols);
  return finished(uniform(rows, cols), kind);
}

dense generator::positive_definite(family kind, int n) {
  if (kind == family::ill_conditioned) return conditioned_positive_definite(n, 0.01 / unit_roundoff(type_));
  if (!is_exact(kind)) return finished(conditioned_positive_definite(n, 100), kind);
  const dense L = bidiagonal(n);
  return finished(scaled(product(L, adjoint(L)), kind == family::largest ? 0.5 : 1), kind);
}

dense generator::lower_triangular(family kind, int n, bool unit_diagonal) {
  if (is_exact(kind)) return finished(bidiagonal(n), unit_diagonal ? family::exact : kind);
  if (unit_diagonal) {
    dense L = lower_triangle(lu_of(general(kind, n, n), type_).packed);
    for (int i = 0; i < n; ++i) L.set(i, i, 1);
    return L;
  }
  const double condition = kind == family::ill_conditioned ? 0.01 / unit_roundoff(type_) : 100;
  const dense L = transposed(triangular_factor(conditioned(n, condition)));
  return finished(is_complex(type_) ? scaled(L, {0.6, 0.8}) : L, kind);  // LAPACK's R has a real diagonal.
}

dense generator::right_hand_sides(family kind, const dense& A, int cols) {
  if (!is_exact(kind)) return rounded(product(A, uniform(A.cols, cols)), type_);
  dense X = filled(A.cols, cols, 0);
  for (int j = 0; j < cols && A.cols > 0; ++j) X(below(A.cols), j) = 1;
  return product(A, X);
}

}  // namespace support
