#include "support/covers.hpp"

namespace support {
namespace {

using routine::potrs;
using padded = cover<potrs, as::padded, as::padded>;

SMALTI_EXECUTOR_SUITE(Potrs);

TEST_P(Potrs, StaticSizes) { check(where(), cover<potrs>::fixed() + cover<potrs>::extreme()); }

TEST_P(Potrs, RunTimeSizes) {
  check(where(), padded::run_time(), run_time_sizes);
  check_at_random(where(), padded::run_time(), 20, 3);
  check_block_shapes(where(), padded::run_time(), {13, 2});
  check_mismatches(where(), padded::run_time());
}

TEST_P(Potrs, TrianglesAndLayouts) {
  check(where(), {in_kernel<potrs, float, sm::warp, size<5, 6>, as::upper, as::transposed>(),
                  in_kernel<potrs, double, sm::lanes<4>, size<6>, as::upper | as::row_major, as::run_time>()});
}

}  // namespace
}  // namespace support
