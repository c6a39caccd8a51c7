#include "support/covers.hpp"

namespace support {
namespace {

using routine::gemm;
using padded = cover<gemm, as::padded, as::padded, as::padded>;

dense multiply(const executor& where, const subject& tested, double alpha, double beta, const problem& given) {
  setting how;
  how.alpha = alpha;
  how.beta = beta;
  return execute_one(where, tested, given, how).operands[2];
}

SMALTI_EXECUTOR_SUITE(Gemm);

TEST_P(Gemm, StaticSizes) { check(where(), cover<gemm>::fixed() + cover<gemm>::extreme()); }

TEST_P(Gemm, RunTimeSizes) {
  check(where(), padded::run_time(), run_time_sizes);
  check_at_random(where(), padded::run_time(), 20, 3);
  check_block_shapes(where(), padded::run_time(), {19, 13, 7});
  check_mismatches(where(), padded::run_time());
}

TEST_P(Gemm, LayoutsAndMixedOperands) {
  const std::vector<subject> mixed{
      in_kernel<gemm, double, sm::lanes<8>, size<6, 7, 5>, as::packed, as::run_time, as::run_time | as::row_major>(),
      in_kernel<gemm, float, sm::warp, size<14, 7, 9>, as::transposed, as::padded>(),
      in_kernel<gemm, double, sm::warp, size<16, 16, 16>, as::padded, as::transposed, as::row_major | as::padded>(),
      in_kernel<gemm, float, sm::block<64>, size<20, 24, 3>, as::transposed, as::transposed, as::transposed>(),
      in_kernel<gemm, float, unsynced<sm::block<>>, size<9, 8, 7>, as::transposed | as::run_time, as::row_major>()};
  check(where(), mixed);
  check_mismatches(where(), {mixed[0]});
}

TEST_P(Gemm, SameBitsAnywhereInABatch) { check_repeatable(where(), padded::run_time(), {3, 2, 5}); }

TEST_P(Gemm, ZeroBetaOverwritesNanInEdgeTiles) {
  for (const subject& tested : padded::run_time() + cover<gemm>::exactly<float, size<33, 33, 5>>()) {
    const problem given{filled(33, 5, 1), filled(5, 33, 1), filled(33, 33, not_a_number)};
    EXPECT_EQ(multiply(where(), tested, 1, 0, given), filled(33, 33, 5)) << name_of(tested);
  }
}

TEST_P(Gemm, EmptyOrUnreadProductOnlyScalesC) {
  for (const subject& tested : padded::run_time() + cover<gemm>::exactly<double, size<3, 3, 0>>()) {
    const problem given{filled(3, 0, 0), filled(0, 3, 0), filled(3, 3, 4)};
    EXPECT_EQ(multiply(where(), tested, 1, 0.5, given), filled(3, 3, 2)) << name_of(tested);
  }
  for (const subject& tested : padded::run_time()) {
    const problem given{filled(3, 2, not_a_number), filled(2, 3, 1), filled(3, 3, 4)};
    EXPECT_EQ(multiply(where(), tested, 0, 0.5, given), filled(3, 3, 2)) << name_of(tested);
  }
}

// 2049 needs 12 bits, and TF32 has 11.
TEST_P(Gemm, FloatKeepsItsPrecision) {
  const std::vector<subject> fixed{in_kernel<gemm, float, sm::block<256>, size<128, 8, 128>>()};
  for (const subject& tested : only(precision::f32, padded::run_time()) + fixed) {
    const problem given{identity(128), filled(128, 8, 2049), filled(128, 8, 0)};
    EXPECT_EQ(multiply(where(), tested, 1, 0, given), filled(128, 8, 2049)) << name_of(tested);
  }
}

}  // namespace
}  // namespace support
