#include "bench/routines/family.hpp"

namespace bench {
namespace {

/// P A, where P undoes the swaps. It is all NaN if a pivot is out of range.
dense unswapped(dense A, const dense& pivots) {
  for (int i = pivots.rows - 1; i >= 0; --i) {
    if (pivots.index(i) <= i || pivots.index(i) > A.rows) return not_numbers(A);
    swap_rows(A, i, pivots.index(i) - 1);
  }
  return A;
}

/// P L U, from what getrf leaves. There may be no pivots.
dense from_lu(const dense& factors, const dense& pivots) {
  return unswapped(unit_lower_triangle(factors) * upper_triangle(factors), pivots);
}

void make_pivots(problem& inputs, std::mt19937& random) {
  const int n = inputs[b].rows;
  for (int i = 0; i < n; ++i) inputs[b](i) = std::uniform_int_distribution<int>(i + 1, n)(random);
}

void make_lu(problem& inputs, std::mt19937& random) {
  make_triangles(inputs, random);
  make_pivots(inputs, random);
}

/// A matrix that needs no pivoting.
void make_dominant(problem& inputs, std::mt19937& random) {
  make_triangles(inputs, random);
  inputs[a] = from_lu(inputs[a], {});
}

/// The determinant of a uniform matrix grows as the root of n!, which this scale keeps in range.
void make_determinant_moderate(problem& inputs, std::mt19937& /*random*/) {
  const real variance = is_real(inputs[a]) ? 1 / 3.0L : 2 / 3.0L;
  inputs[a] = std::sqrt(std::exp(1.0L) / (variance * inputs[a].rows)) * inputs[a];
}

real getrf_error(const problem& x, const problem& y) {
  // Partial pivoting keeps the multipliers within 1, give or take the rounding of a reciprocal. A complex pivot is the
  // largest in |re| + |im|, and so may not be in modulus.
  const real largest = (1 + 4 * std::numeric_limits<float>::epsilon()) * (is_real(x[a]) ? 1 : std::sqrt(2.0L));
  const std::vector<number> L = unit_lower_triangle(y[a]).values;
  const auto is_large = [&](number multiplier) { return magnitude(multiplier) > largest; };
  if (y[b].rows > 0 && std::any_of(L.begin(), L.end(), is_large)) return wrong;
  return factor_error(x[a], from_lu(y[a], y[b]));
}

real getrs_error(const problem& x, const problem& y) { return solve_error(from_lu(x[a], x[b]), y[c], x[c]); }
real laswp_error(const problem& x, const problem& y) { return equality_error(unswapped(y[a], x[b]), x[a]); }
real inversion_error(const problem& x, const problem& y) { return inverse_error(x[a], y[b]); }

real gesv_error(const problem& x, const problem& y) {
  return std::max(getrf_error(x, y), solve_error(x[a], y[c], x[c]));
}

/// The factors must be right, and the determinant must be theirs.
real determinant_error(const problem& x, const problem& y, number determinant) {
  number exact = 1;
  for (int i = 0; i < x[a].rows; ++i) exact *= y[b].index(i) == i + 1 ? y[a](i, i) : -y[a](i, i);
  return std::max(getrf_error(x, y), relative_norm(single(determinant - exact), x[a].rows * magnitude(exact)));
}

real det_error(const problem& x, const problem& y) { return determinant_error(x, y, y[c](0)); }

/// A complex sign is aligned, so the logarithm before it is followed by a gap.
real logdet_error(const problem& x, const problem& y) {
  return determinant_error(x, y, std::exp(y[c](0).real()) * y[c](1));
}

}  // namespace

family lu_routines() {
  // clang-format off
  return {
      {"getrf", n_alone, has_info, [](int n, int, int) { return list{in_out(n, n), ints(out(n))}; },
       leave_uniform, getrf_error},
      {"getrs", n_by_sides, 0, [](int n, int r, int) { return list{in(n, n), ints(in(n)), in_out(n, r)}; },
       make_lu, getrs_error},
      {"gesv", n_by_sides, has_info, [](int n, int r, int) { return list{in_out(n, n), ints(out(n)), in_out(n, r)}; },
       leave_uniform, gesv_error},
      {"getrf_unpivoted", n_alone, has_info, [](int n, int, int) { return list{in_out(n, n), none}; },
       make_dominant, getrf_error},
      {"getrs_unpivoted", n_by_sides, 0, [](int n, int r, int) { return list{in(n, n), none, in_out(n, r)}; },
       make_triangles, getrs_error},
      {"gesv_unpivoted", n_by_sides, has_info, [](int n, int r, int) { return list{in_out(n, n), none, in_out(n, r)}; },
       make_dominant, gesv_error},
      {"laswp", m_by_n, 0, [](int m, int n, int) { return list{in_out(m, n), ints(in(m))}; },
       make_pivots, laswp_error},
      {"inverse", n_alone, has_info, [](int n, int, int) { return list{in(n, n), out(n, n)}; },
       leave_uniform, inversion_error},
      {"det", n_alone, 0, [](int n, int, int) { return list{in_out(n, n), ints(out(n)), out(1)}; },
       make_determinant_moderate, det_error},
      {"logdet", n_alone, 0, [](int n, int, int) { return list{in_out(n, n), ints(out(n)), out(2)}; },
       make_determinant_moderate, logdet_error},
  };
  // clang-format on
}

}  // namespace bench
