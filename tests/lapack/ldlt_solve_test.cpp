#include <climits>

#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/ldlt_routines.hpp"

namespace support {
namespace {

using routine::inertia;
using routine::ldlt_solve;
using routine::unpivoted_inertia;
using routine::unpivoted_ldlt_solve;

SMALTI_EXECUTOR_SUITE(LdltSolve);

TEST_P(LdltSolve, RunTimeSizes) {
  const std::vector<subject> all{
      in_kernel<ldlt_solve, float, sm::thread, any_size>(),
      in_kernel<ldlt_solve, double, sm::lanes<4>, any_size, as::upper, as::raw, as::row_major>(),
      in_kernel<ldlt_solve, float, sm::warp, any_size, as::padded, as::padded, as::padded>(),
      in_kernel<ldlt_solve, double, sm::block<>, any_size>(),
      in_kernel<unpivoted_ldlt_solve, double, sm::lanes<8>, any_size, as::upper>(),
      in_kernel<unpivoted_ldlt_solve, float, sm::block<>, any_size>()};
  check(where(), all, {{0, 2}, {3, 0}, {1, 1}, {2, 5}, {9, 1}, {7, 2}});
  check_at_random(where(), all, 30, 2);
  check_block_shapes(where(), all, {6, 2});
  check_mismatches(where(), all);
}

TEST_P(LdltSolve, StaticSizes) {
  check(where(), cover<ldlt_solve>::fixed() + cover<ldlt_solve>::extreme() + cover<unpivoted_ldlt_solve>::fixed());
  check(where(), {in_kernel<unpivoted_ldlt_solve, float, sm::warp, size<11, 3>, as::tile, as::tile>(),
                  in_kernel<unpivoted_ldlt_solve, double, sm::lanes<8>, size<6, 1>, as::tile | as::upper>(),
                  in_kernel<ldlt_solve, float, sm::lanes<8>, size<10, 1>, as::packed, as::raw, as::run_time>()});
}

TEST_P(LdltSolve, Batched) {
  check(
      where(),
      {from_host<ldlt_solve, float, size<4, 1>, as::packed, as::raw>(),
       from_host<ldlt_solve, double, size<14, 3>, as::upper>(), from_host<ldlt_solve, float, size<26, 2>>(),
       from_host<ldlt_solve, double, any_size, as::pointers>(), from_host<unpivoted_ldlt_solve, float, size<12, 1>>()},
      {{5, 1}, {19, 2}});
  verify(where(), from_host<ldlt_solve, float, size<128, 1>>(), {}, {}, 2);
}

TEST_P(LdltSolve, RefusesPivotsThatNoFactorisationWrites) {
  const dense factors = by_rows({{0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 1, 0}});
  const dense b = column({1, 2, 3, 4});
  for (const subject& tested : {from_host<ldlt_solve, float, size<4, 1>, as::packed, as::raw>(),
                                in_kernel<ldlt_solve, double, sm::block<>, any_size>()}) {
    for (const dense& pivots :
         {column({-2, -2, 3, -4}), column({-2, -3, -4, -4}), column({-4, -4, -4, 4}), column({-1, -1, -4, -4}),
          column({1, 1, 3, 4}), column({0, 0, 0, 0}), column({INT_MIN, INT_MIN, 3, 4}), column({1, 2, 3, INT_MAX})}) {
      const outcome found = execute_one(where(), tested, {factors, pivots, b});
      EXPECT_EQ(found.result, -2) << pivots;
      EXPECT_EQ(found.operands[2], b);
    }
    // Two blocks with one pivot: A exchanges 1 with 4, and 2 with 3.
    EXPECT_EQ(execute_one(where(), tested, {factors, column({-4, -4, -4, -4}), b}).operands[2], column({4, 3, 2, 1}));
  }
}

SMALTI_EXECUTOR_SUITE(Inertia);

TEST_P(Inertia, CountsTheSignsOfTheEigenvalues) {
  check(where(),
        {in_kernel<inertia, float, sm::thread, size<5>>(),
         in_kernel<inertia, double, sm::lanes<4>, any_size, as::upper>(),
         in_kernel<inertia, float, sm::block<>, any_size>(), in_kernel<unpivoted_inertia, double, sm::warp, any_size>(),
         from_host<inertia, double, any_size, as::packed, as::raw>(), from_host<unpivoted_inertia, float, size<6>>()},
        {{0}, {1}, {2}, {37}});
}

TEST_P(Inertia, AnyBlockShape) {
  check_block_shapes(where(), {in_kernel<inertia, float, sm::block<>, any_size>()}, {37});
}

TEST_P(Inertia, CountsExactZerosAndRefusesBadPivots) {
  const subject tested = in_kernel<inertia, float, sm::block<>, any_size>();
  const ldlt_factors found = ldlt_of(by_rows({{0, 2, 0, 0}, {2, 0, 0, 0}, {0, 0, -1, 1}, {0, 0, 1, -1}}));
  EXPECT_EQ(execute_one(where(), tested, {found.packed, found.pivots}).results, column({1, 2, 1, 0}));
  EXPECT_EQ(execute_one(where(), tested, {found.packed, column({1, 2, 3, -4})}).results, column({0, 0, 0, -2}));
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(LdltSolve, EveryKindOfPlan) {
  check(where(), {from_host<ldlt_solve, float, size<8, 1>>(), from_host<ldlt_solve, float, size<16, 1>>(),
                  from_host<ldlt_solve, float, size<37, 1>>(), from_host<ldlt_solve, double, size<48, 1>>(),
                  from_host<unpivoted_ldlt_solve, double, size<37, 1>>()});
}
#endif

}  // namespace
}  // namespace support
