#include "support/covers.hpp"
#include "support/robots.hpp"

namespace support {
namespace {

using routine::gesv;
using padded = cover<gesv, as::padded, as::packed, as::padded>;
using packed = cover<gesv, as::packed, as::raw>;

outcome invert(const executor& where, const subject& tested, const dense& A) {
  return execute_one(where, tested, {A, filled(A.rows, 1, 0), identity(A.rows)});
}

SMALTI_EXECUTOR_SUITE(Gesv);

TEST_P(Gesv, StaticSizes) {
  check(where(), packed::fixed() + packed::extreme());
  check_block_shapes(where(), packed::fixed(), {});
}

TEST_P(Gesv, RunTimeSizes) {
  check(where(), padded::run_time(), run_time_sizes);
  check_at_random(where(), padded::run_time(), 20, 3);
  check_block_shapes(where(), padded::run_time(), {13, 2});
  check_mismatches(where(), padded::run_time());
}

TEST_P(Gesv, LayoutsAndMixedOperands) {
  const std::vector<subject> mixed{
      in_kernel<gesv, float, sm::warp, size<6, 35>, as::packed, as::run_time, as::run_time>(),
      in_kernel<gesv, double, sm::lanes<4>, size<3, 2>, as::row_major | as::padded, as::padded, as::row_major>(),
      in_kernel<gesv, float, unsynced<sm::block<64>>, size<5>, as::transposed | as::run_time, as::raw, as::padded>()};
  check(where(), mixed);
  check_mismatches(where(), mixed);
}

TEST_P(Gesv, InversesThatNeedPivoting) {
  const dense exchange = by_rows({{0, 1}, {1, 0}});
  for (const subject& tested : padded::run_time() + packed::exactly<float, size<2, 2>>()) {
    SCOPED_TRACE(name_of(tested));
    EXPECT_EQ(invert(where(), tested, exchange).operands[2], exchange);
    const dense inverse = invert(where(), tested, by_rows({{1e-8, 1}, {1, 1}})).operands[2];
    EXPECT_LT(distance(inverse, by_rows({{-1, 1}, {1, -1e-8}})), 3e-7);
    EXPECT_NEAR(inverse(1, 1), -1e-8, 3e-15);
  }
}

TEST_P(Gesv, SingularMatrixLeavesBAlone) {
  for (const subject& tested : padded::run_time() + packed::exactly<double, size<3, 3>>()) {
    const outcome found = invert(where(), tested, by_rows({{1, 0, 0}, {0, 1, 0}, {0, 0, 0}}));
    EXPECT_EQ(found.result, 3) << name_of(tested);
    EXPECT_EQ(found.operands[2], identity(3)) << name_of(tested);
  }
}

TEST_P(Gesv, SameBitsAnywhereInABatch) { check_repeatable(where(), packed::exactly<float, size<2, 2>>()); }

TEST_P(Gesv, Robots) {
  for (const subject& tested : padded::run_time()) check_robot(where(), tested, 7);
}

}  // namespace
}  // namespace support
