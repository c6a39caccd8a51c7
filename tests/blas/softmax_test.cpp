#include <algorithm>
#include <cmath>

#include "blas/entry_checks.hpp"

namespace support {
namespace {

/// Logits of several spreads about several centres, up to the largest finite number. Some are -infinity.
void make_logits(test_case& item, generator& draw, const trial& on) {
  const double huge = std::ldexp(1.0, largest_exponent(on.type));
  const double centre = std::array{0.0, 1e4, -1e4, 0.0}[item.turn % 4];
  const double spread = item.turn == 7 ? 1.99 * huge : std::array{1.0, 20.0, 1e-3}[item.turn % 3];
  dense& x = item.operands[0] = filled(on.size.m, 1, centre) + scaled(draw.uniform(on.size.m, 1), spread);
  for (int i = 1; item.may_fail && i < x.rows; i += 1 + draw.below(3)) x(i) = -infinity;
}

long double largest_of(const dense& x) { return *std::max_element(x.values.begin(), x.values.end()); }

long double shifted_sum(const dense& x) {
  const long double largest = largest_of(x);
  long double sum = 0;
  for (const double a : x.values) sum += std::exp(a - largest);
  return sum;
}

struct softmax : cannot_fail {
  static constexpr const char* name = "softmax";
  static constexpr signature operands(extents e) { return {{e.m, 1}, {e.m, 1, as::output}}; }
  SMALTI_TEST_CALL(x, y) { return sm::softmax(s, x, y); }
  static constexpr auto make = make_logits;
  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const dense& x = given.operands[0];
    if (x.rows == 0) return;
    const dense& y = found.operands[on.tested.passed.count - 1];
    const long double largest = largest_of(x);
    const long double sum = shifted_sum(x);
    for (int i = 0; i < x.rows; ++i) {
      // The rounding of x(i) - largest grows by that factor in the exponential.
      const long double wanted = std::exp(x(i) - largest) / sum;
      const long double roundings = 8 + std::sqrt(x.rows) + std::min(largest - x(i), 1000.0L);
      says.require(std::abs(y(i) - wanted) <= roundings * unit_roundoff(on.type) * wanted + (wanted == 0 ? 0 : 1e-300),
                   "Element " + std::to_string(i) + " is wrong.");
    }
  }
};

struct softmax_in_place : softmax {
  static constexpr signature operands(extents e) { return {{e.m, 1, as::output}}; }
  SMALTI_TEST_CALL(x) { return sm::softmax(s, x, x); }
};

struct logsumexp : returns_value {
  static constexpr const char* name = "logsumexp";
  static constexpr signature operands(extents e) { return {{e.m, 1}}; }
  SMALTI_TEST_CALL(x) { return sm::logsumexp(s, x, results...); }
  static constexpr auto make = make_logits;
  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const dense& x = given.operands[0];
    if (x.rows == 0) return says.require(found.result == -infinity, "It is not -infinity.");
    const long double wanted = largest_of(x) + std::log(shifted_sum(x));
    const long double bound = (8 + std::sqrt(x.rows) + 4 * std::abs(wanted)) * unit_roundoff(on.type);
    says.require(std::abs(found.result - wanted) <= bound, "It is wrong.");
  }
};

SMALTI_EXECUTOR_SUITE(Softmax);

TEST_P(Softmax, AtEveryScope) {
  const std::vector<subject> all = cover<softmax, as::padded>::run_time<any_length>();
  check(where(), all, {{0}, {1}, {33}, {128}});
  check_at_random(where(), all, 300, 2);
  check_block_shapes(where(), all, {77});
  check_mismatches(where(), all);
}

TEST_P(Softmax, InPlace) {
  check_routine<softmax_in_place, float, sm::block<96>, size<37>, as::tile>(where());
  check(where(), {from_host<softmax_in_place, double, size<96>>(), from_host<softmax, float, size<6>>(),
                  from_host<softmax_in_place, float, size<4100>>()});
}

TEST_P(Softmax, LogSumExp) { check_routine<logsumexp, double, sm::lanes<8>, size<14>, as::tile>(where()); }

TEST_P(Softmax, InfinitiesAndNaN) {
  const subject shares = in_kernel<softmax_in_place, float, sm::block<>, any_length, as::padded>();
  const subject logarithm = in_kernel<logsumexp, double, sm::block<>, any_length, as::padded>();
  const auto shares_of = [&](const dense& x) { return execute_one(where(), shares, {x}).operands[0]; };
  const auto logarithm_of = [&](const dense& x) { return execute_one(where(), logarithm, {x}).result; };
  EXPECT_EQ(shares_of(column({3e38, -3e38, 3e38, -infinity})), column({0.5, 0, 0.5, 0}));
  EXPECT_EQ(logarithm_of(column({-infinity, -1e308})), -1e308);
  for (const dense& x : {column({1, not_a_number}), column({1, infinity}), column({-infinity, -infinity})}) {
    EXPECT_EQ(shares_of(x), filled(2, 1, not_a_number)) << x;
  }
  EXPECT_EQ(logarithm_of(column({-infinity, -infinity})), -infinity);
  EXPECT_EQ(logarithm_of(column({infinity, -infinity, 1e308})), infinity);
  EXPECT_TRUE(std::isnan(logarithm_of(column({not_a_number, infinity}))));
  EXPECT_TRUE(std::isnan(logarithm_of(column({1, not_a_number}))));
}

#ifdef SMALTI_WIDE_TESTS
template <class Routine, class T, int... Lengths>
std::vector<subject> batches_of() {
  return {on_gpu<Routine, T, size<Lengths>>()...};
}

template <class Routine, class T>
std::vector<subject> every_plan() {
  return batches_of<Routine, T, 3, 4, 6, 7, 8, 12, 14, 16, 18, 24, 32, 37, 48, 64, 96, 128, 1024, 4096>();
}

SMALTI_GPU_SUITE(VectorSweep);

TEST_P(VectorSweep, Softmax) { check(where(), every_plan<softmax, float>() + every_plan<softmax, double>()); }
TEST_P(VectorSweep, Dot) { check(where(), every_plan<routine::dot, float>() + every_plan<routine::dot, double>()); }
#endif

}  // namespace
}  // namespace support
