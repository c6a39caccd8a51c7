#include "bench/pace.hpp"

#include <gtest/gtest.h>

namespace bench {
namespace {

job full(const char* name, int n) {
  const routine& op = find_routine(name);
  return {&op, scalar::f32, {n}, full_batch(op, scalar::f32, {n}), true};
}

std::pair<int, int> paced(const job& work, double item_ns) {
  const pace chosen = pace_for(work, item_ns * fewest_items(work));
  return {chosen.items, chosen.launches};
}

TEST(BenchPace, TheFewestItemsKeepTheGpuFull) {
  EXPECT_EQ(fewest_items(full("syev", 16)), 65536);
  EXPECT_EQ(fewest_items(full("syev", 18)), 8192);
  EXPECT_EQ(fewest_items(full("syev", 64)), 8192);
  EXPECT_EQ(fewest_items(full("syev", 96)), 1024);
  EXPECT_EQ(fewest_items(full("syev", 512)), 256);
  EXPECT_EQ(fewest_items(full("dot", 128)), 65536);
}

TEST(BenchPace, ASlowerCallGetsFewerLaunchesAndThenFewerItems) {
  const job work = full("syev", 8);
  EXPECT_EQ(paced(work, 0.25), std::pair(work.count, 5));
  EXPECT_EQ(paced(work, 2), std::pair(work.count, 3));
  EXPECT_EQ(paced(work, 16), std::pair(187500, 3));
  EXPECT_EQ(paced(work, 128), std::pair(65536, 3));
  EXPECT_EQ(paced(work, 512), std::pair(65536, 1));
}

TEST(BenchPace, ACountThatWasAskedForIsKept) {
  const job work{&find_routine("syev"), scalar::f32, {8}, 100000};
  EXPECT_EQ(paced(work, 0.25), std::pair(100000, 21));
  EXPECT_EQ(paced(work, 512), std::pair(100000, 1));
}

}  // namespace
}  // namespace bench
