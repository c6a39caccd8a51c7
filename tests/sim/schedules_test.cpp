// The order in which threads and blocks run.
#include <algorithm>
#include <numeric>

#include "sim/planted.hpp"

namespace planted {
namespace {

/// The threads' numbers in the whole launch, in the order in which they ran after so many block barriers.
std::vector<sm::index_t> turns(sm::simulator cpu, const sm::launch_config& config, int barriers = 0) {
  std::vector<sm::index_t> order;
  EXPECT_TRUE(support::succeeded(sm::launch(cpu, config, [&] {
    for (int passed = 0; passed < barriers; ++passed) sm::block<>{}.sync();
    order.push_back(sm::problem_index(sm::thread{}));
  })));
  return order;
}

std::vector<sm::index_t> ascending(const sm::launch_config& config) {
  std::vector<sm::index_t> order(config.grid.count() * config.block.count());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

constexpr sm::launch_config ragged{{3, 2, 2}, {5, 7, 2}};

TEST(Schedule, ForwardAndBackwardAreOpposites) {
  for (const int barriers : {0, 1, 2}) {
    std::vector<sm::index_t> expected = ascending(ragged);
    EXPECT_EQ(turns({sm::schedule::forward}, ragged, barriers), expected);
    std::reverse(expected.begin(), expected.end());
    EXPECT_EQ(turns({sm::schedule::backward}, ragged, barriers), expected);
  }
}

TEST(Schedule, ASeedRepeatsAndSeedsDiffer) {
  for (const sm::launch_config& config : {ragged, {1, 70}, {1000, 1}}) {
    std::set<std::vector<sm::index_t>> seen{ascending(config), turns({sm::schedule::backward}, config)};
    for (unsigned seed = 0; seed < 8; ++seed) {
      const auto order = turns({sm::schedule::random, seed}, config, 1);
      EXPECT_EQ(turns({sm::schedule::random, seed}, config, 1), order);
      EXPECT_TRUE(seen.insert(order).second) << "seed " << seed;
    }
  }
}

TEST(Schedule, RandomRunsEveryThreadOnce) {
  for (int blocks = 1; blocks <= 30; ++blocks) {
    const sm::launch_config config{blocks, 33};
    std::vector<sm::index_t> order = turns({sm::schedule::random, static_cast<unsigned>(blocks)}, config);
    std::sort(order.begin(), order.end());
    EXPECT_EQ(order, ascending(config));
  }
}

TEST(Schedule, OneWarpRunsAheadOfTheOthers) {
  std::vector<int> warps;
  ASSERT_TRUE(support::succeeded(sm::launch(sm::simulator{}, {1, 96}, [&] {
    for (int round = 0; round < 3; ++round) {
      warps.push_back(rank() / 32);
      sm::warp{}.sync();
    }
  })));
  EXPECT_EQ(warps.size(), 96U * 3);
  EXPECT_TRUE(std::is_sorted(warps.begin(), warps.end()));
}

}  // namespace
}  // namespace planted
