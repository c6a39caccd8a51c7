#include "support/covers.hpp"

namespace support {
namespace {

using routine::getrs;
using padded = cover<getrs, as::padded, as::packed, as::padded>;
using packed = cover<getrs, as::packed, as::raw>;

SMALTI_EXECUTOR_SUITE(Getrs);

TEST_P(Getrs, StaticSizes) { check(where(), packed::fixed() + packed::extreme()); }

TEST_P(Getrs, RunTimeSizes) {
  check(where(), padded::run_time(), run_time_sizes);
  check_at_random(where(), padded::run_time(), 20, 3);
  check_block_shapes(where(), padded::run_time(), {13, 2});
  check_mismatches(where(), padded::run_time());
}

TEST_P(Getrs, TransposedSystem) {
  constexpr unsigned flip = as::transposed;
  check(where(),
        {in_kernel<getrs, double, sm::thread, size<4>, flip, flip>(),
         in_kernel<getrs, float, sm::lanes<8>, size<5, 3>, flip | as::padded, flip, as::row_major>(),
         in_kernel<getrs, float, sm::block<128>, size<34, 2>, flip, flip>(),
         in_kernel<getrs, float, sm::warp, any_length, flip | as::row_major, flip | as::padded, as::padded>(),
         in_kernel<getrs, double, sm::block<>, any_size, flip, flip>()},
        {{13, 3}});
}

TEST_P(Getrs, RefusesPivotsOutOfRange) {
  for (const subject& tested : packed::fixed() + padded::run_time()) {
    const extents size = resolved(tested, {8, 2});
    std::vector<problem> batch;
    for (const int bad : {0, -1, size.m + 1, 1 << 30}) {
      batch.push_back(
          {identity(size.m), filled(size.m, 1, size.m), leading(identity(size.m + size.n), size.m, size.n)});
      batch.back()[1](bad == 0 ? 0 : size.m - 1) = bad;
    }
    const std::vector<outcome> found = execute(where(), tested, batch);
    for (std::size_t item = 0; item < batch.size(); ++item) {
      EXPECT_EQ(found[item].result, -2) << name_of(tested) << ", item " << item;
      EXPECT_EQ(found[item].operands, batch[item]) << name_of(tested) << ", item " << item;
    }
  }
}

TEST_P(Getrs, TakesTheFactorsOfANanMatrix) {
  const subject factor = in_kernel<routine::getrf, float, sm::warp, size<8, 8>>();
  const problem factors = execute_one(where(), factor, {filled(8, 8, not_a_number), filled(8, 1, 0)}).operands;
  for (const subject& tested : padded::run_time() + std::vector{in_kernel<getrs, float, sm::lanes<4>, size<8>>()}) {
    const outcome found = execute_one(where(), tested, {factors[0], factors[1], filled(8, 1, 1)});
    EXPECT_EQ(found.result, 0) << name_of(tested);
    EXPECT_EQ(found.operands[2], filled(8, 1, not_a_number)) << name_of(tested);
  }
}

}  // namespace
}  // namespace support
