#include "support/fused_cases.hpp"

#include <algorithm>
#include <cmath>

#include "support/oracle.hpp"

namespace support {
namespace {

dense operator*(const dense& A, const dense& B) { return product(A, B); }

/// By Gauss-Jordan elimination, for a positive definite A.
dense solved(dense A, dense B) {
  for (int k = 0; k < A.rows; ++k) {
    const dense multipliers = tabulated(A.rows, 1, [&](int i, int) { return (A(i, k) - (i == k ? 1 : 0)) / A(k, k); });
    for (dense* M : {&B, &A}) *M = *M - multipliers * tabulated(1, M->cols, [&](int, int j) { return (*M)(k, j); });
  }
  return B;
}

dense shifted(const dense& A, double amount) { return A + scaled(identity(A.rows), amount); }

/// Its norm is about 1.
dense modest(generator& draw, int rows, int cols) {
  return scaled(draw.uniform(rows, cols), 1 / std::sqrt(std::max({rows, cols, 1})));
}

/// A positive definite operand, with NaN in the triangle that must not be read.
dense definite(generator& draw, const trial& on, int position, int n) {
  const dense root = modest(draw, n, n);
  const dense A = shifted(root * transposed(root), 0.5);
  const bool is_upper = on.has(position, as::upper);
  return tabulated(n, n, [&](int i, int j) { return i == j || (i < j) == is_upper ? A(i, j) : not_a_number; });
}

/// The symmetric matrix that an operand stands for.
dense whole(const problem& operands, const trial& on, int position) {
  return hermitian_from_lower(on.has(position, as::upper) ? transposed(operands[position]) : operands[position]);
}

/// Makes a pivot of the sum that holds R negative, NaN or infinite.
void spoil(test_case& item, dense& R) {
  if (!item.may_fail || R.rows == 0) return;
  const int k = item.turn % R.rows;
  R(k, k) = item.turn % 3 == 0 ? -1e3 : item.turn % 3 == 1 ? not_a_number : infinity;
  item.info = k + 1;
}

/// Leaves a term out if its scalar is zero.
dense combined(const trial& on, const dense& term, const dense& old) {
  const auto times = [](const dense& A, number x) { return x == 0.0 ? filled(A.rows, A.cols, 0) : scaled(A, x); };
  return times(term, on.how.alpha) + times(old, on.how.beta);
}

void require_near(verdict& says, const trial& on, const dense& found, const dense& wanted) {
  const int terms = std::max({on.size.m, on.size.n, on.size.k});
  says.require_small("the result", rounding_residual(found, wanted, terms, on.type));
}

void require_symmetric(verdict& says, const trial& on, const outcome& found, int position, const dense& wanted) {
  const dense result = whole(found.operands, on, position);
  require_near(says, on, result, wanted);
  const bool is_triangle = on.has(position, as::lower | as::upper | as::symmetric);
  says.require(is_triangle || found.operands[position] == result, "The result is not exactly symmetric.");
}

/// Whether the call had to fail, and so to change nothing.
bool judge_failure(verdict& says, const test_case& given, const outcome& found) {
  if (given.info != 0) says.require(found.operands == given.operands, "A failed call changed an operand.");
  return given.info != 0;
}

/// The harness's alpha may be negative.
double damping_of(const trial& on) { return std::norm(on.how.alpha); }

}  // namespace

dense textbook_gain(const dense& A, const dense& B, const dense& R, const dense& P, double rho) {
  return solved(shifted(R + transposed(B) * P * B, rho), transposed(B) * P * A);
}

double rounding_residual(const dense& found, const dense& wanted, int terms, precision type) {
  return distance(found, wanted) / (std::max(max_norm(wanted), 1.0) * std::sqrt(terms + 1) * unit_roundoff(type));
}

void make_congruence(test_case& item, generator& draw, const trial& on) {
  if (on.how.alpha != 0.0) item.operands = {modest(draw, on.size.m, on.size.k), definite(draw, on, 1, on.size.m)};
  if (on.how.beta != 0.0) item.operands[2] = definite(draw, on, 2, on.size.k);
}

void judge_congruence(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& X = given.operands[0];
  const dense term = transposed(X) * whole(given.operands, on, 1) * X;
  require_symmetric(says, on, found, 2, combined(on, term, whole(given.operands, on, 2)));
}

void make_bilinear(test_case& item, generator& draw, const trial& on) {
  const auto [m, n, k] = on.size;
  if (on.how.alpha != 0.0) item.operands = {modest(draw, m, k), modest(draw, m, n), modest(draw, n, k + 1)};
  if (on.how.beta != 0.0) item.operands[3] = draw.uniform(k, k + 1);
}

void judge_bilinear(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const auto& [X, M, Y, C, unused] = given.operands;
  require_near(says, on, found.operands[3], combined(on, transposed(X) * M * Y, C));
}

void make_gauss_newton(test_case& item, generator& draw, const trial& on) {
  item.operands = {modest(draw, on.size.m, on.size.k), draw.uniform(on.size.m, 1), draw.uniform(on.size.k, 1)};
  const int shorter = std::min(on.size.m, on.size.k);
  if (!item.may_fail || shorter == 0) return;
  const int k = item.turn % shorter;
  item.operands[0](k, k) = item.turn % 2 == 0 ? not_a_number : infinity;
  item.info = k + 1;
}

void judge_gauss_newton(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& J = given.operands[0];
  if (given.info != 0) return says.require(found.operands[2] == given.operands[2], "A failed call changed the step.");
  const dense step = solved(shifted(transposed(J) * J, damping_of(on)), transposed(J) * given.operands[1]);
  require_near(says, on, found.operands[2], scaled(step, -1));
}

void make_riccati_gain(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  const int m = on.size.k;
  item.operands = {modest(draw, n, n), modest(draw, n, m), definite(draw, on, 2, m), definite(draw, on, 3, n),
                   draw.uniform(m, n)};
  spoil(item, item.operands[2]);
}

void judge_riccati_gain(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  if (judge_failure(says, given, found)) return;
  const problem& all = given.operands;
  require_near(says, on, found.operands[4],
               textbook_gain(all[0], all[1], whole(all, on, 2), whole(all, on, 3), damping_of(on)));
}

void make_kalman_predict(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  item.operands = {modest(draw, n, n), definite(draw, on, 1, n), draw.uniform(n, 1), definite(draw, on, 3, n)};
}

void judge_kalman_predict(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& F = given.operands[0];
  require_near(says, on, found.operands[2], F * given.operands[2]);
  require_symmetric(says, on, found, 3,
                    F * whole(given.operands, on, 3) * transposed(F) + whole(given.operands, on, 1));
}

void make_kalman_update(test_case& item, generator& draw, const trial& on) {
  const int n = on.size.m;
  const int m = on.size.k;
  item.operands = {modest(draw, m, n), definite(draw, on, 1, m), draw.uniform(m, 1), draw.uniform(n, 1),
                   definite(draw, on, 4, n)};
  spoil(item, item.operands[1]);
}

void judge_kalman_update(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  if (judge_failure(says, given, found)) return;
  const dense& H = given.operands[0];
  const dense& x = given.operands[3];
  const dense P = whole(given.operands, on, 4);
  const dense K = transposed(solved(H * P * transposed(H) + whole(given.operands, on, 1), H * P));
  require_near(says, on, found.operands[3], x + K * (given.operands[2] - H * x));
  require_symmetric(says, on, found, 4, P - K * H * P);
}

}  // namespace support
