// Asynchronous copies that are misused.
#include <array>
#include <cmath>

#include "sim/planted.hpp"

namespace planted {
namespace {

const sm::block<> block;
alignas(16) constexpr std::array<float, 8> source{1, 2, 3, 4, 5, 6, 7, 8};

float* shared() { return sm::shared_memory<float>(); }

void finish_copies() {
  arch::commit_copies();
  arch::wait_for_copies();
}

TEST(MissingWait, ABarrierIsNoWait) {
  expect_fault({"missing wait", "thread 1 reads byte 12", "thread 0 has not waited"}, {2, 2, 16}, [](bool faulty) {
    if (rank() == 0) BLAMED(arch::copy_async<4>(shared(), source.data()));
    if (!faulty) finish_copies();
    block.sync();
    if (rank() == 1) BLAMED(shared_floats(4).load(3));
  });
}

TEST(MissingWait, AWaitCoversOnlyCommittedCopies) {
  expect_fault({"missing wait"}, {1, 1, 4}, [](bool faulty) {
    BLAMED(arch::copy_async<1>(shared(), source.data()));
    if (!faulty) arch::commit_copies();
    arch::wait_for_copies();
    BLAMED(shared_floats(1)[0]);
  });
}

TEST(MissingWait, TheNewestGroupIsStillInFlightOverStaleData) {
  expect_fault({"missing wait"}, {1, 1, 8}, [](bool faulty) {
    shared_floats(2)[1] = 0;
    arch::copy_async<1>(shared(), source.data());
    arch::commit_copies();
    BLAMED(arch::copy_async<1>(shared() + 1, source.data()));
    arch::commit_copies();
    arch::wait_for_copies<1>();
    BLAMED(shared_floats(2).load(faulty ? 1 : 0));
  });
}

TEST(MissingWait, TheSourceChangesBeforeTheWait) {
  float value = 0;
  expect_fault({"missing wait", "changed before the wait"}, {1, 1, 4}, [&](bool faulty) {
    BLAMED(arch::copy_async<1>(shared(), &value));
    if (!faulty) finish_copies();
    sm::vector<1>(&value)[0] += 1;
    finish_copies();
  });
}

TEST(MissingWait, ARawPointerSeesPoisonUntilTheWait) {
  expect_clean({2, 1, 4}, [] {
    arch::copy_async<1>(shared(), source.data());
    arch::commit_copies();
    EXPECT_TRUE(std::isnan(*shared()));
    arch::wait_for_copies();
    EXPECT_EQ(*shared(), 1);
  });
}

TEST(MissingWait, ACopyThatNobodyAwaitsEndsWithItsBlock) {
  expect_clean({3, 1, 4}, [] {
    arch::wait_for_copies();
    EXPECT_TRUE(std::isnan(*shared()));
    arch::copy_async<1>(shared(), source.data());
    arch::commit_copies();
  });
}

TEST(CopyRace, AWaitIsNoBarrier) {
  expect_fault({"shared memory"}, {1, 2, 4}, [](bool faulty) {
    if (rank() == 0) BLAMED(arch::copy_async<1>(shared(), source.data()));
    block.sync();
    finish_copies();
    if (!faulty) block.sync();
    if (rank() == 1) BLAMED(shared_floats(1).load(0));
  });
}

TEST(CopyRace, TheTargetIsStillBeingRead) {
  expect_fault({"shared memory"}, {1, 2, 4}, [](bool faulty) {
    if (rank() == 0) shared_floats(1)[0] = 0;
    block.sync();
    if (rank() == 1) BLAMED(shared_floats(1).load(0));
    if (!faulty) block.sync();
    if (rank() == 0) BLAMED(arch::copy_async<1>(shared(), source.data()));
    block.sync();
    finish_copies();
  });
}

TEST(CopyRace, AnotherThreadWritesTheSource) {
  float value = 0;
  expect_fault({"race", "global memory"}, {1, 2, 4}, [&](bool faulty) {
    if (rank() == 0) BLAMED(arch::copy_async<1>(shared(), &value));
    block.sync();
    finish_copies();
    if (!faulty) block.sync();
    if (rank() == 1) BLAMED(sm::vector<1>(&value).store(0, 0, 1));
  });
}

TEST(WrongCopy, EitherAddressIsMisaligned) {
  expect_fault({"misaligned access", "shared memory"}, {1, 1, 32},
               [](bool faulty) { BLAMED(arch::copy_async<4>(shared() + (faulty ? 2 : 4), source.data())); });
  expect_fault({"misaligned access", "global memory"}, {1, 1, 32},
               [](bool faulty) { BLAMED(arch::copy_async<2>(shared(), &source[faulty ? 1 : 2])); });
}

TEST(WrongCopy, RunsPastTheEnd) {
  expect_fault({"access out of bounds"}, {1, 1, 24},
               [](bool faulty) { BLAMED(arch::copy_async<4>(shared() + (faulty ? 4 : 0), source.data())); });
}

TEST(WrongCopy, GoesTheWrongWay) {
  float global = 0;
  expect_fault({"the target must be shared memory"}, {1, 1, 8},
               [&](bool faulty) { BLAMED(arch::copy_async<1>(faulty ? &global : shared(), source.data())); });
  expect_fault({"the source must be global memory"}, {1, 1, 8},
               [&](bool faulty) { BLAMED(arch::copy_async<1>(shared(), faulty ? shared() + 1 : &global)); });
}

TEST(WrongCopy, HasASizeThatTheGpuLacks) {
  expect_fault({"copies 12 bytes"}, {1, 1, 16}, [](bool faulty) {
    if (faulty) BLAMED(arch::copy_async<3>(shared(), source.data()));
  });
}

}  // namespace
}  // namespace planted
