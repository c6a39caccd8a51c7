// Runs a matrix-vector call on seeded operands, and compares every stored number with long double arithmetic. Elements
// are placed by BLAS's formulas, not by the views, and all that a call must not read holds NaN.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <random>
#include <vector>

#include "blas/matrix_vector_operand.hpp"
#include "support/buffer.hpp"

namespace matrix_vector {

/// One call's operands. An x of run-time size has an increment of -2.
class trial {
 public:
  trial(const subject& tested, extents size, const setting& how)
      : tested_(tested),
        how_(how),
        where_{with_default_triangle(tested), size, tested.fixed.rows == 0 ? 2 : 0},
        x_length_(is_update(tested.which) ? where_.rows() : where_.cols()),
        y_length_(is_update(tested.which) ? where_.cols() : where_.rows()),
        spacing_(tested.fixed.rows == 0 && tested.which != op::trsm ? 2 : 1),
        A_(tested, where_.length(), how.count),
        x_(tested, x_length_ * spacing_ * columns(), how.count),
        y_(tested, y_length_, how.count),
        engine_(how.seed) {
    if (!tested.is_complex || tested.which == op::her) how_.alpha.imag(0);
    if (!tested.is_complex) how_.beta.imag(0);
    if (tested.which == op::trmv || tested.which == op::trsv) how_.alpha = 1;
    for (int item = 0; item < how.count; ++item) fill(item);
  }

  void run(const support::executor& where) {
    const support::buffer<unsigned char> A(where, A_.bytes());
    const support::buffer<unsigned char> x(where, x_.bytes());
    const support::buffer<unsigned char> y(where, y_.bytes());
    std::vector<void*> starts(how_.count);
    for (int item = 0; item < how_.count; ++item) starts[item] = A.data() + item * (A.size() / how_.count);
    const support::buffer<void*> addresses(where, starts);
    const support::buffer<int> info(where, std::vector<int>(how_.count));
    const std::complex<double> alpha(how_.alpha);
    const std::complex<double> beta(how_.beta);
    const call given{where_.size,
                     how_.count,
                     A.data(),
                     x.data(),
                     y.data(),
                     addresses.data(),
                     {alpha.real(), alpha.imag()},
                     {beta.real(), beta.imag()},
                     info.data()};
    const sm::status status = tested_.run(where, given, how_.block);
    ASSERT_TRUE(status.ok()) << status.message();
    EXPECT_EQ(info.read(), std::vector<int>(how_.count));

    operand before = x_;
    const bool solves = tested_.which == op::trsv || tested_.which == op::trsm;
    if (solves) x_.assign(x.read());
    for (int item = 0; item < how_.count; ++item) {
      if (is_update(tested_.which)) {
        predict_update(item);
      } else if (solves) {
        judge_solution(item, before);
      } else {
        predict_product(item, before);
      }
    }
    EXPECT_TRUE(A_.matches(A.read())) << "in A";
    EXPECT_TRUE(x_.matches(x.read())) << "in x";
    EXPECT_TRUE(y_.matches(y.read())) << "in y";
  }

 private:
  static unsigned with_default_triangle(const subject& tested) {
    const bool is_named = (tested.flags & (lower | upper)) != 0;
    if (is_named || !is_mirrored(tested.which)) return tested.flags;
    return tested.flags | ((tested.flags & transposed) != 0 ? upper : lower);
  }

  int columns() const { return tested_.which == op::trsm ? sides : 1; }

  int x_offset(int i, int column = 0) const {
    if (spacing_ == 2) return 2 * (x_length_ - 1 - i);
    return where_.has(by_rows) ? column + i * columns() : i + column * x_length_;
  }

  /// It has 24 bits, so that every type holds it.
  number draw(long double scale = 1) {
    const auto part = [&] { return scale * (static_cast<long double>(engine_() >> 8U) / 0x1p23L - 1); };
    return {part(), tested_.is_complex ? part() : 0};
  }

  long double scale() const { return std::ldexp(1.0L, how_.exponent); }

  void fill(int item) {
    const op which = tested_.which;
    const bool reads = how_.alpha != number(0);
    const bool solves = which == op::trsv || which == op::trsm;
    // A small rest keeps the solution of a long triangle in range.
    const long double rest = (solves && x_length_ > 16 ? 0x1p-4L : 1) * (solves && where_.has(unit) ? 1 : scale());
    const long double root = std::sqrt(scale());
    for (int i = 0; i < where_.rows() && (reads || is_update(which)); ++i) {
      for (int j = first_column(i); j < end_column(i); ++j) {
        if (where_.offset(i, j) < 0) continue;
        const number pivot = tested_.is_complex && i % 2 == 0 ? number(0.5L, -3) : number(2);
        const bool is_pivot = solves && i == j;
        A_.at(item, where_.offset(i, j)) = is_pivot ? scale() * (pivot + std::round(draw().real())) : draw(rest);
      }
    }
    for (int e = 0; e < x_length_ * columns() && reads; ++e) {
      x_.at(item, x_offset(e % x_length_, e / x_length_)) = draw(solves ? scale() : is_update(which) ? root : 1);
    }
    for (int i = 0; i < y_length_ && (is_update(which) ? reads : how_.beta != number(0)); ++i) {
      y_.at(item, i) = draw(is_update(which) ? root : scale());
    }
  }

  /// Bounds on the columns of a row, which keep a long band cheap.
  int reach() const {
    return where_.has(band) ? std::max(where_.size.below, where_.size.above) : where_.rows() + where_.cols();
  }
  int first_column(int i) const { return std::max(i - reach(), 0); }
  int end_column(int i) const { return std::min(i + reach() + 1, where_.cols()); }

  number seen(number a) const { return where_.has(conjugated) ? std::conj(a) : a; }
  number mirrored(number a) const { return is_hermitian(tested_.which) ? std::conj(a) : a; }

  number element(int item, int i, int j) {
    if (where_.offset(i, j) >= 0) {
      const number a = seen(A_.at(item, where_.offset(i, j)));
      return is_hermitian(tested_.which) && i == j ? a.real() : a;
    }
    if (i == j) return 1;
    const bool has_image = is_mirrored(tested_.which) && where_.offset(j, i) >= 0;
    return has_image ? mirrored(seen(A_.at(item, where_.offset(j, i)))) : 0;
  }

  /// The error bound of a sum of so many products, relative to the sum of their magnitudes.
  long double bound(int terms) const {
    const long double epsilon =
        tested_.real_bytes == 4 ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
    return (terms + 8) * epsilon;
  }

  struct sum {
    number value = 0;
    long double magnitude = 0;
    int terms = 0;

    void add(number term) {
      value += term;
      magnitude += std::abs(term.real()) + std::abs(term.imag());
      ++terms;
    }
  };

  sum row_times(int item, int i, operand& x, int column, number factor) {
    sum result;
    for (int j = first_column(i); j < end_column(i) && how_.alpha != number(0); ++j) {
      result.add(factor * element(item, i, j) * x.at(item, x_offset(j, column)));
    }
    return result;
  }

  void predict_product(int item, operand& x) {
    for (int i = 0; i < y_length_; ++i) {
      sum row = row_times(item, i, x, 0, how_.alpha);
      if (tested_.which == op::trmv) {
        x_.expect(item, x_offset(i), row.value, bound(row.terms) * row.magnitude);
      } else {
        if (how_.beta != number(0)) row.add(how_.beta * y_.at(item, i));
        y_.expect(item, i, row.value, bound(row.terms) * row.magnitude);
      }
    }
  }

  /// Substitution has a small residual in every row, whatever the condition.
  void judge_solution(int item, operand& given) {
    operand& solution = x_;
    for (int e = 0; e < x_length_ * columns(); ++e) {
      const int offset = x_offset(e % x_length_, e / x_length_);
      if (how_.alpha == number(0)) {
        ASSERT_EQ(solution.at(item, offset), number(0));
      } else {
        sum row = row_times(item, e % x_length_, solution, e / x_length_, 1);
        row.add(-how_.alpha * given.at(item, offset));
        ASSERT_TRUE(std::isfinite(row.magnitude) && std::abs(row.value) <= bound(row.terms) * row.magnitude)
            << "The residual of element " << e << " is " << row.value;
      }
      if (spacing_ == 2) x_.expect(item, offset + 1, NAN, 0);
    }
  }

  void predict_update(int item) {
    const op which = tested_.which;
    const auto x = [&](int i) { return x_.at(item, x_offset(i)); };
    const auto y = [&](int i) { return which == op::syr || which == op::her ? x(i) : y_.at(item, i); };
    for (int i = 0; i < where_.rows() && how_.alpha != number(0); ++i) {
      for (int j = first_column(i); j < end_column(i); ++j) {
        if (where_.offset(i, j) < 0) continue;
        sum updated;
        updated.add(element(item, i, j));
        updated.add(how_.alpha * x(i) * (which == op::gerc ? std::conj(y(j)) : mirrored(y(j))));
        if (which >= op::syr2) updated.add(mirrored(how_.alpha) * y(i) * mirrored(x(j)));
        A_.expect(item, where_.offset(i, j), seen(updated.value), bound(0) * updated.magnitude);
      }
    }
  }

  subject tested_;
  setting how_;
  storage where_;
  int x_length_, y_length_, spacing_;
  operand A_, x_, y_;
  std::mt19937 engine_;
};

/// Checks a subject of static size once, and any other at each of the sizes, squared off if it must be.
inline void check(const support::executor& where, const std::vector<subject>& subjects,
                  const std::vector<extents>& sizes = {}, const setting& how = {}) {
  for (const subject& tested : subjects) {
    for (extents size : tested.fixed.rows == 0 ? sizes : std::vector<extents>{tested.fixed}) {
      if (is_square(tested.which, tested.flags)) size.cols = size.rows;
      SCOPED_TRACE(testing::Message() << "Subject " << &tested - subjects.data() << ", " << size.rows << " x "
                                      << size.cols << ", diagonals " << size.below << " and " << size.above << ", seed "
                                      << how.seed);
      trial(tested, size, how).run(where);
    }
  }
}

}  // namespace matrix_vector
