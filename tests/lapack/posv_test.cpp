#include "support/covers.hpp"
#include "support/robots.hpp"

namespace support {
namespace {

using routine::posv;
using padded = cover<posv, as::padded, as::padded>;

SMALTI_EXECUTOR_SUITE(Posv);

TEST_P(Posv, StaticSizes) {
  check(where(), cover<posv>::fixed() + cover<posv>::extreme());
  check_block_shapes(where(), cover<posv>::fixed(), {});
}

TEST_P(Posv, RunTimeSizes) {
  check(where(), padded::run_time(), run_time_sizes);
  check_at_random(where(), padded::run_time(), 20, 3);
  check_block_shapes(where(), padded::run_time(), {13, 2});
  check_mismatches(where(), padded::run_time());
}

TEST_P(Posv, LayoutsAndMixedOperands) {
  const std::vector<subject> mixed{
      in_kernel<posv, float, sm::warp, size<6, 35>, as::packed, as::run_time>(),
      in_kernel<posv, double, sm::lanes<4>, size<3, 2>, as::upper | as::padded, as::row_major>(),
      in_kernel<posv, float, unsynced<sm::block<64>>, size<13>, as::row_major, as::padded>(),
      in_kernel<posv, double, sm::block<96>, size<5>, as::upper | as::run_time>()};
  check(where(), mixed);
  check_mismatches(where(), mixed);
}

TEST_P(Posv, SameBitsAnywhereInABatch) {
  check_repeatable(where(), cover<posv>::exactly<float, size<3>>() + padded::run_time(), {3});
}

TEST_P(Posv, Robots) {
  for (const subject& tested : padded::run_time()) check_robot(where(), tested, 18);
  for (const subject& tested : cover<posv>::fixed()) {
    if (tested.size.m == 18) check_robot(where(), tested, 18);
  }
}

}  // namespace
}  // namespace support
