// Divergent barriers, wrong masks and deadlocks.
#include "sim/planted.hpp"

namespace planted {
namespace {

const sm::block<> block;
const sm::warp warp;

TEST(DivergentBarrier, SomeThreadsExit) {
  expect_fault({"divergent barrier in block", "thread 40 has exited"}, {1, 70}, [](bool faulty) {
    if (!faulty || rank() != 40) BLAMED(block.sync());
  });
}

TEST(DivergentBarrier, ThreadsWaitAtDifferentLines) {
  expect_fault({"divergent barrier"}, {1, 64}, [](bool faulty) {
    if (faulty && rank() >= 32) BLAMED(block.sync());
    if (!faulty || rank() < 32) BLAMED(block.sync());
  });
}

TEST(DivergentBarrier, LoopsOfUnequalLength) {
  expect_fault({"divergent barrier in block (1, 2, 0)"}, {{2, 3}, 33}, [](bool faulty) {
    const bool uneven = faulty && sm::block_index().x == 1 && sm::block_index().y == 2;
    for (int i = uneven ? rank() : 0; i < 40; i += 33) BLAMED(block.sync());
  });
}

TEST(DivergentBarrier, ACollectiveNamesItsCaller) {
  expect_fault({"divergent barrier"}, {1, 64}, [](bool faulty) {
    if (!faulty || rank() < 32) BLAMED(sm::reduce(block, 1));
  });
}

struct half_barrier {
  static constexpr int line = __LINE__ + 2;
  SMALTI_HOST_DEVICE void operator()() const {
    if (sm::thread_index().x == 0) sm::block<>{}.sync();
  }
};

TEST(DivergentBarrier, TheWholeSentenceForAKernelThatCouldRunOnAGpu) {
  EXPECT_EQ(sm::launch(sm::simulator{}, {1, 2}, half_barrier{}).message(),
            "launch: divergent barrier in block 0: thread 0 is in a block barrier at " __FILE__ ":" +
                std::to_string(half_barrier::line) +
                ", but thread 1 has exited without coming. Every member of a scope must make each of its calls.");
}

TEST(WrongBlockSize, AScopeNamesMoreThreadsThanTheLaunchHas) {
  expect_fault({"wrong block size", "sm::block<128>", "has 64 threads"}, {1, {8, 8}}, [](bool faulty) {
    if (faulty) sm::reduce(sm::block<128>{}, 1);
    sm::reduce(sm::block<64>{}, 1);
  });
}

TEST(WrongMask, LeavesOutTheCaller) {
  expect_fault({"wrong mask", "thread 37 ", "mask 0xffffffdf", "its own lane 5"}, {1, 64},
               [](bool faulty) { BLAMED(arch::warp_barrier(faulty && rank() == 37 ? ~(1U << 5) : arch::full_mask)); });
}

TEST(WrongMask, LeavesOutTheSource) {
  expect_fault({"wrong mask", "its source, lane 20"}, {1, 32}, [](bool faulty) {
    if (rank() < 16) BLAMED(arch::shuffle(0xffffU, 1.0, faulty ? 20 : 2));
  });
}

TEST(WrongMask, NamesLanesThatARaggedWarpLacks) {
  expect_fault({"wrong mask", "has no lane 8", "must hold whole scopes"}, {1, 40},
               [](bool faulty) { BLAMED(arch::ballot(faulty || rank() < 32 ? arch::full_mask : 0xffU, true)); });
}

TEST(WrongMask, NamesLanesThatExit) {
  expect_fault({"wrong mask", "thread 16 has exited", "Every member"}, {1, 32}, [](bool faulty) {
    if (rank() < 16) BLAMED(faulty ? sm::reduce(warp, 1) : sm::reduce(sm::lanes<16>{}, 1));
  });
}

TEST(WrongMask, LanesDisagreeOnTheMask) {
  expect_fault({"wrong mask", "0x0000000f", "0x00000003"}, {1, 4}, [](bool faulty) {
    if (faulty && rank() == 0) BLAMED(sm::lanes<2>{}.sync());
    if (!faulty || rank() != 0) BLAMED(sm::lanes<4>{}.sync());
  });
}

TEST(WrongMask, LanesDisagreeOnTheOperation) {
  expect_fault({"wrong mask", "a vote", "a shuffle"}, {1, 32}, [](bool faulty) {
    if (faulty && rank() == 9) BLAMED(arch::ballot(arch::full_mask, true));
    if (!faulty || rank() != 9) BLAMED(sm::broadcast(warp, 1, 0));
  });
}

TEST(WrongMask, IsReportedBeforeTheBlockBarrierThatItHoldsUp) {
  expect_fault({"wrong mask", "thread 63 has exited"}, {1, 64}, [](bool faulty) {
    if (faulty && rank() == 63) return;
    BLAMED(warp.sync());
    block.sync();
  });
}

TEST(Deadlock, AWarpBarrierAgainstABlockBarrier) {
  expect_fault({"deadlock", "waits for thread 7,"}, {1, 64}, [](bool faulty) {
    if (!faulty || rank() != 7) BLAMED(warp.sync());
    BLAMED(block.sync());
  });
}

TEST(Deadlock, ACycleOfThreeLanes) {
  expect_fault({"deadlock"}, {1, 3}, [](bool faulty) {
    const unsigned own = 1U << rank();
    unsigned masks[] = {own | 1U << (rank() + 1) % 3, own | 1U << (rank() + 2) % 3};
    if (!faulty && masks[1] < masks[0]) std::swap(masks[0], masks[1]);
    for (const unsigned mask : masks) BLAMED(arch::warp_barrier(mask));
  });
}

TEST(Meetings, GroupsMayDivergeAndJoinAgain) {
  expect_clean({2, 64}, [] {
    const int group = rank() / 4;
    for (int round = 0; round < group; ++round) EXPECT_EQ(sm::reduce(sm::lanes<4>{}, rank()), 16 * group + 6);
    EXPECT_EQ(sm::reduce(warp, 1), 32);
  });
}

TEST(Meetings, LanesMayMeetFromDifferentLines) {
  expect_clean({1, 32}, [] {
    if (rank() % 2 == 0) warp.sync();
    if (rank() % 2 == 1) warp.sync();
  });
}

}  // namespace
}  // namespace planted
