#include <cmath>

#include "support/covers.hpp"

namespace support {
namespace {

using dots = cover<routine::dot, as::padded>;
using norms = cover<routine::nrm2, as::padded>;

std::vector<subject> run_time() { return dots::run_time<any_length>() + norms::run_time<any_length>(); }

SMALTI_EXECUTOR_SUITE(Reductions);

TEST_P(Reductions, StaticSizes) {
  check(where(), cover<routine::dot>::fixed() + cover<routine::nrm2>::fixed() + dots::extreme() + norms::extreme());
}

TEST_P(Reductions, RunTimeSizes) {
  check(where(), run_time(), {{0}, {1}, {2}, {31}, {33}, {300}});
  check_at_random(where(), run_time(), 100, 3);
  check_block_shapes(where(), run_time(), {77});
}

TEST_P(Reductions, SameBitsAnywhereInABatch) {
  if (where().is_gpu() || where().kind == target::random) check_repeatable(where(), run_time(), {37});
}

TEST_P(Reductions, Complex) {
  const subject norm = in_kernel<routine::nrm2, complex_float, sm::block<>, any_length>();
  check(where(), {in_kernel<routine::dot, complex_float, sm::lanes<4>, size<7>, as::tile>(),
                  in_kernel<routine::nrm2, complex_double, sm::warp, size<37>, as::tile>()});
  check(where(), {in_kernel<routine::dot, complex_double, sm::warp, any_length, as::conjugated>(), norm}, {{0}, {77}});
  for (const double scale : {1e30, 1e-30}) {
    EXPECT_NEAR(execute_one(where(), norm, {column({{3 * scale, -4 * scale}})}).result / scale, 5, 1e-6);
  }
}

TEST_P(Reductions, MixedOperands) {
  const std::vector<subject> mixed{in_kernel<routine::dot, float, sm::warp, size<40>, as::packed, as::run_time>(),
                                   in_kernel<routine::dot, double, sm::block<64>, size<5>, as::run_time, as::padded>()};
  check(where(), mixed);
  check_mismatches(where(), mixed + dots::run_time<any_length>());
}

TEST_P(Reductions, NegativeIncrementStartsAtTheHighestAddress) {
  const buffer<float> x(where(), {1, 2, 3});
  const buffer<float> y(where(), {10, 20, 30});
  const buffer<float> results(where(), 70);
  for (const subject& tested : only(precision::f32, dots::run_time<any_length>())) {
    const int members = tested.members == sm::dynamic ? 70 : tested.members;
    const arguments given{
        {{x.data(), 3, 1, -1, 3, 0, false, 0}, {y.data(), 3, 1, 1, 3, 0, false, 0}}, 0, 0, 1, results.data(), 0};
    ASSERT_TRUE(succeeded(tested.call(where(), {1, members}, given)));
    EXPECT_EQ(results.read()[members - 1], 3 * 10 + 2 * 20 + 1 * 30) << name_of(tested);
  }
}

TEST_P(Reductions, NormNeitherOverflowsNorUnderflows) {
  for (const subject& tested : norms::run_time<any_length>() + norms::exactly<float, size<2>>()) {
    SCOPED_TRACE(name_of(tested));
    const auto norm = [&](double a, double b) { return execute_one(where(), tested, {column({a, b})}).result; };
    const double eps = unit_roundoff(tested.type);
    const int top = largest_exponent(tested.type);
    for (const double scale : {1e30, 1e-30, std::ldexp(1.0, top - 2), std::ldexp(1.0, -top - 10)}) {
      EXPECT_NEAR(norm(3 * scale, -4 * scale) / scale, 5, 20 * eps) << "scale " << scale;
    }
    EXPECT_NEAR(norm(1e-30, -1e30) / 1e30, 1, 4 * eps);
    EXPECT_EQ(norm(-5, 0), 5);
    EXPECT_EQ(norm(0, 0), 0);
    EXPECT_EQ(norm(1, -infinity), infinity);
    EXPECT_TRUE(std::isnan(norm(not_a_number, 1)));
    EXPECT_TRUE(std::isnan(norm(0, not_a_number)));
  }
}

}  // namespace
}  // namespace support
