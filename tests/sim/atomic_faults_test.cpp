// Atomic additions go together, but race with every other access.
#include <smalti/arch/atomic.hpp>

#include "sim/planted.hpp"

namespace planted {
namespace {

const sm::block<> block;

TEST(AtomicRace, NoneAmongAtomics) {
  float sum = 0;
  expect_clean({3, 70}, [&] { arch::atomic_add(&sum, 1.0F); });
  EXPECT_EQ(sum, 3 * 70 * schedules().size());
}

TEST(AtomicRace, AReadWithNoBarrier) {
  double sum = 0;
  expect_fault({"race", "atomically", "no barrier"}, {1, 70}, [&](bool faulty) {
    BLAMED(arch::atomic_add(&sum, 1.0));
    if (!faulty) block.sync();
    if (rank() == 40) BLAMED(sm::vector<1>(&sum).load(0));
  });
}

TEST(AtomicRace, AClearingWithNoBarrier) {
  float sum = 0;
  expect_fault({"race", "atomically"}, {1, 8}, [&](bool faulty) {
    if (rank() == 3) BLAMED(sm::vector<1>(&sum).store(0, 0, 0));
    if (!faulty) block.sync();
    BLAMED(arch::atomic_add(&sum, 1.0F));
  });
}

TEST(AtomicRace, AReadThatOnlySomeOfThemPrecede) {
  float sum = 0;
  expect_fault({"race", "atomically"}, {1, 64}, [&](bool faulty) {
    if (rank() < 32 || faulty) BLAMED(arch::atomic_add(&sum, 1.0F));
    sm::warp{}.sync();
    if (rank() < 32) BLAMED(sm::vector<1>(&sum).load(0));
  });
}

TEST(AtomicRace, AReadInAnotherBlock) {
  float sum = 0;
  expect_fault({"race", "atomically", "blocks run in no order"}, {2, 1}, [&](bool faulty) {
    if (sm::block_index().x == 0 || !faulty) return BLAMED(arch::atomic_add(&sum, 1.0F));
    BLAMED(static_cast<void>(sm::vector<1>(&sum).load(0)));
  });
}

TEST(AtomicRace, AnAdditionToUnwrittenSharedMemory) {
  expect_fault({"unwritten shared memory"}, {1, 4, 4}, [](bool faulty) {
    if (!faulty && rank() == 0) shared_floats(1)[0] = 0;
    block.sync();
    BLAMED(arch::atomic_add(sm::shared_memory<float>(), 1.0F));
  });
}

}  // namespace
}  // namespace planted
