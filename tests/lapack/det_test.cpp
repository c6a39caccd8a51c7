#include <smalti/host/inverse.hpp>

#include <cmath>
#include <complex>

#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

/// The determinant that factors stand for, in long double.
struct exact_determinant {
  long double log_abs = 0;
  std::complex<long double> sign = 1;

  explicit exact_determinant(const problem& factors) {
    for (int k = 0; k < factors[0].rows; ++k) {
      const std::complex<long double> pivot = factors[0].at(k, k);
      log_abs += std::log(std::abs(pivot));
      sign *= pivot == 0.0L ? pivot : pivot / std::abs(pivot);
      if (factors[1](k) != k + 1) sign = -sign;
    }
  }
};

double tolerance(const trial& on) { return 10 * (on.size.m + 1) * unit_roundoff(on.type); }

struct det : returns_value {
  static constexpr const char* name = "det";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::output}, {e.m, 1, as::integer | as::output}};
  }
  SMALTI_TEST_CALL(A, pivots) { return sm::det(s, A, pivots, results...); }
  static constexpr argument_numbers misfits{1, 2};
  static constexpr auto make = make_lu;

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    judge_getrf(says, on, given, found);
    const exact_determinant exact(found.operands);
    const long double modulus = std::exp(exact.log_abs);
    const long double largest = std::ldexp(1.5L, largest_exponent(on.type));
    const long double smallest = std::ldexp(4.0L * unit_roundoff(on.type), 1 - largest_exponent(on.type));
    const std::complex<long double> value = found.results.at(0);
    if (modulus > largest) return says.require(std::abs(value) >= largest, "The determinant should overflow.");
    says.require(std::abs(value - exact.sign * modulus) <= tolerance(on) * modulus + smallest,
                 "The determinant is not that of the factors.");
  }
};

struct logdet : det {
  static constexpr const char* name = "logdet";
  SMALTI_TEST_CALL(A, pivots) { return sm::logdet(s, A, pivots, results...); }

  template <class T>
  using result = sm::log_determinant<T>;
  template <class T>
  static dense fields(result<T> found) {
    return column({found.log_abs, to_number(found.sign)});
  }

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    judge_getrf(says, on, given, found);
    const exact_determinant exact(found.operands);
    if (given.info != 0) return says.require(found.results == column({-infinity, 0}), "The determinant is not zero.");
    const long double allowed = tolerance(on) + 4 * unit_roundoff(on.type) * std::abs(exact.log_abs);
    says.require(std::abs(found.result - exact.log_abs) <= allowed, "The logarithm is not that of the factors.");
    says.require(std::abs(found.results.at(1) - number(exact.sign)) <= tolerance(on), "The sign is wrong.");
  }
};

SMALTI_EXECUTOR_SUITE(Det);

std::vector<subject> in_memory() {
  return {in_kernel<det, float, sm::block<>, any_size, as::padded>(),
          in_kernel<logdet, complex_double, sm::lanes<4>, any_size>(),
          in_kernel<logdet, float, sm::block<>, any_size>()};
}

TEST_P(Det, StaticSizes) {
  check(where(),
        {in_kernel<det, complex_float, sm::thread, size<3>, as::packed, as::raw>(),
         in_kernel<det, double, sm::lanes<8>, size<7>, as::tile>(), in_kernel<logdet, float, sm::block<96>, size<9>>(),
         in_kernel<logdet, double, unsynced<sm::warp>, size<18>>()});
}

TEST_P(Det, RunTimeSizes) {
  check(where(), in_memory(), {{0}, {1}, {2}, {13}});
  check_block_shapes(where(), in_memory(), {6});
  check_mismatches(where(), in_memory());
}

TEST_P(Det, Tuned) {
  const subject tested = in_kernel<det, double, sm::tuned, size<4>>();
  check(where(), {tested});
  check_block_shapes(where(), {tested}, {});
}

TEST_P(Det, Batched) {
  check(where(), {from_host<det, double, size<6>, as::packed, as::raw>(), from_host<logdet, complex_float, size<4>>()});
}

TEST_P(Det, KnownValues) {
  const auto det_of = [](const dense& A) {
    return execute_one(where(), in_memory()[0], {A, filled(A.rows, 1, 0)}).result;
  };
  EXPECT_FLOAT_EQ(det_of(by_rows({{1, 2}, {3, 4}})), -2);
  EXPECT_EQ(det_of(diagonal_matrix(column({0x1p127, 0x1p127, 0x1p-149, -0x1p-105}))), -1);
  EXPECT_EQ(det_of(diagonal_matrix(column({0x1p-149, 0x1p-149, 0x1p127, 0x1p127}))), 0x1p-44);
  EXPECT_EQ(det_of(diagonal_matrix(column({0x1p127, -2}))), -infinity);
  EXPECT_EQ(det_of(diagonal_matrix(column({0x1p127, 0x1p127, 0}))), 0);
  EXPECT_TRUE(std::isnan(det_of(filled(3, 3, not_a_number))));
  EXPECT_EQ(execute_one(where(), in_memory()[1], {identity(5), filled(5, 1, 0)}).results, column({0, 1}));
}

}  // namespace
}  // namespace support
