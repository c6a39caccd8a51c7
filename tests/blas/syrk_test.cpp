#include "support/covers.hpp"
#include "support/matrix_products.hpp"

namespace support {
namespace {

using routine::her2k;
using routine::herk;
using routine::syr2k;
using routine::syrk;

constexpr unsigned flipped = as::transposed | as::conjugated;

template <int N, int K>
using update = size<N, N, K>;

SMALTI_EXECUTOR_SUITE(RankUpdate);

TEST_P(RankUpdate, RunTimeSizes) {
  const std::vector<subject> blocks{
      in_kernel<syrk, float, sm::block<>, any_size, as::transposed, as::padded>(),
      in_kernel<her2k, complex_double, sm::block<>, any_size, as::padded, flipped, as::upper>()};
  const std::vector<subject> all =
      blocks +
      std::vector<subject>{in_kernel<syr2k, complex_float, sm::thread, any_size>(),
                           in_kernel<herk, complex_float, sm::lanes<4>, any_size, flipped, as::conjugated>(),
                           in_kernel<syr2k, double, sm::warp, any_size, as::row_major, as::packed, as::upper>()};
  check(where(), all, run_time_sizes);
  check_at_random(where(), all, 20, 3);
  check_block_shapes(where(), blocks, {13, 13, 3});
  check_mismatches(where(), all);
  for (const subject& tested : blocks) verify(where(), tested, {131, 131, 2}, {}, 1);
}

// All but the last two fit one piece, in which the members leave out the other triangle's sums.
TEST_P(RankUpdate, StaticSizes) {
  check(where(), {in_kernel<syrk, float, sm::thread, update<3, 5>>(),
                  in_kernel<herk, complex_double, sm::lanes<8>, update<7, 2>, as::packed, as::upper>(),
                  in_kernel<syr2k, double, sm::warp, update<18, 3>, as::transposed, as::padded, as::row_major>(),
                  in_kernel<her2k, complex_float, sm::block<96>, update<19, 4>>(),
                  in_kernel<syrk, complex_float, sm::block<33>, update<1, 1>>(),
                  in_kernel<syr2k, float, sm::block<64>, update<34, 2>>(),
                  in_kernel<her2k, float, sm::lanes<16>, update<5, 0>>(),
                  in_kernel<syr2k, float, sm::lanes<2>, update<24, 3>, as::packed, as::row_major, as::upper>(),
                  in_kernel<syrk, double, sm::block<>, update<12, 7>>()});
}

TEST_P(RankUpdate, Tiles) {
  check(where(),
        {in_kernel<syrk, float, sm::warp, update<13, 5>, as::tile, as::tile>(),
         in_kernel<herk, complex_float, sm::lanes<8>, update<6, 3>, as::tile | flipped, as::upper>(),
         in_kernel<syr2k, double, sm::block<64>, update<17, 2>, as::packed, as::tile, as::tile | as::upper>(),
         in_kernel<her2k, complex_double, sm::lanes<2>, update<3, 4>, as::tile, as::packed, as::tile | flipped>()});
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(RankUpdate, EveryScope) {
  check(where(), cover<syrk>::fixed() + cover<syr2k>::extreme());
  check(where(), complex_cover<her2k>::run_time(), run_time_sizes);
}
#endif

}  // namespace
}  // namespace support
