#include "support/covers.hpp"
#include "support/matrix_products.hpp"

namespace support {
namespace {

using routine::trmm;

constexpr unsigned flip = as::transposed;

SMALTI_EXECUTOR_SUITE(Trmm);

// With both operands transposed, A is on the right.
TEST_P(Trmm, RunTimeSizes) {
  const std::vector<subject> all{
      in_kernel<trmm, float, sm::block<>, any_size, as::lower | as::padded>(),
      in_kernel<trmm, complex_double, sm::lanes<4>, any_size, as::upper | flip | as::conjugated, flip>(),
      in_kernel<trmm, double, sm::warp, any_size, as::upper | as::unit, as::padded>()};
  check(where(), all, run_time_sizes);
  check_at_random(where(), all, 20, 3);
  check_block_shapes(where(), {all[0]}, {7, 3});
  check_mismatches(where(), all);
  verify(where(), all[0], {129, 2}, {}, 1);
}

TEST_P(Trmm, StaticSizesAndTiles) {
  check(where(),
        {in_kernel<trmm, double, sm::thread, size<3, 2>, as::upper>(),
         in_kernel<trmm, complex_float, sm::warp, size<18, 5>, as::lower | as::row_major, flip>(),
         in_kernel<trmm, float, sm::block<96>, size<13, 1>, as::lower | as::unit>(),
         in_kernel<trmm, complex_float, sm::lanes<8>, size<5, 3>, as::tile | as::upper | flip, as::tile | flip>(),
         in_kernel<trmm, float, sm::block<64>, size<10, 9>, as::tile | as::lower, as::tile>()});
}

// The zeros of the other triangle are never multiplied.
TEST_P(Trmm, AnInfinityReachesOnlyTheRowsThatUseIt) {
  setting how;
  how.alpha = 1;
  for (const subject& tested : {in_kernel<trmm, double, sm::thread, size<3, 2>, as::upper>(),
                                in_kernel<trmm, double, sm::warp, any_size, as::upper | as::unit, as::padded>()}) {
    const problem given{upper_triangle(filled(3, 3, 1)), by_rows({{infinity, 1}, {2, 1}, {3, 1}})};
    EXPECT_EQ(execute_one(where(), tested, given, how).operands[1], by_rows({{infinity, 3}, {5, 2}, {3, 1}}));
  }
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Trmm, EveryScope) { check(where(), cover<trmm, as::lower>::fixed() + cover<trmm, as::upper>::extreme()); }
#endif

}  // namespace
}  // namespace support
