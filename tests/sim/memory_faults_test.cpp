// Unwritten shared memory, and addresses that a GPU would refuse.
#include <array>
#include <cmath>

#include "sim/planted.hpp"

namespace planted {
namespace {

const sm::block<> block;

TEST(Unwritten, DynamicSharedMemory) {
  expect_fault({"read of unwritten shared memory", "thread 31 reads byte 124 of the 128", "sync() between"},
               {1, 32, 128}, [](bool faulty) {
                 const auto x = shared_floats(32);
                 if (!faulty || rank() < 31) x.store(rank(), 0, 1);
                 block.sync();
                 BLAMED(x.load(rank()));
               });
}

TEST(Unwritten, AnUpdateThroughAReference) {
  expect_fault({"read of unwritten shared memory"}, {1, 1, 8}, [](bool faulty) {
    const auto x = sm::vector<1>(sm::shared_memory<double>());
    if (!faulty) x[0] = 0;
    BLAMED(x[0] += 1);
    x[0] = 2;
  });
}

TEST(Unwritten, BlockScratch) {
  expect_fault({"read of unwritten shared memory", "block scratch"}, {1, 1}, [](bool faulty) {
    const auto x = sm::vector<2>(static_cast<int*>(arch::block_scratch()));
    x[faulty ? 0 : 1] = -1;
    BLAMED(x.load(1));
  });
}

TEST(Unwritten, WhatAnotherBlockWroteIsGone) {
  expect_fault({"read of unwritten shared memory in block 2"}, {5, 1, 4}, [](bool faulty) {
    if (!faulty || sm::block_index().x != 2) shared_floats(1).store(0, 0, 1);
    BLAMED(shared_floats(1).load(0));
  });
}

TEST(Unwritten, ARawPointerCountsAsWriting) {
  expect_clean({2, 32, 128}, [] {
    sm::shared_memory<float>()[rank()] = NAN;
    block.sync();
    EXPECT_TRUE(std::isnan(shared_floats(32).load(31 - rank())));
  });
}

TEST(Unwritten, AReferenceMayBeTakenWellBeforeItIsWritten) {
  expect_clean({1, 1, 4000}, [] {
    std::vector<float*> addresses(1000);
    for (int i = 0; i < 1000; ++i) addresses[i] = &shared_floats(1000)[i];
    for (float* address : addresses) *address = 1;
  });
}

TEST(Unwritten, ReadsAsNanInEveryBlock) {
  expect_clean({3, 1, 1000}, [] {
    for (void* memory : {sm::shared_memory<void>(), arch::block_scratch()}) {
      for (int i = 0; i < 250; ++i) EXPECT_TRUE(std::isnan(static_cast<float*>(memory)[i]));
      for (int i = 0; i < 125; ++i) EXPECT_TRUE(std::isnan(static_cast<double*>(memory)[i]));
      std::memset(memory, 0, 1000);
    }
  });
}

TEST(OutOfBounds, PastEitherEndOfDynamicSharedMemory) {
  for (const int index : {-1, 32, 50000}) {
    const std::string place = "writes byte " + std::to_string(4 * index) + " of the 128 bytes";
    expect_fault({"access out of bounds", place.c_str()}, {1, 1, 128},
                 [=](bool faulty) { BLAMED(shared_floats(32).store(faulty ? index : 31, 0, 1)); });
  }
}

TEST(OutOfBounds, PartlyPastTheEnd) {
  expect_fault({"access out of bounds"}, {1, 1, 12},
               [](bool faulty) { BLAMED(sm::vector<2>(sm::shared_memory<double>())[faulty ? 1 : 0] = 1); });
}

TEST(OutOfBounds, TheLaunchAskedForNone) {
  expect_fault({"access out of bounds", "of the 0 bytes", "{grid, block, shared_bytes}"}, {1, 1}, [](bool faulty) {
    if (faulty) BLAMED(shared_floats(1)[0] = 1);
  });
}

TEST(OutOfBounds, PastTheScratch) {
  expect_fault({"access out of bounds", "block scratch"}, {1, 1, 4096}, [](bool faulty) {
    const auto x = sm::vector(static_cast<char*>(arch::block_scratch()), arch::block_scratch_bytes);
    BLAMED(x[x.rows() - (faulty ? 0 : 1)] = 1);
  });
}

TEST(OutOfBounds, ARawPointerWritesInARedZone) {
  for (const int index : {-3, 33}) {
    const std::string place = "a raw pointer wrote byte " + std::to_string(4 * index);
    expect_fault({place.c_str()}, {1, 1, 128}, [=](bool faulty) { sm::shared_memory<int>()[faulty ? index : 0] = 0; });
  }
}

TEST(BadAddress, AMisalignedElement) {
  expect_fault({"misaligned access", "multiple of 8"}, {1, 1, 16}, [](bool faulty) {
    BLAMED(sm::vector<1>(reinterpret_cast<double*>(sm::shared_memory<char>() + (faulty ? 4 : 8)))[0] = 1);
  });
}

TEST(BadAddress, AMisalignedPacket) {
  alignas(16) std::array<float, 8> data{};
  expect_fault({"misaligned access", "reads global memory", "multiple of 16"}, {1, 1},
               [&](bool faulty) { BLAMED(arch::load_packet<4>(&data[faulty ? 2 : 4])); });
  expect_fault({"misaligned access", "writes global memory", "multiple of 8"}, {1, 1},
               [&](bool faulty) { BLAMED(arch::store_packet(&data[faulty ? 1 : 2], arch::packet<float, 2>{})); });
}

TEST(BadAddress, ANullPointer) {
  std::array<float, 4> data{};
  expect_fault({"null pointer"}, {1, 1},
               [&](bool faulty) { BLAMED(sm::vector<4>(faulty ? nullptr : data.data())[0]); });
}

TEST(Unchecked, MemoryFaultsPassButBarriersAreStillChecked) {
  sm::simulator cpu;
  cpu.checks = false;
  int sum = 0;
  float unwritten = 0;
  EXPECT_TRUE(support::succeeded(sm::launch(cpu, {2, 8, 4}, [&] {
    sm::vector<1>(&sum)[0] += 1;
    unwritten = shared_floats(1)[0];
  })));
  EXPECT_EQ(sum, 16);
  EXPECT_TRUE(std::isnan(unwritten));
  EXPECT_EQ(sm::launch(cpu, {1, 8}, [] { sm::warp{}.sync(); }).code(), sm::status_code::kernel_fault);
}

}  // namespace
}  // namespace planted
