#include "support/routine_cases.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "support/oracle.hpp"

namespace support {
namespace {

int last_operand(const trial& on) { return on.tested.passed.count - 1; }

/// Sets B, if the routine has one: it is operand `position`.
void add_right_hand_sides(test_case& item, generator& draw, const trial& on, int position) {
  if (position > last_operand(on)) return;
  const int columns = on.tested.which.operands(on.size).operands[position].cols;
  item.operands[position] = draw.right_hand_sides(item.kind, item.system, columns);
}

/// A diagonal element whose pivot is zero, NaN, infinite or negative, by family.
double spoiled(double diagonal, family kind) {
  if (kind == family::exact) return diagonal - 1;
  if (kind == family::graded) return not_a_number;
  return kind == family::near_overflow ? infinity : -diagonal;
}

/// The largest of the elements that column k's pivot was chosen from, relative to it, by LAPACK's |re| + |im|.
double largest_multiplier(const dense& packed, int k) {
  const auto size = [](number z) { return std::abs(z.real()) + std::abs(z.imag()); };
  const number pivot = packed.at(k, k);
  const number direction = pivot.imag() == 0 ? 1 : pivot / size(pivot);
  double largest = 0;
  for (int i = k + 1; i < packed.rows; ++i) largest = std::max(largest, size(packed.at(i, k) * direction));
  return largest;
}

}  // namespace

void make_product(test_case& item, generator& draw, const trial& on) {
  // Sums of the largest numbers overflow, whoever computes them, and conditioning means nothing here.
  const family kind = item.kind == family::largest || item.kind == family::ill_conditioned ? family::random : item.kind;
  const signature shapes = on.tested.which.operands(on.size);
  for (int i = 0; i < shapes.count; ++i) {
    const operand_spec& shape = shapes.operands[i];
    const bool unread = on.tested.which.takes != scalars::none && (i == 2 ? on.how.beta : on.how.alpha) == 0.0;
    if (unread) continue;
    item.operands[i] =
        i == 1 ? draw.multiplier(kind, shape.rows, shape.cols) : draw.general(kind, shape.rows, shape.cols);
  }
}

void make_triangular(test_case& item, generator& draw, const trial& on) {
  const dense L = draw.lower_triangular(item.kind, on.size.m, on.has(0, as::unit));
  item.operands[0] = item.system = on.has(0, as::upper) ? transposed(L) : L;
  add_right_hand_sides(item, draw, on, 1);
  if (on.tested.which.takes == scalars::alpha && on.how.alpha == 0.0) item.operands = {};
}

void make_cholesky(test_case& item, generator& draw, const trial& on) {
  dense& A = item.operands[0];
  A = item.system = draw.positive_definite(item.kind, on.size.m);
  add_right_hand_sides(item, draw, on, 1);
  if (item.may_fail && on.size.m > 0) {
    const int k = draw.below(on.size.m);
    A(k, k) = spoiled(A(k, k), item.kind);
    item.info = k + 1;
  }
}

void make_cholesky_factor(test_case& item, generator& draw, const trial& on) {
  item.may_fail = false;
  make_cholesky(item, draw, on);
  const dense L = cholesky_factor(item.system);
  item.operands[0] = on.has(0, as::upper) ? adjoint(L) : L;
}

void make_lu(test_case& item, generator& draw, const trial& on) {
  const operand_spec shape = on.tested.which.operands(on.size).operands[0];
  const int steps = std::min(shape.rows, shape.cols);
  dense A = draw.general(item.kind, shape.rows, shape.cols);
  if (item.may_fail && steps > 0) {
    for (const int k : {draw.below(steps), steps - 1}) {
      for (int i = 0; i < A.rows; ++i) A.set(i, k, 0);
    }
  }
  item.info = lu_of(A, on.type).info;
  item.operands[0] = item.system = A;
  add_right_hand_sides(item, draw, on, 2);
}

void make_lu_factors(test_case& item, generator& draw, const trial& on) {
  const dense A = draw.general(item.kind, on.size.m, on.size.m);
  const lu_factors factors = lu_of(A, on.type);
  const bool flip = on.has(1, as::transposed);
  item.system = flip ? transposed(A) : A;
  item.operands = {flip ? transposed(factors.packed) : factors.packed, factors.pivots};
  add_right_hand_sides(item, draw, on, 2);
}

void judge_dot(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const problem& in = given.operands;
  says.require_small("dot", product_residual(1, transposed(in[0]), in[1], 0, {}, found.results, on.type));
}

void judge_nrm2(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  says.require_small("nrm2", norm_residual(given.operands[0], found.result, on.type));
}

void judge_product(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const problem& in = given.operands;
  says.require_small("the product",
                     product_residual(on.how.alpha, in[0], in[1], on.how.beta, in[2], found.operands[2], on.type));
}

void judge_solution(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& B = given.operands[last_operand(on)];
  const dense& X = found.operands[last_operand(on)];
  if (given.info != 0) return says.require(X == B, "B has changed.");
  says.require_small("the solve", solve_residual(given.system, X, B, on.type));
}

void judge_trsm(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& X = found.operands[1];
  if (on.how.alpha == 0.0) return says.require(X == filled(X.rows, X.cols, 0), "B is not zero.");
  says.require_small("the solve", solve_residual(given.system, X, scaled(given.operands[1], on.how.alpha), on.type));
}

void judge_potrf(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense L = on.has(0, as::upper) ? adjoint(found.operands[0]) : found.operands[0];
  const int columns = given.info == 0 ? L.cols : given.info - 1;
  says.require_small("the factor", cholesky_residual(given.system, L, columns, on.type));
  for (int k = 0; k < columns; ++k) {
    says.require(L(k, k) > 0 && L.at(k, k).imag() == 0, "Diagonal element " + std::to_string(k) + " is not positive.");
  }
}

void judge_getrf(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& packed = found.operands[0];
  const dense& pivots = found.operands[1];
  const double eps = unit_roundoff(on.type);
  says.require_small("the factors", lu_residual(given.system, packed, pivots, on.type));
  const double bound = 1 + (is_complex(on.type) ? 16 : 4) * eps;
  for (int k = 0; k < pivots.rows; ++k) says.require(largest_multiplier(packed, k) <= bound, "A multiplier exceeds 1.");

  // Rounding errors choose the last pivots of an ill-conditioned matrix. Elsewhere they can only settle a near tie.
  if (given.kind == family::ill_conditioned) return;
  const lu_factors lapack = lu_of(given.system, on.type);
  int k = 0;
  while (k < pivots.rows && pivots(k) == lapack.pivots(k)) ++k;
  if (k == pivots.rows) return;
  const bool is_near_tie = !is_exact(given.kind) && largest_multiplier(lapack.packed, k) >= 1 - std::sqrt(eps);
  says.require(is_near_tie, "Pivot " + std::to_string(k) + " is not LAPACK's.");
}

}  // namespace support
