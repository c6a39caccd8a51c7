// Factors and pivots are those of LAPACK's sytrf. Without pivots, D is diagonal.
#include <numeric>

#include "bench/routines/family.hpp"

namespace bench {
namespace {

int block_size(const dense& pivots, int k) { return pivots.rows > 0 && pivots.index(k) < 0 ? 2 : 1; }

/// L D L^T. It is all NaN if a pivot is not valid.
dense from_ldlt(const dense& factors, const dense& pivots) {
  const int n = factors.rows;
  const dense stored = hermitian(factors);
  dense L = identity(n);
  dense D(n, n);
  std::vector<int> place(n);  // The swaps so far move row i of a column of L to place[i].
  std::iota(place.begin(), place.end(), 0);
  for (int k = 0, end = 0; k < n; k = end) {
    end = k + block_size(pivots, k);
    if (pivots.rows > 0) {
      const int other = std::abs(pivots.index(k));
      if (other < end || other > n || pivots(end - 1) != pivots(k)) return not_numbers(factors);
      std::swap(place[end - 1], place[other - 1]);
    }
    for (int j = k; j < end; ++j) {
      for (int i = 0; i < n; ++i) L(place[i], j) = i >= end ? stored(i, j) : number(i == j ? 1 : 0);
      for (int i = k; i < end; ++i) D(i, j) = stored(i, j);
    }
  }
  return L * D * transposed(L);
}

/// A definite matrix whose last half of the rows and columns is negated.
void make_quasi_definite(problem& inputs, std::mt19937& random) {
  make_definite(inputs, random);
  dense& A = inputs[a];
  A = tabulate(A.rows, A.cols, [&](int i, int j) { return 2 * std::min(i, j) >= A.rows ? -A(i, j) : A(i, j); });
}

/// Well-conditioned factors with both signs in D. If there are pivots, a third of the blocks are 2 x 2.
void make_factors(problem& inputs, std::mt19937& random) {
  make_triangles(inputs, random);
  dense& A = inputs[a];
  const int n = A.rows;
  for (int k = 0; k < n; ++k) A(k, k) *= random() % 2 == 0 ? 1 : -1;
  dense& pivots = inputs[b];
  for (int k = 0; k < pivots.rows; k += block_size(pivots, k)) {
    if (k + 1 < n && random() % 3 == 0) {
      pivots(k) = pivots(k + 1) = -std::uniform_int_distribution<int>(k + 2, n)(random);
      A(k + 1, k) = 4;
    } else {
      pivots(k) = std::uniform_int_distribution<int>(k + 1, n)(random);
    }
  }
}

real ldlt_error(const problem& x, const problem& y) { return factor_error(x[a], from_ldlt(y[a], y[b])); }
real ldlt_solve_error(const problem& x, const problem& y) { return solve_error(from_ldlt(x[a], x[b]), y[c], x[c]); }

/// The results are the positive, negative and zero eigenvalues, and the info. A 2 x 2 block has one of each sign.
real inertia_error(const problem& x, const problem& y) {
  dense counts(4, 1);
  for (int k = 0; k < x[a].rows; k += block_size(x[b], k)) {
    const bool is_pair = block_size(x[b], k) == 2;
    if (is_pair || x[a](k, k).real() > 0) counts(0) += 1;
    if (is_pair || x[a](k, k).real() < 0) counts(1) += 1;
  }
  return equality_error(y[c], counts);
}

}  // namespace

family ldlt_routines() {
  constexpr unsigned traits = has_info | real_only;
  // clang-format off
  return {
      {"ldlt", n_alone, traits, [](int n, int, int) { return list{in_out(n, n), ints(out(n))}; },
       make_hermitian<a>, ldlt_error},
      {"ldlt_solve", n_by_sides, traits, [](int n, int r, int) { return list{in(n, n), ints(in(n)), in_out(n, r)}; },
       make_factors, ldlt_solve_error},
      {"ldlt_unpivoted", n_alone, traits, [](int n, int, int) { return list{in_out(n, n), none}; },
       make_quasi_definite, ldlt_error},
      {"ldlt_solve_unpivoted", n_by_sides, traits, [](int n, int r, int) { return list{in(n, n), none, in_out(n, r)}; },
       make_factors, ldlt_solve_error},
      {"inertia", n_alone, real_only, [](int n, int, int) { return list{in(n, n), ints(in(n)), ints(out(4))}; },
       make_factors, inertia_error},
  };
  // clang-format on
}

}  // namespace bench
