#include "support/covers.hpp"
#include "support/matrix_products.hpp"

namespace support {
namespace {

using routine::hemm;
using routine::symm;

constexpr unsigned flip = as::transposed;

SMALTI_EXECUTOR_SUITE(Symm);

// With all three operands transposed, A is on the right.
TEST_P(Symm, RunTimeSizes) {
  const std::vector<subject> all{in_kernel<hemm, complex_float, sm::block<>, any_size, as::upper | flip, flip, flip>(),
                                 in_kernel<symm, complex_double, sm::lanes<4>, any_size, as::padded>(),
                                 in_kernel<symm, float, sm::warp, any_size, as::upper, as::padded, as::row_major>()};
  check(where(), all, run_time_sizes);
  check_at_random(where(), all, 20, 3);
  check_block_shapes(where(), {all[0]}, {11, 5});
  check_mismatches(where(), all);
  verify(where(), all[0], {129, 2}, {}, 1);
}

TEST_P(Symm, StaticSizes) {
  check(where(), {in_kernel<hemm, complex_double, sm::thread, size<3, 2>, as::conjugated>(),
                  in_kernel<hemm, double, sm::lanes<8>, size<1, 1>>(),
                  in_kernel<symm, float, sm::block<96>, size<20, 7>, as::row_major>()});
}

TEST_P(Symm, Tiles) {
  check(where(), {in_kernel<symm, float, sm::warp, size<19, 3>, as::tile, as::tile, as::tile>(),
                  in_kernel<hemm, complex_float, sm::lanes<8>, size<5, 3>, as::upper, as::tile>(),
                  in_kernel<hemm, complex_double, sm::block<128>, size<9, 2>, as::tile | as::upper | flip, flip,
                            as::tile | flip>()});
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Symm, EveryScope) { check(where(), complex_cover<hemm>::fixed()); }
#endif

}  // namespace
}  // namespace support
