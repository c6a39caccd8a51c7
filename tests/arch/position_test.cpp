#include <smalti/arch/position.hpp>

#include <array>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchPosition);

struct position {
  sm::dims thread, block, block_shape, grid_shape;
  int rank, lane;
};

struct find_position {
  SMALTI_HOST_DEVICE position operator()(int /*number*/) const {
    return {sm::thread_index(), sm::block_index(),   sm::block_shape(),
            sm::grid_shape(),   arch::thread_rank(), arch::lane()};
  }
};

std::array<int, 3> parts(sm::dims shape) { return {shape.x, shape.y, shape.z}; }

/// Every index of a shape, with x fastest.
std::vector<std::array<int, 3>> indices(sm::dims shape) {
  std::vector<std::array<int, 3>> all;
  for (int z = 0; z < shape.z; ++z) {
    for (int y = 0; y < shape.y; ++y) {
      for (int x = 0; x < shape.x; ++x) all.push_back({x, y, z});
    }
  }
  return all;
}

TEST_P(ArchPosition, EveryThreadKnowsItsPlace) {
  for (const sm::launch_config& config :
       {sm::launch_config{1, 1}, {2, 1024}, {{2, 3, 4}, {5, 3, 7}}, {{1, 3}, {1, 33}}}) {
    const auto found = per_thread::results<position>(where(), config, find_position{});
    auto next = found.begin();
    for (const auto& block : indices(config.grid)) {
      int rank = 0;
      for (const auto& thread : indices(config.block)) {
        ASSERT_EQ(parts(next->thread), thread);
        ASSERT_EQ(parts(next->block), block);
        ASSERT_EQ(parts(next->block_shape), parts(config.block));
        ASSERT_EQ(parts(next->grid_shape), parts(config.grid));
        ASSERT_EQ(next->rank, rank);
        ASSERT_EQ(next->lane, rank % 32);
        ++next;
        ++rank;
      }
    }
  }
}

/// Fills both memories to their ends, and counts the faults that it then finds in what the other threads wrote.
struct fill_shared_memories {
  int dynamic_words;

  SMALTI_HOST_DEVICE int operator()(int /*number*/) const {
    constexpr int scratch_words = arch::block_scratch_bytes / 4;
    int* const dynamic = sm::shared_memory<int>();
    int* const scratch = static_cast<int*>(arch::block_scratch());
    const int tag = 100000 * sm::block_index().x;
    for (int i = arch::thread_rank(); i < dynamic_words; i += 64) dynamic[i] = tag + i;
    for (int i = arch::thread_rank(); i < scratch_words; i += 64) scratch[i] = -tag - i;
    arch::block_barrier();
    int faults = reinterpret_cast<std::size_t>(dynamic) % 16 + reinterpret_cast<std::size_t>(scratch) % 16;
    for (int i = 63 - arch::thread_rank(); i < dynamic_words; i += 64) faults += dynamic[i] != tag + i;
    for (int i = 63 - arch::thread_rank(); i < scratch_words; i += 64) faults += scratch[i] != -tag - i;
    return faults;
  }
};

TEST_P(ArchPosition, SharedMemoryAndScratchAreAlignedApartAndPerBlock) {
  for (const int words : {1, 1001, 15000}) {  // The last is past CUDA's default limit.
    EXPECT_EQ(per_thread::results<int>(where(), {5, 64, sizeof(int) * words}, fill_shared_memories{words}),
              std::vector<int>(5 * 64, 0));
  }
}

}  // namespace
