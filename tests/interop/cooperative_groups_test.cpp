#include <gtest/gtest.h>

#ifdef __CUDACC__

#include <type_traits>
#include <vector>

#include <smalti/cooperative_groups.hpp>

#include "support/fixture.hpp"

namespace {

namespace cg = cooperative_groups;

/// Whether the scope numbers its members as the group does, and reduces over the same threads.
template <class Expected, class Group>
__device__ bool agrees(const Group& group) {
  const auto scope = sm::scope_of(group);
  static_assert(std::is_same_v<decltype(scope), const Expected>);
  const int rank = static_cast<int>(group.thread_rank());
  const int size = static_cast<int>(group.size());
  const int in_block = static_cast<int>(cg::this_thread_block().thread_rank());
  const int sum = sm::reduce(scope, in_block);
  return scope.rank() == rank && scope.size() == size && sum == (in_block - rank) * size + size * (size - 1) / 2;
}

struct compare_groups {
  int* agreements;

  __device__ void operator()() const {
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    int count = agrees<sm::block<>>(block);
    count += agrees<sm::warp>(warp);
    count += agrees<sm::lanes<16>>(cg::tiled_partition<16>(block));
    count += agrees<sm::lanes<8>>(cg::tiled_partition<8>(warp));
    count += agrees<sm::lanes<4>>(cg::tiled_partition<4>(block));
    count += agrees<sm::lanes<2>>(cg::tiled_partition<2>(block));
    count += agrees<sm::thread>(cg::tiled_partition<1>(block));
    agreements[block.thread_rank()] = count;
  }
};

SMALTI_GPU_SUITE(CooperativeGroups);

TEST_P(CooperativeGroups, ScopesHaveTheSameMembers) {
  for (const sm::dims shape : {sm::dims(96), sm::dims(12, 4, 2)}) {
    const support::buffer<int> agreements(where(), 96);
    ASSERT_TRUE(support::succeeded(sm::launch(sm::device{}, {1, shape}, compare_groups{agreements.data()})));
    EXPECT_EQ(agreements.read(), std::vector<int>(96, 7));
  }
}

}  // namespace

#else

TEST(CooperativeGroups, NeedsNvcc) { GTEST_SKIP() << "This file was not compiled as CUDA."; }

#endif
