#include "support/ldlt_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <utility>
#include <vector>

#include <Eigen/Core>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include "support/oracle.hpp"

namespace support {
namespace {

using wide_matrix = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;

bool is_pivoted(const trial& on) { return on.tested.passed.count > 1 && on.has(1, as::integer); }

dense natural_pivots(int n) {
  return tabulated(n, 1, [](int i, int /*j*/) { return i + 1; });
}

dense shuffled(const dense& A, generator& draw) {
  std::vector<int> order(A.rows);
  std::iota(order.begin(), order.end(), 0);
  for (int i = 1; i < A.rows; ++i) std::swap(order[i], order[draw.below(i + 1)]);
  return tabulated(A.rows, A.rows, [&](int i, int j) { return A(order[i], order[j]); });
}

/// [H B^T; B -damping G] with H and G positive definite, in a random order.
dense saddle_point(generator& draw, int n, double damping) {
  const int primal = n - n / 3;
  const dense definite = draw.conditioned_positive_definite(n, 4);
  const dense B = scaled(draw.uniform(n, n), 0.5 / std::sqrt(n + 1));
  return shuffled(hermitian_from_lower(tabulated(n, n,
                                                 [&](int i, int j) {
                                                   return i < primal   ? definite(i, j)
                                                          : j < primal ? B(i, j)
                                                                       : -damping * definite(i, j);
                                                 })),
                  draw);
}

/// Small blocks in a random order, whose factorisation is exact at any scale.
dense exact_blocks(generator& draw, int n, bool is_quasi_definite) {
  dense A = filled(n, n, 0);
  for (int k = 0; k < n; ++k) {
    A(k, k) = 0.5 - draw.below(2);
    if (k + 1 == n || draw.below(2) == 0) continue;
    A(k + 1, k + 1) = -A(k, k);
    A(k + 1, k) = 0.5;
    if (!is_quasi_definite) A(k, k) = 0;
    ++k;
  }
  return shuffled(hermitian_from_lower(A), draw);
}

/// A nonsingular matrix of the item's family, not yet graded or scaled.
dense indefinite(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  if (item.kind == family::subnormal || item.kind == family::largest) return exact_blocks(draw, n, !is_pivoted(on));
  if (!is_pivoted(on)) return saddle_point(draw, n, 1);
  if (item.kind == family::ill_conditioned) {
    const dense sizes = falling_values(spectrum::geometric, n, 0.001 / unit_roundoff(on.type));
    return draw.with_eigenvalues(draw.with_random_signs(sizes));
  }
  if (item.kind == family::exact) {
    item.label = "KKT";
    return saddle_point(draw, n, 0);
  }
  dense A = hermitian_from_lower(draw.uniform(n, n));
  for (int k = 0; k < n && n > 1 && item.kind == family::near_underflow; ++k) A(k, k) = 0;
  return A;
}

/// The first index of each block of D, and its size.
std::vector<std::pair<int, int>> blocks_of(const dense& pivots) {
  std::vector<std::pair<int, int>> blocks;
  for (int k = 0; k < pivots.rows; k += blocks.back().second) blocks.emplace_back(k, pivots(k) < 0 ? 2 : 1);
  return blocks;
}

bool are_valid(const dense& pivots) {
  const auto blocks = blocks_of(pivots);
  return std::all_of(blocks.begin(), blocks.end(), [&](std::pair<int, int> block) {
    const int last = block.first + block.second - 1;
    return last < pivots.rows && pivots(last) == pivots(block.first) && std::abs(pivots(last)) > last &&
           std::abs(pivots(last)) <= pivots.rows;
  });
}

/// The matrix that these factors stand for.
wide_matrix multiplied_out(const dense& packed, const dense& pivots) {
  const int n = packed.rows;
  const wide_matrix factors = Eigen::Map<const Eigen::MatrixXd>(packed.values.data(), n, n).cast<long double>();
  wide_matrix A = wide_matrix::Zero(n, n);
  const auto blocks = blocks_of(pivots);
  for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
    const auto [k, size] = *block;
    const auto column = [&, k = k, size = size](int i, int c) { return i < k + size ? i == c : factors(i, c); };
    for (int c = k; c < k + size; ++c) {
      for (int d = k; d < k + size; ++d) {
        for (int j = k; j < n; ++j) {
          const long double right = factors(std::max(c, d), std::min(c, d)) * column(j, d);
          for (int i = k; i < n; ++i) A(i, j) += column(i, c) * right;
        }
      }
    }
    const int partner = static_cast<int>(std::abs(pivots(k))) - 1;
    A.row(k + size - 1).swap(A.row(partner));
    A.col(k + size - 1).swap(A.col(partner));
  }
  return A;
}

dense as_dense(const wide_matrix& A) {
  const int n = static_cast<int>(A.rows());
  return tabulated(n, n, [&](int i, int j) { return static_cast<double>(A(i, j)); });
}

/// Factors of the item's family, in operands 0 and 1. Returns the pivots.
dense give_factors(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  const bool is_graded = item.kind == family::graded;
  const dense A = draw.finished(indefinite(item, draw, on), is_graded ? family::graded : family::random);
  ldlt_factors factors = is_pivoted(on) ? ldlt_of(A) : ldlt_factors{A, natural_pivots(n), 0};
  dense& F = factors.packed;
  for (int k = 0; k < n && !is_pivoted(on); ++k) {
    for (int j = n - 1; j > k; --j) {
      for (int i = j; i < n; ++i) F(i, j) -= F(i, k) / F(k, k) * F(j, k);
    }
    for (int i = k + 1; i < n; ++i) F(i, k) /= F(k, k);
  }
  const double scale = draw.finished(identity(1), item.kind)(0, 0);  // LAPACK cannot divide by a subnormal number.
  for (const auto& [k, size] : blocks_of(factors.pivots)) {
    for (int j = k; j < k + size; ++j) {
      for (int i = j; i < k + size; ++i) F(i, j) *= scale;
    }
  }
  item.operands[0] = rounded(hermitian_from_lower(F), on.type);
  item.system = as_dense(multiplied_out(item.operands[0], factors.pivots));
  if (is_pivoted(on)) item.operands[1] = factors.pivots;
  return factors.pivots;
}

/// Overwrites a block of D with `value`, and returns its index from 1.
int spoil_block(test_case& item, generator& draw, const dense& pivots, double value) {
  const auto blocks = blocks_of(pivots);
  const auto [k, size] = blocks[draw.below(static_cast<int>(blocks.size()))];
  for (int j = k; j < k + size; ++j) {
    for (int i = k; i < k + size; ++i) item.operands[0](i, j) = value;
  }
  return k + 1;
}

double spoiler(const test_case& item) {
  return item.kind == family::graded ? infinity : item.kind == family::near_overflow ? not_a_number : 0;
}

}  // namespace

ldlt_factors ldlt_of(const dense& A) {
  const int n = A.rows;
  dense packed = A;
  std::vector<int> pivots(n + 1);
  const int info = n == 0 ? 0 : LAPACKE_dsytrf(LAPACK_COL_MAJOR, 'L', n, packed.values.data(), n, pivots.data());
  return {hermitian_from_lower(packed), tabulated(n, 1, [&](int i, int /*j*/) { return pivots[i]; }), info};
}

void make_ldlt(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  dense A = draw.finished(indefinite(item, draw, on), item.kind);
  if (item.may_fail && n > 0) {
    const int i = draw.below(n);
    const int j = draw.below(n);
    for (int k = 0; k < n && spoiler(item) == 0; ++k) A(i, k) = A(k, i) = 0;
    A(i, j) = A(j, i) = spoiler(item);
    item.info = is_pivoted(on) ? any_info : (spoiler(item) == 0 ? i : std::max(i, j)) + 1;
  }
  item.operands[0] = A;
}

void judge_ldlt(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const int n = on.size.m;
  const dense& A = given.operands[0];
  const dense packed = on.has(0, as::upper) ? transposed(found.operands[0]) : found.operands[0];
  const dense pivots = is_pivoted(on) ? found.operands[1] : natural_pivots(n);
  if (!are_valid(pivots)) return says.require(false, "The pivots are not valid.");
  if (given.info == any_info) {
    says.require(found.result >= 1 && found.result <= n, "info should name a block.");
    if (spoiler(given) != 0) return;
    const auto blocks = blocks_of(pivots);
    const auto zero = std::find_if(blocks.begin(), blocks.end(), [&](std::pair<int, int> block) {
      return block.second == 1 && packed(block.first, block.first) == 0;
    });
    says.require(zero != blocks.end() && found.result == zero->first + 1, "info should name the first zero of D.");
  }
  if (given.info > 0 || max_norm(A) == 0) return;

  const wide_matrix exact = Eigen::Map<const Eigen::MatrixXd>(A.values.data(), n, n).cast<long double>();
  const wide_matrix error = multiplied_out(packed, pivots) - exact;
  const auto norm = [](const wide_matrix& M) { return M.cwiseAbs().colwise().sum().maxCoeff<Eigen::PropagateNaN>(); };
  says.require_small("L D L^T", static_cast<double>(norm(error) / norm(exact) / n / unit_roundoff(on.type)));

  // Elsewhere there are ties, or rounding errors that can tip a choice.
  const bool is_clear_cut = !is_exact(given.kind) && given.kind != family::ill_conditioned && !given.may_fail;
  if (is_pivoted(on) && is_clear_cut && (on.type == precision::f64 || n <= 24)) {
    says.require(pivots == ldlt_of(A).pivots, "The pivots differ from those of dsytrf.");
  }
}

void make_ldlt_factors(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  const dense pivots = give_factors(item, draw, on);
  const family kind = item.kind == family::exact ? family::random : item.kind;
  item.operands[on.tested.passed.count - 1] = draw.right_hand_sides(kind, item.system, on.size.n);
  if (!item.may_fail || n == 0) return;
  if (is_pivoted(on) && item.kind == family::exact) {
    item.operands[1](draw.below(n)) = (n + 1) * (draw.below(3) - 1);
    item.info = -2;
  } else {
    item.info = spoil_block(item, draw, pivots, spoiler(item));
  }
}

void judge_ldlt_solve(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& B = given.operands[on.tested.passed.count - 1];
  const dense& X = found.operands[on.tested.passed.count - 1];
  if (given.info != 0) return says.require(X == B, "B changed.");
  says.require_small("A X = B", solve_residual(given.system, X, B, on.type));
}

void make_inertia(test_case& item, generator& draw, const trial& on) {
  if (item.kind == family::graded) item.kind = family::random;  // The oracle would lose its small eigenvalues.
  const dense pivots = give_factors(item, draw, on);
  if (item.may_fail && on.size.m > 0 && spoiler(item) != 0) item.info = spoil_block(item, draw, pivots, spoiler(item));
}

void judge_inertia(verdict& says, const trial& /*on*/, const test_case& given, const outcome& found) {
  if (given.info != 0) return says.require(found.results == column({0, 0, 0, 1.0 * given.info}), "info is wrong.");
  const double size = max_norm(given.system);
  const int n = given.system.rows;
  const dense w =
      n == 0 ? dense{} : eigenvalues(tabulated(n, n, [&](int i, int j) { return given.system(i, j) / size; }));
  const auto positive =
      static_cast<double>(std::count_if(w.values.begin(), w.values.end(), [](double x) { return x > 0; }));
  says.require(found.results == column({positive, n - positive, 0, 0}), "The counts differ from the eigenvalues'.");
}

}  // namespace support
