#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/ldlt_routines.hpp"

namespace support {
namespace {

using routine::ldlt;
using routine::unpivoted_ldlt;

SMALTI_EXECUTOR_SUITE(Ldlt);

TEST_P(Ldlt, RunTimeSizes) {
  const auto all = cover<ldlt>::run_time() +
                   std::vector{in_kernel<ldlt, float, sm::warp, any_size, as::upper | as::padded, as::padded>(),
                               in_kernel<unpivoted_ldlt, float, sm::lanes<4>, any_size, as::upper>(),
                               in_kernel<unpivoted_ldlt, double, sm::block<>, any_size, as::padded>()};
  check(where(), all, {{0}, {1}, {2}, {9}});
  check_at_random(where(), all, 36, 2);
  check_mismatches(where(), all);
}

TEST_P(Ldlt, StaticSizes) {
  check(where(), cover<ldlt>::fixed() + cover<ldlt>::extreme() + cover<unpivoted_ldlt>::fixed());
  check(where(), {in_kernel<ldlt, float, sm::thread, size<7>, as::upper, as::raw>(),
                  in_kernel<ldlt, double, sm::lanes<8>, size<18>, as::upper | as::padded>(),
                  in_kernel<unpivoted_ldlt, float, sm::warp, size<11>, as::tile>()});
}

TEST_P(Ldlt, AnyBlockShape) {
  check_block_shapes(where(),
                     {in_kernel<ldlt, double, sm::block<>, any_size>(),
                      in_kernel<unpivoted_ldlt, double, sm::block<>, any_size, as::padded>()},
                     {7});
}

TEST_P(Ldlt, Batched) {
  check(where(),
        {from_host<ldlt, float, size<4>, as::packed, as::raw>(), from_host<ldlt, double, size<14>, as::upper>(),
         from_host<ldlt, float, size<24>, as::pointers>(), from_host<ldlt, double, size<6>, as::interleaved>(),
         from_host<ldlt, float, any_size>(), from_host<unpivoted_ldlt, float, size<12>>(),
         from_host<unpivoted_ldlt, double, any_size, as::upper>()},
        {{5}, {19}});
}

TEST_P(Ldlt, BitsDoNotDependOnNeighbours) {
  check_repeatable(where(), {from_host<ldlt, double, size<14>, as::upper>()});
}

// The first needs more shared memory than a block gets unasked, and the second more than there is.
TEST_P(Ldlt, Large) {
  verify(where(), from_host<ldlt, double, size<128>>(), {}, {}, 2);
  verify(where(), from_host<ldlt, float, any_size>(), {250}, {}, 1);
}

TEST_P(Ldlt, ZeroDiagonalMakesATwoByTwoBlock) {
  const dense A = by_rows({{0, 1, 4}, {1, 0, 2}, {4, 2, 0}});
  for (const subject& tested : cover<ldlt>::exactly<float, size<3>>()) {
    const outcome found = execute_one(where(), tested, {A, filled(3, 1, 0)});
    EXPECT_EQ(found.result, 0);
    EXPECT_EQ(found.operands[1], column({-3, -3, 3}));
    EXPECT_EQ(lower_triangle(found.operands[0]), by_rows({{0, 0, 0}, {4, 0, 0}, {0.5, 0.25, -1}}));
  }
  const subject unpivoted = in_kernel<unpivoted_ldlt, float, sm::lanes<4>, any_size, as::upper>();
  EXPECT_EQ(execute_one(where(), unpivoted, {A}).result, 1);
}

// The bound on the diagonal, 0.64e-60, underflows. Were the zero to pass it, D would be singular.
TEST_P(Ldlt, AZeroPivotNeverPassesAnUnderflowedBound) {
  const dense A = rounded(by_rows({{0, 1e-30, 0}, {1e-30, 0, 1}, {0, 1, 1}}), precision::f32);
  for (const subject& tested : cover<ldlt>::exactly<float, size<3>>()) {
    const outcome found = execute_one(where(), tested, {A, filled(3, 1, 0)});
    EXPECT_EQ(found.result, 0);
    EXPECT_EQ(found.operands[1], column({-2, -2, 3}));
  }
}

TEST_P(Ldlt, ZeroAndNanKeepTheirOrder) {
  for (const subject& tested : cover<ldlt>::exactly<float, size<3>>()) {
    for (const double value : {0.0, not_a_number}) {
      const outcome found = execute_one(where(), tested, {filled(3, 3, value), filled(3, 1, 0)});
      EXPECT_EQ(found.result, 1);
      EXPECT_EQ(found.operands[1], column({1, 2, 3}));
    }
  }
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Ldlt, EveryKindOfPlan) {
  check(where(), {from_host<ldlt, float, size<8>>(), from_host<ldlt, float, size<37>>(),
                  from_host<ldlt, double, size<48>>(), from_host<ldlt, float, size<96>>(),
                  from_host<unpivoted_ldlt, double, size<37>>(), from_host<unpivoted_ldlt, float, size<64>>()});
}
#endif

}  // namespace
}  // namespace support
