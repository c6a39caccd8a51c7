// Races in shared and global memory, and the programs that only look like them.
#include <array>

#include "sim/planted.hpp"

namespace planted {
namespace {

const sm::block<> block;
const sm::warp warp;

TEST(Race, AMissingBarrierBeforeARead) {
  expect_fault({"race in block", "dynamic shared memory", "no barrier"}, {2, 64, 256}, [](bool faulty) {
    const auto x = shared_floats(64);
    x[rank()] = 0;
    block.sync();
    BLAMED(x[rank()] = 1);
    if (!faulty) block.sync();
    BLAMED(x.load(63 - rank()));
  });
}

TEST(Race, AMissingBarrierInFreshMemoryIsARaceOrAnUnwrittenRead) {
  expect_fault({"read of unwritten shared memory"}, {1, 64, 256}, [](bool faulty) {
    const auto x = shared_floats(64);
    x[rank()] = 1;
    if (!faulty) block.sync();
    BLAMED(x.load(63 - rank()));
  });
}

TEST(Race, AMissingBarrierBeforeAWrite) {
  expect_fault({"race"}, {1, 96, 4}, [](bool faulty) {
    const auto x = shared_floats(1);
    if (rank() == 0) x[0] = 1;
    block.sync();
    BLAMED(x.load(0));
    if (!faulty) block.sync();
    if (rank() == 50) BLAMED(x.store(0, 0, 2));
  });
}

TEST(Race, TwoWritesToGlobalMemory) {
  std::array<double, 2> data{};
  expect_fault({"race", "writes global memory", "wrote it", "thread 0 ", "thread 1 "}, {1, 2},
               [&](bool faulty) { BLAMED(sm::vector<2>(data.data()).store(faulty ? 0 : rank(), 0, rank())); });
}

TEST(Race, AnUpdateThroughAReference) {
  int sum = 0;
  expect_fault({"race"}, {1, 8}, [&](bool faulty) {
    for (int turn = 0; turn < 8; ++turn) {
      if (rank() == turn) BLAMED(sm::vector<1>(&sum)[0] += 1);
      if (!faulty) block.sync();
    }
  });
}

TEST(Race, AWriteThatIsUndoneBeforeTheNextSwitch) {
  float value = 0;
  expect_fault({"race"}, {1, 2}, [&](bool faulty) {
    const auto x = sm::vector<1>(&value);
    if (rank() == 0) BLAMED(x[0] += 1, x[0] -= 1);
    if (!faulty) block.sync();
    if (rank() == 1) BLAMED(x.load(0));
  });
}

TEST(Race, OneWriteAmongManyOpenReferences) {
  std::vector<float> data(5000);
  expect_fault({"race"}, {1, 2}, [&](bool faulty) {
    const auto x = sm::vector(data.data(), 5000);
    for (int i = 0; i < 5000; ++i) BLAMED(x[i] += faulty && i == 17 ? 1 : 0);
  });
}

/// Thread `writer` writes, order(faulty) runs, and thread `reader` reads.
template <class Order>
void expect_race_between(int writer, int reader, Order order) {
  float value = 0;
  expect_fault({"race"}, {1, 64}, [&](bool faulty) {
    if (rank() == writer) BLAMED(sm::vector<1>(&value).store(0, 0, 1));
    order(faulty);
    if (rank() == reader) BLAMED(sm::vector<1>(&value).load(0));
  });
}

TEST(Race, AWarpBarrierDoesNotOrderOtherWarps) {
  expect_race_between(3, 35, [](bool faulty) { faulty ? warp.sync() : block.sync(); });
}

TEST(Race, AGroupsBarrierDoesNotOrderOtherGroups) {
  expect_race_between(35, 36, [](bool faulty) { faulty ? sm::lanes<4>{}.sync() : sm::lanes<8>{}.sync(); });
}

TEST(Race, ShufflesAndVotesOrderNothing) {
  expect_race_between(0, 1, [](bool faulty) {
    sm::broadcast(warp, 1, 0);
    arch::ballot(arch::full_mask, true);
    arch::warp_max(1);
    if (!faulty) warp.sync();
  });
}

TEST(Race, OrderPassesAlongAChainOfBarriersInOneDirection) {
  expect_race_between(0, 2, [](bool faulty) {
    for (const unsigned mask : {faulty ? 6U : 3U, faulty ? 3U : 6U}) {
      if (rank() < 3 && (mask >> rank() & 1) != 0) arch::warp_barrier(mask);
    }
  });
}

TEST(Race, BlocksAreNeverOrdered) {
  std::array<float, 5> data{};
  expect_fault({"block 1", "block 3", "blocks run in no order"}, {5, 32}, [&](bool faulty) {
    const auto x = sm::vector<5>(data.data());
    const int own = sm::block_index().x;
    block.sync();
    if (own == 1 && rank() == 0) BLAMED(x.store(1, 0, 1));
    if (own == 3) BLAMED(x.load(faulty ? 1 : 3));
    block.sync();
  });
}

TEST(Race, NarrowAccessesConflictOnlyWhereTheyOverlap) {
  alignas(8) std::array<char, 16> bytes{};
  expect_fault({"race"}, {1, 9}, [&](bool faulty) {
    if (rank() == 8) BLAMED(sm::vector<2>(reinterpret_cast<double*>(bytes.data())).load(faulty ? 0 : 1));
    if (rank() < 8) BLAMED(sm::vector<8>(bytes.data()).store(rank(), 0, 1));
  });
}

TEST(NoRace, EveryThreadReadsThroughAWritableView) {
  float value = 3;
  expect_clean({3, 70}, [&] { EXPECT_EQ(sm::vector<1>(&value)[0], 3); });
}

TEST(NoRace, EveryThreadRewritesTheSameValue) {
  float value = 3;
  expect_clean({3, 70}, [&] { sm::vector<1>(&value)[0] = 3; });
}

TEST(NoRace, PrivateArraysAtTheSameAddresses) {
  for (const bool waits : {false, true}) {
    expect_clean({3, 70}, [=] {
      std::array<int, 4> mine{};
      const auto x = sm::vector<4>(mine.data());
      x.store(1, 0, rank());
      if (waits) block.sync();
      x[2] = x[1] + 1;
      EXPECT_EQ(x.load(2), rank() + 1);
    });
  }
}

TEST(NoRace, EachBlockHasItsOwnSharedMemory) {
  expect_clean({9, 9, 4}, [] {
    if (rank() == sm::block_index().x) shared_floats(1)[0] = 1;
  });
}

}  // namespace
}  // namespace planted
