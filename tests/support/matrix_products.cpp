// The makers and judges of matrix_products.hpp. The judges spell out the whole matrices, and multiply in long double.
#include <cmath>

#include "support/cases.hpp"
#include "support/oracle.hpp"

namespace support {

case_maker make_symmetric_product, make_hermitian_product, make_trmm;
case_judge judge_symmetric_update, judge_hermitian_update, judge_gemmt, judge_symm, judge_hemm, judge_trmm;

namespace {

enum class symmetry { plain, hermitian };

dense primed(const dense& A, symmetry kind) { return kind == symmetry::hermitian ? adjoint(A) : transposed(A); }

/// The whole matrix that operand `position` stands for.
dense completed(const dense& A, const trial& on, int position, symmetry kind) {
  const dense mirror = primed(A, kind);
  return tabulated(A.rows, A.cols, [&](int i, int j) {
    if (i == j && kind == symmetry::hermitian) return number(A(i, i));
    return (i < j) == on.has(position, as::upper) ? A.at(i, j) : mirror.at(i, j);
  });
}

dense side_by_side(const dense& A, const dense& B) {
  return tabulated(A.rows, A.cols + B.cols,
                   [&](int i, int j) { return j < A.cols ? A.at(i, j) : B.at(i, j - A.cols); });
}

/// Sums of the largest numbers overflow, whoever computes them.
family summable(family kind) {
  return kind == family::largest || kind == family::ill_conditioned ? family::random : kind;
}

/// A matrix whose product with itself lies at the end of the range that the family names.
dense root_of(generator& draw, family kind, const trial& on) {
  const int exponent = largest_exponent(on.type) / 2 - 8;
  const dense A = draw.uniform(on.size.m, on.size.k);
  if (kind == family::near_overflow) return scaled(A, std::ldexp(1, exponent));
  if (kind == family::near_underflow) return scaled(A, std::ldexp(1, -exponent));
  return kind == family::graded || kind == family::exact ? draw.general(kind, A.rows, A.cols) : A;
}

/// What must not be read stays NaN, and so does the imaginary part of a Hermitian diagonal.
void make_operands(test_case& item, generator& draw, const trial& on, symmetry kind) {
  const signature shapes = on.tested.which.operands(on.size);
  for (int i = 0; i < shapes.count; ++i) {
    const operand_spec& shape = shapes.operands[i];
    if ((shape.has(as::output) ? on.how.beta : on.how.alpha) == 0.0) continue;
    dense& A = item.operands[i];
    const bool is_squared = i == 0 && shapes.count == 2;
    A = is_squared ? root_of(draw, item.kind, on)
        : i == 1   ? draw.multiplier(item.kind, shape.rows, shape.cols)
                   : draw.general(summable(item.kind), shape.rows, shape.cols);
    if (!shape.has(as::symmetric) || kind != symmetry::hermitian || !is_complex(on.type)) continue;
    for (int d = 0; d < A.rows; ++d) A.set(d, d, {A(d, d), not_a_number});
  }
}

void judge_update(verdict& says, const trial& on, const test_case& given, const outcome& found, symmetry kind) {
  const int c = on.tested.passed.count - 1;
  dense left = given.operands[0];
  dense right = left;
  if (c == 2) {
    const number alpha = on.how.alpha;
    const number turn = kind == symmetry::hermitian && alpha != 0.0 ? std::conj(alpha) / alpha : 1;
    left = side_by_side(given.operands[0], scaled(given.operands[1], turn));
    right = side_by_side(given.operands[1], given.operands[0]);
  }
  const dense& C = found.operands[c];
  says.require_small("the update",
                     product_residual(on.how.alpha, left, primed(right, kind), on.how.beta,
                                      completed(given.operands[c], on, c, kind), completed(C, on, c, kind), on.type));
  for (int d = 0; d < C.rows && kind == symmetry::hermitian; ++d) {
    says.require(C.at(d, d).imag() == 0, "The diagonal is not real.");
  }
}

void judge_product(verdict& says, const trial& on, const test_case& given, const outcome& found, symmetry kind) {
  const problem& in = given.operands;
  says.require_small("the product", product_residual(on.how.alpha, completed(in[0], on, 0, kind), in[1], on.how.beta,
                                                     in[2], found.operands[2], on.type));
}

}  // namespace

void make_symmetric_product(test_case& item, generator& draw, const trial& on) {
  make_operands(item, draw, on, symmetry::plain);
}

void make_hermitian_product(test_case& item, generator& draw, const trial& on) {
  make_operands(item, draw, on, symmetry::hermitian);
}

void make_trmm(test_case& item, generator& draw, const trial& on) {
  const dense A = draw.general(summable(item.kind), on.size.m, on.size.m);
  item.system = on.has(0, as::upper) ? upper_triangle(A) : lower_triangle(A);
  for (int d = 0; d < A.rows && on.has(0, as::unit); ++d) item.system.set(d, d, 1);
  if (on.how.alpha != 0.0) item.operands = {item.system, draw.uniform(on.size.m, on.size.n)};
}

void judge_symmetric_update(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  judge_update(says, on, given, found, symmetry::plain);
}

void judge_hermitian_update(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  judge_update(says, on, given, found, symmetry::hermitian);
}

// The product is not symmetric, so each column counts only within the triangle.
void judge_gemmt(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const problem& in = given.operands;
  const bool is_upper = on.has(2, as::upper);
  for (int j = 0; j < on.size.m; ++j) {
    const int first = is_upper ? 0 : j;
    const int rows = is_upper ? j + 1 : on.size.m - j;
    const auto part = [&](const dense& X, int col, int cols) {
      return tabulated(rows, cols, [&](int i, int c) { return X.at(first + i, col + c); });
    };
    const dense b = tabulated(on.size.k, 1, [&](int i, int) { return in[1].at(i, j); });
    says.require_small("the product", product_residual(on.how.alpha, part(in[0], 0, on.size.k), b, on.how.beta,
                                                       part(in[2], j, 1), part(found.operands[2], j, 1), on.type));
  }
}

void judge_symm(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  judge_product(says, on, given, found, symmetry::plain);
}

void judge_hemm(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  judge_product(says, on, given, found, symmetry::hermitian);
}

void judge_trmm(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  says.require_small("the product", product_residual(on.how.alpha, given.system, given.operands[1], 0, {},
                                                     found.operands[1], on.type));
}

}  // namespace support
