// Runs a matrix-vector call on seeded operands, and compares every stored number with long double arithmetic. Elements
// are placed by BLAS's formulas, not by the views, and all that a call must not read holds NaN.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstring>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "support/buffer.hpp"

namespace matrix_vector {

using number = std::complex<long double>;

enum class op { gemv, symv, hemv, trmv, trsv, trsm, ger, gerc, syr, her, syr2, her2 };

/// How the matrix is passed. The triangle is named before the view is transposed, as in BLAS.
enum flag : unsigned {
  dense = 0,
  band = 1,
  packed = 2,
  by_rows = 4,
  lower = 8,
  upper = 16,
  unit = 32,
  transposed = 64,
  conjugated = 128,
  adjoint = transposed | conjugated,
  tiles = 256,        // In a kernel, the operands are loaded into tiles first.
  interleaved = 512,  // From the host, the kind of the batches
  pointers = 1024,
};

/// Of the matrix before it is transposed. No rows stands for a size that is given at run time.
struct extents {
  int rows = 0, cols = rows, below = 0, above = 0;
};

/// The right-hand sides of op::trsm. It solves from the right if the matrix is stored by rows.
inline constexpr int sides = 3;

/// Items follow one another, unless they are interleaved. The matrix of a run-time size has a gap after each column.
struct call {
  extents size;
  int count;
  void *A, *x, *y;
  void* const* addresses;  // Of the matrices
  double alpha[2], beta[2];
  int* info;  // One for each item
};

struct subject {
  op which;
  unsigned flags;
  int real_bytes;
  bool is_complex;
  extents fixed;
  sm::status (*run)(const support::executor& where, const call& given, sm::dims block);
};

struct setting {
  int count = 3;
  number alpha{1.25L, -0.5L}, beta{-0.75L, 0.25L};
  sm::dims block{70};  // For sm::block{}
  int exponent = 0;    // The matrix and the output are scaled by this even power of two.
  unsigned seed = 1;
};

constexpr bool is_update(op which) { return which >= op::ger; }
constexpr bool is_in_place(op which) { return which == op::trmv || which == op::trsv || which == op::trsm; }
constexpr bool is_hermitian(op which) { return which == op::hemv || which == op::her || which == op::her2; }
constexpr bool is_mirrored(op which) { return which == op::symv || which == op::hemv || which >= op::syr; }
constexpr bool is_square(op which, unsigned flags) {
  return is_in_place(which) || is_mirrored(which) || (flags & packed) != 0;
}

/// The numbers of one operand in all items, and how far each may be from them after the call.
class operand {
 public:
  operand(const subject& tested, int length, int count)
      : tested_(tested),
        length_(length),
        count_(count),
        values_(static_cast<std::size_t>(length) * count, number(NAN, tested.is_complex ? NAN : 0)),
        slack_(values_.size(), 0) {}

  number& at(int item, int element) { return values_[position(item, element)]; }

  void expect(int item, int element, number value, long double slack) {
    at(item, element) = value;
    slack_[position(item, element)] = slack;
  }

  std::vector<unsigned char> bytes() const {
    std::vector<unsigned char> result(values_.size() * parts() * tested_.real_bytes);
    for (std::size_t p = 0; p < values_.size() * parts(); ++p) {
      const number value = values_[p / parts()];
      const auto wide = static_cast<double>(p % parts() == 0 ? value.real() : value.imag());
      const auto narrow = static_cast<float>(wide);
      std::memcpy(&result[p * tested_.real_bytes], tested_.real_bytes == 4 ? static_cast<const void*>(&narrow) : &wide,
                  tested_.real_bytes);
    }
    return result;
  }

  /// Takes on what a call left.
  void assign(const std::vector<unsigned char>& from) {
    for (std::size_t e = 0; e < values_.size(); ++e) {
      values_[e] = {part(from, e * parts()), tested_.is_complex ? part(from, e * 2 + 1) : 0};
    }
  }

  testing::AssertionResult matches(const std::vector<unsigned char>& bytes_found) const {
    operand found = *this;
    found.assign(bytes_found);
    for (std::size_t e = 0; e < values_.size(); ++e) {
      const number got = found.values_[e];
      if (std::isnan(values_[e].real()) ? std::isnan(got.real()) : std::abs(got - values_[e]) <= slack_[e]) continue;
      return testing::AssertionFailure() << "Element " << e << " is " << got << ", not " << values_[e];
    }
    return testing::AssertionSuccess();
  }

 private:
  std::size_t parts() const { return tested_.is_complex ? 2 : 1; }

  std::size_t position(std::size_t item, std::size_t element) const {
    return (tested_.flags & interleaved) != 0 ? element * count_ + item : item * length_ + element;
  }

  long double part(const std::vector<unsigned char>& from, std::size_t p) const {
    double wide = 0;
    float narrow = 0;
    std::memcpy(tested_.real_bytes == 4 ? static_cast<void*>(&narrow) : &wide, &from[p * tested_.real_bytes],
                tested_.real_bytes);
    return wide + narrow;
  }

  subject tested_;
  std::size_t length_, count_;
  std::vector<number> values_;
  std::vector<long double> slack_;
};

/// Where BLAS keeps the elements of the matrix that a routine is given.
struct storage {
  unsigned flags;
  extents size;
  int gap;

  bool has(unsigned wanted) const { return (flags & wanted) != 0; }
  int rows() const { return has(transposed) ? size.cols : size.rows; }
  int cols() const { return has(transposed) ? size.rows : size.cols; }
  int leading() const { return gap + (has(band) ? size.below + size.above + 1 : has(by_rows) ? size.cols : size.rows); }

  int length() const {
    return has(packed) ? size.rows * (size.rows + 1) / 2 : leading() * (has(by_rows) ? size.rows : size.cols);
  }

  /// -1 if (i, j) is not stored.
  int offset(int i, int j) const {
    if (has(transposed)) std::swap(i, j);
    if ((has(lower) && i < j) || (has(upper) && i > j) || (has(unit) && i == j)) return -1;
    if (has(band) && (i - j > size.below || j - i > size.above)) return -1;
    if (has(by_rows)) std::swap(i, j);
    if (has(band)) return (has(by_rows) ? size.below : size.above) + i - j + j * leading();
    if (!has(packed)) return i + j * leading();
    return has(upper) != has(by_rows) ? i + j * (j + 1) / 2 : i + j * (2 * size.rows - j - 1) / 2;
  }
};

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
