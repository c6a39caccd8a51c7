#include "support/derived_cases.hpp"

#include <lapacke.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/oracle.hpp"

namespace support {
namespace {

/// Two turns in thirteen get a NaN or an infinity, in the lower triangle if only that is read.
void spoil(test_case& item, generator& draw, bool is_symmetric = false) {
  dense& A = item.operands[0];
  if (A.values.empty() || !item.may_fail || item.turn > 4) return;
  const int i = draw.below(A.rows);
  const int j = draw.below(A.cols);
  A(i, j) = item.turn == 1 ? not_a_number : -infinity;
  if (is_symmetric) A(j, i) = A(i, j);
  item.info = 1;
}

/// What errors in a matrix of this size are measured in.
double rounding_of(const dense& A, precision type) {
  const double size = std::max(frobenius_norm(A), std::ldexp(1, 1 - largest_exponent(type)));
  return size * (std::max({A.rows, A.cols, 1}) * unit_roundoff(type));
}

/// The whole Q, from reflectors in LAPACK's form.
dense product_of_reflectors(const dense& factors, const dense& tau) {
  dense Q = identity(factors.rows);
  for (int k = 0; k < tau.rows; ++k) {
    const dense v = tabulated(Q.rows, 1, [&](int i, int) { return i < k ? 0 : i == k ? 1 : factors(i, k); });
    Q = Q - product(product(Q, v), scaled(transposed(v), tau(k)));
  }
  return Q;
}

bool is_permutation(const dense& columns) {
  std::vector<double> numbers(columns.values.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  return std::is_permutation(numbers.begin(), numbers.end(), columns.values.begin());
}

/// The pseudoinverse of A times B, by LAPACKE's SVD, and the rank.
std::pair<dense, int> least_norm_solution(dense A, dense B) {
  if (A.values.empty()) return {filled(A.cols, B.cols, 0), 0};
  const int sides = B.cols;
  if (sides == 0) B = filled(B.rows, 1, 0);
  std::vector<double> sigma(B.rows);
  int rank = 0;
  LAPACKE_dgelss(LAPACK_COL_MAJOR, A.rows, A.cols, B.cols, A.values.data(), A.rows, B.values.data(), B.rows,
                 sigma.data(), 1e-3, &rank);
  return {leading(B, A.cols, sides), rank};
}

}  // namespace

problem pivoted_qr_of(const dense& A) {
  dense factors = A;
  dense tau = filled(std::min(A.rows, A.cols), 1, 0);
  std::vector<int> columns(A.cols);
  LAPACKE_dgeqp3(LAPACK_COL_MAJOR, A.rows, A.cols, factors.values.data(), A.rows, columns.data(), tau.values.data());
  return {factors, tabulated(A.cols, 1, [&](int j, int) { return columns[j]; }), tau};
}

void make_geqp3(test_case& item, generator& draw, const trial& on) {
  const bool is_graded = item.turn == 2;
  item.operands[0] = is_graded ? draw.finished(draw.uniform(on.size.m, on.size.k), family::graded)
                               : draw.spectral(item.turn, on.size.m, on.size.k);
  item.label = is_graded ? "graded" : spectral_name(item.turn);
  spoil(item, draw);
}

void judge_geqp3(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense &A = given.operands[0], &columns = found.operands[1];
  says.require(is_permutation(columns), "columns is no permutation.");
  if (given.info != 0 || !is_permutation(columns)) return;
  const dense Q = product_of_reflectors(found.operands[0], found.operands[2]);
  const dense R = upper_triangle(found.operands[0]);
  const dense AP = tabulated(A.rows, A.cols, [&](int i, int j) { return A(i, static_cast<int>(columns(j)) - 1); });
  says.require_small("A P", factorization_residual(AP, {Q, R}, on.type));
  says.require_small("Q", orthogonality_residual(Q, on.type));

  // Reflections keep lengths, so R still shows that each step took the longest column.
  const double slack = 1 + residual_threshold * A.rows * unit_roundoff(on.type);
  const double grain = rounding_of(filled(A.rows, A.cols, 0), on.type) * residual_threshold;
  bool took_longest = true;
  for (int j = 0; j < A.cols; ++j) {
    double length = 0;
    for (int k = std::min(j, A.rows - 1); k >= 0; --k) {
      length = std::hypot(length, R(k, j));
      took_longest = took_longest && length <= std::abs(R(k, k)) * slack + grain;
    }
  }
  says.require(took_longest, "A step passed over a longer column.");
}

void make_gelsy(test_case& item, generator& draw, const trial& on) {
  const int m = on.size.m, n = on.size.k, steps = std::min(m, n);
  const int rank = item.turn % 3 == 0 ? steps : item.turn == 5 ? 0 : draw.below(steps + 1);
  const dense sigma = tabulated(steps, 1, [&](int k, int) { return k < rank ? 1 - 0.5 * k / rank : 0; });
  const bool is_extreme = item.kind == family::near_overflow || item.kind == family::near_underflow;
  const family scale = is_extreme ? item.kind : family::random;
  item.operands[0] = draw.finished(draw.with_singular_values(m, n, sigma), scale);
  const dense B = draw.finished(draw.uniform(m, on.size.n), scale);
  item.operands[3] = tabulated(std::max(m, n), on.size.n, [&](int i, int j) { return i < m ? B(i, j) : not_a_number; });
  item.label = std::string(name_of(scale)) + ", rank " + std::to_string(rank);
  spoil(item, draw);
}

void judge_gelsy(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense &A = given.operands[0], &B = given.operands[3];
  const double found_rank = found.operands[4](0);
  if (given.info != 0) return says.require(found.operands[3] == B && found_rank == 0, "A failure has a result.");
  const dense read = tabulated(B.rows, B.cols, [&](int i, int j) { return i < A.rows ? B(i, j) : 0; });
  const auto [X, rank] = least_norm_solution(A, read);
  says.require(found_rank == rank, "The rank is " + std::to_string(found_rank) + ".");
  // The values that count lie within a factor of two, so X is as well determined as |B| / |A| allows.
  const double error = distance(leading(found.operands[3], X.rows, X.cols), X);
  const double size = rank == 0 ? 1 : frobenius_norm(A) / std::sqrt(rank);
  says.require_small("X", error * size / rounding_of(read, on.type));
}

void make_project_psd(test_case& item, generator& draw, const trial& on) {
  item.operands[0] = draw.spectral_hermitian(item.turn, on.size.m);
  item.label = spectral_name(item.turn);
  spoil(item, draw, true);
}

// By Moreau's theorem, P is the projection if P and P - A are both semidefinite and their eigenvalues are A's.
void judge_project_psd(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense &A = given.operands[0], &w = found.operands[1], &V = found.operands[2];
  if (given.info != 0) return says.require(found.operands[0] == A, "A failure changed A.");
  dense P = found.operands[0];
  if (on.has(0, as::upper)) P = transposed(P);
  if (on.has(0, as::lower | as::upper)) P = hermitian_from_lower(P);
  says.require(P == transposed(P), "The result is not symmetric.");
  says.require_small("A", factorization_residual(A, {V, diagonal_matrix(w), transposed(V)}, on.type));

  const int n = A.rows;
  const dense values = eigenvalues(A);
  const dense kept = tabulated(n, 1, [&](int k, int) { return std::max(values(k), 0.0); });
  const dense added = tabulated(n, 1, [&](int k, int) { return std::max(-values(n - 1 - k), 0.0); });
  says.require_small("P", distance(eigenvalues(P), kept) / rounding_of(A, on.type));
  says.require_small("P - A", distance(eigenvalues(P - A), added) / rounding_of(A, on.type));
  if (n > 0) says.require_small("P's least eigenvalue", -eigenvalues(P)(0) / rounding_of(P, on.type));
}

void make_polar(test_case& item, generator& draw, const trial& on) {
  item.operands[0] = draw.spectral(item.turn, on.size.m, on.size.k);
  item.label = spectral_name(item.turn);
  spoil(item, draw);
}

void judge_polar(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense &A = given.operands[0], &Q = found.operands[0], &H = found.operands[1];
  if (given.info != 0) return says.require(Q == A, "A failure changed A.");
  says.require_small("A", factorization_residual(A, {Q, H}, on.type));
  says.require_small("Q", orthogonality_residual(Q.rows >= Q.cols ? Q : transposed(Q), on.type));
  says.require(H == transposed(H), "H is not symmetric.");
  const int n = A.cols;
  const dense sigma = singular_values(A);
  const dense rising = tabulated(n, 1, [&](int k, int) { return n - 1 - k < sigma.rows ? sigma(n - 1 - k) : 0; });
  says.require_small("H", distance(eigenvalues(H), rising) / rounding_of(A, on.type));
}

}  // namespace support
