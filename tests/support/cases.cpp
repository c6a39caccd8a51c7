#include "support/cases.hpp"

#include <algorithm>

#include "support/checks.hpp"
#include "support/oracle.hpp"

namespace support {
namespace {

struct recipe {
  family kind;
  bool fails;
};

constexpr std::array<recipe, full_batch> recipes{{{family::random, false},
                                                  {family::random, true},
                                                  {family::graded, false},
                                                  {family::exact, false},
                                                  {family::exact, true},
                                                  {family::ill_conditioned, false},
                                                  {family::near_overflow, true},
                                                  {family::subnormal, false},
                                                  {family::near_overflow, false},
                                                  {family::graded, true},
                                                  {family::largest, false},
                                                  {family::subnormal, true},
                                                  {family::near_underflow, false}}};

void make_product(test_case& item, generator& draw, const subject& tested, extents size, const setting& how) {
  // Sums of the largest numbers overflow, whoever computes them, and conditioning means nothing here.
  const family kind = item.kind == family::largest || item.kind == family::ill_conditioned ? family::random : item.kind;
  const signature shapes = signature_of(tested.which, size);
  for (int i = 0; i < shapes.count; ++i) {
    const operand_spec& shape = shapes.operands[i];
    const bool unread = !is_reduction(tested.which) && (i == 2 ? how.beta : how.alpha) == 0;
    item.operands[i] = unread ? filled(shape.rows, shape.cols, not_a_number)
                              : draw.general(i == 1 ? family::random : kind, shape.rows, shape.cols);
  }
}

void make_triangular(test_case& item, generator& draw, const subject& tested, extents size, const setting& how) {
  const operand_spec& spec = tested.passed.operands[0];
  const int columns = tested.which == routine::trsv ? 1 : size.n;
  const dense L = draw.lower_triangular(item.kind, size.m, spec.has(as::unit));
  item.system = spec.has(as::upper) ? transposed(L) : L;
  item.operands = {item.system, draw.right_hand_sides(item.kind, item.system, columns)};
  if (tested.which == routine::trsm && how.alpha == 0) {
    item.operands = {filled(size.m, size.m, not_a_number), filled(size.m, columns, not_a_number)};
  }
}

/// A diagonal element whose pivot is zero, NaN, infinite or negative, by family.
double spoiled(double diagonal, family kind) {
  if (kind == family::exact) return diagonal - 1;
  if (kind == family::graded) return not_a_number;
  return kind == family::near_overflow ? infinity : -diagonal;
}

void make_cholesky(test_case& item, generator& draw, const subject& tested, extents size, bool fails) {
  dense A = draw.positive_definite(item.kind, size.m);
  item.operands[1] = draw.right_hand_sides(item.kind, A, size.n);
  item.system = A;
  if (tested.which == routine::potrs) {
    const dense L = rounded(cholesky_factor(A), tested.type);
    A = tested.passed.operands[0].has(as::upper) ? transposed(L) : L;
  } else if (fails && size.m > 0) {
    const int k = draw.below(size.m);
    A(k, k) = spoiled(A(k, k), item.kind);
    item.info = k + 1;
  }
  item.operands[0] = A;
}

void make_lu(test_case& item, generator& draw, const subject& tested, extents size, bool fails) {
  const int steps = tested.which == routine::getrf ? std::min(size.m, size.n) : size.m;
  dense A = draw.general(item.kind, size.m, tested.which == routine::getrf ? size.n : size.m);
  if (fails && steps > 0 && tested.which != routine::getrs) {
    for (const int k : {draw.below(steps), steps - 1}) {
      for (int i = 0; i < A.rows; ++i) A(i, k) = 0;
    }
  }
  const lu_factors factors = lu_of(A, tested.type);
  item.info = factors.info;
  item.system = A;
  item.operands = {A, filled(steps, 1, -7)};
  if (tested.which == routine::getrs) item.operands = {factors.packed, factors.pivots};
  if (tested.passed.operands[1].has(as::transposed)) {
    item.system = transposed(A);
    item.operands[0] = transposed(factors.packed);
  }
  if (tested.which != routine::getrf) item.operands[2] = draw.right_hand_sides(item.kind, item.system, size.n);
}

test_case make_case(const subject& tested, extents size, const setting& how, recipe wanted, generator& draw) {
  test_case item;
  item.kind = wanted.kind;
  switch (tested.which) {
    case routine::trsv:
    case routine::trsm:
      make_triangular(item, draw, tested, size, how);
      break;
    case routine::potrf:
    case routine::floored_potrf:
    case routine::potrs:
    case routine::posv:
      make_cholesky(item, draw, tested, size, wanted.fails);
      break;
    case routine::getrf:
    case routine::getrs:
    case routine::gesv:
      make_lu(item, draw, tested, size, wanted.fails);
      break;
    default:
      make_product(item, draw, tested, size, how);
  }
  item.label = std::string(name_of(item.kind)) + (item.info != 0 ? ", which must fail" : "");
  return item;
}

}  // namespace

std::vector<test_case> make_cases(const subject& tested, extents size, const setting& how,
                                  const std::array<bool, most_operands>& shared, int count, unsigned seed) {
  const bool any_shared = shared[0] || shared[1] || shared[2];
  generator draw(tested.type, seed);
  std::vector<test_case> cases;
  for (int item = 0; item < count; ++item) {
    test_case made = make_case(tested, size, how, recipes[any_shared ? 0 : item % full_batch], draw);
    for (int i = 0; i < tested.passed.count && item > 0; ++i) {
      const bool goes_with_shared = any_shared && tested.which == routine::getrs && i < 2;  // Factors and their pivots
      if (!shared[i] && !goes_with_shared) continue;
      made.operands[i] = cases[0].operands[i];
      if (i == 0) made.system = cases[0].system;
    }
    cases.push_back(made);
  }
  return cases;
}

}  // namespace support
