#include <smalti/arch/barrier.hpp>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchBarrier);

constexpr int rounds = 37;

/// Each round moves every value one place round the block.
struct rotate_block {
  SMALTI_HOST_DEVICE int operator()(int value) const {
    const int threads = sm::block_shape().x;
    const int rank = arch::thread_rank();
    const auto ring = sm::vector(sm::shared_memory<int>(), threads);
    for (int round = 0; round < rounds; ++round) {
      ring[rank] = value;
      arch::block_barrier();
      value = ring[(rank + 1) % threads];
      arch::block_barrier();
    }
    return value;
  }
};

TEST_P(ArchBarrier, ABlockBarrierOrdersTheWholeBlock) {
  for (const int threads : {1, 31, 33, 96, 1024}) {
    const auto origin = [=](int number) { return number - number % threads + (number + rounds) % threads; };
    EXPECT_EQ(per_thread::results<int>(where(), {2, threads, sizeof(int) * threads}, rotate_block{}),
              per_thread::expected<int>(2 * threads, origin));
  }
}

/// The same in groups of lanes, where group g takes g + 1 rounds, so that the groups diverge.
struct rotate_groups {
  int width;

  SMALTI_HOST_DEVICE int operator()(int number) const {
    const int place = number % width;
    const unsigned mask = arch::lane_mask(arch::lane() - place, width);
    const auto ring = sm::vector(sm::shared_memory<int>() + number - place, width);
    int value = number;
    for (int round = 0; round <= number / width; ++round) {
      ring[place] = value;
      arch::warp_barrier(mask);
      value = ring[(place + 1) % width];
      arch::warp_barrier(mask);
    }
    return value;
  }
};

TEST_P(ArchBarrier, AWarpBarrierOrdersTheLanesOfItsMask) {
  for (const int width : {1, 2, 4, 8, 16, 32}) {
    const auto origin = [=](int number) { return number - number % width + (number + number / width + 1) % width; };
    EXPECT_EQ(per_thread::results<int>(where(), {1, 96, sizeof(int) * 96}, rotate_groups{width}),
              per_thread::expected<int>(96, origin));
  }
}

}  // namespace
