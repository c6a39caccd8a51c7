#include "support/covers.hpp"

namespace support {
namespace {

using vectors = cover<routine::trsv, as::upper | as::padded, as::padded>;
using matrices = cover<routine::trsm, as::lower | as::padded, as::padded>;

std::vector<subject> run_time() { return vectors::run_time() + matrices::run_time(); }

SMALTI_EXECUTOR_SUITE(Triangular);

TEST_P(Triangular, StaticSizes) {
  check(where(),
        cover<routine::trsv, as::lower>::fixed() + cover<routine::trsm, as::upper>::fixed() + matrices::extreme());
}

TEST_P(Triangular, RunTimeSizes) {
  check(where(), run_time(), run_time_sizes);
  check_at_random(where(), run_time(), 20, 3);
  check_block_shapes(where(), run_time(), {13, 4});
  check_mismatches(where(), run_time());
}

TEST_P(Triangular, MixedOperands) {
  const std::vector<subject> mixed{
      in_kernel<routine::trsm, float, sm::warp, size<5, 40>, as::lower, as::run_time>(),
      in_kernel<routine::trsv, double, sm::lanes<4>, size<6>, as::upper | as::unit | as::row_major, as::run_time>()};
  check(where(), mixed);
  check_mismatches(where(), mixed);
}

}  // namespace
}  // namespace support
