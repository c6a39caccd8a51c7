#include "support/covers.hpp"

namespace support {
namespace {

using routine::gemv;
using strided = cover<gemv, as::padded, as::padded, as::padded>;

SMALTI_EXECUTOR_SUITE(Gemv);

TEST_P(Gemv, StaticSizes) { check(where(), cover<gemv>::fixed() + cover<gemv>::extreme()); }

TEST_P(Gemv, RunTimeSizes) {
  check(where(), strided::run_time(), run_time_sizes);
  check(where(), strided::run_time(), {{4, 1, 0}});
  check_at_random(where(), strided::run_time(), 40, 3);
  check_block_shapes(where(), strided::run_time(), {19, 1, 35});
  check_mismatches(where(), strided::run_time());
}

TEST_P(Gemv, LayoutsAndMixedOperands) {
  const std::vector<subject> mixed{
      in_kernel<gemv, double, sm::lanes<4>, size<5, 1, 9>, as::row_major, as::run_time, as::run_time>(),
      in_kernel<gemv, float, sm::warp, size<14, 1, 7>, as::transposed | as::padded, as::padded, as::padded>(),
      in_kernel<gemv, float, sm::block<>, size<7, 1, 40>, as::transposed | as::run_time>()};
  check(where(), mixed);
  check_mismatches(where(), {mixed[0]});
}

}  // namespace
}  // namespace support
