// The limits of a launch, how it ends, and launches side by side.
#include <array>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "sim/planted.hpp"

namespace planted {
namespace {

using support::refused;
using support::succeeded;

const sm::block<> block;

struct never_runs {
  static constexpr int max_threads = 256;
  void operator()() const { ADD_FAILURE() << "The kernel ran."; }
};

TEST(SimulatorLaunch, RefusesWhatAGpuWould) {
  const auto launch = [](const sm::launch_config& config) { return sm::launch(sm::simulator{}, config, never_runs{}); };
  EXPECT_TRUE(refused(launch({-1, 1}), sm::status_code::invalid_problem, "negative"));
  EXPECT_TRUE(refused(launch({1, 0}), sm::status_code::invalid_problem, "at least 1"));
  EXPECT_TRUE(refused(launch({{1, 65536}, 1}), sm::status_code::not_supported, "65535"));
  EXPECT_TRUE(refused(launch({1, {1, 1, 65}}), sm::status_code::not_supported, "64"));
  EXPECT_TRUE(refused(launch({1, 257}), sm::status_code::not_supported, "at most 256 threads"));
  EXPECT_TRUE(refused(sm::launch(sm::simulator{}, {1, {32, 33}}, [] {}), sm::status_code::not_supported, "1024"));
  EXPECT_TRUE(refused(launch({1, 1, 230401}), sm::status_code::not_supported, "230401 bytes"));
  EXPECT_TRUE(refused(launch({1, 1, SIZE_MAX}), sm::status_code::not_supported, "230400 are available"));
  EXPECT_TRUE(succeeded(launch({0, 1})));
}

TEST(SimulatorLaunch, TakesTheLargestBlockWithAllTheSharedMemory) {
  constexpr int count = 230400 / 4;
  expect_clean({2, 1024, 230400}, [] {
    const auto x = sm::vector<count>(sm::shared_memory<int>());
    for (int i = rank(); i < count; i += 1024) x[i] = 1;
    block.sync();
    int sum = 0;
    for (int i = 1023 - rank(); i < count; i += 1024) sum += x[i];
    EXPECT_EQ(sm::reduce(block, sum), int{count});
  });
}

TEST(SimulatorLaunch, AThreadHasAsMuchLocalMemoryAsOnAGpu) {
  expect_clean({1, 3}, [] {
    std::array<int, 512 * 1024 / 4> local{};
    std::iota(local.begin(), local.end(), rank());
    block.sync();
    EXPECT_EQ(sm::vector(local.data(), local.size()).load(100000), 100000 + rank());
  });
}

/// Counts the objects on the threads' stacks. Its destructor has a barrier, as a scope guard might.
struct tenant {
  int& count;

  explicit tenant(int& counter) : count(++counter) {}
  ~tenant() {
    --count;
    sm::lanes<2>{}.sync();
  }
};

TEST(SimulatorLaunch, AFaultUnwindsEveryThreadAndRunsNothingMore) {
  int alive = 0;
  int past_the_fault = 0;
  for (const bool stalls : {false, true}) {
    for (const sm::simulator& cpu : schedules()) {
      const sm::status status = sm::launch(cpu, {3, 70}, [&] {
        const tenant mine(alive);
        block.sync();
        if (rank() == 40) stalls ? sm::warp{}.sync() : arch::warp_barrier(0);
        block.sync();
        ++past_the_fault;
      });
      EXPECT_TRUE(refused(status, sm::status_code::kernel_fault, stalls ? "deadlock" : "wrong mask"));
      EXPECT_EQ(alive, 0);
      EXPECT_EQ(past_the_fault, 0);
    }
  }
}

TEST(SimulatorLaunch, AFaultInANoexceptKernelIsReportedToo) {
  for (const bool stalls : {false, true}) {
    const auto kernel = [=]() noexcept {
      block.sync();
      if (rank() == 40) stalls ? sm::warp{}.sync() : arch::warp_barrier(0);
      block.sync();
    };
    EXPECT_EQ(sm::launch(sm::simulator{}, {1, 70}, kernel).code(), sm::status_code::kernel_fault);
  }
  expect_clean({2, 70}, [] { EXPECT_EQ(sm::reduce(block, 1), 70); });
}

TEST(SimulatorLaunch, AKernelsExceptionReachesTheCaller) {
  for (const sm::simulator& cpu : schedules()) {
    const auto owner = std::make_shared<int>();
    const auto kernel = [&] {
      const std::vector<std::shared_ptr<int>> held(1, owner);
      block.sync();
      if (rank() == 40) throw std::out_of_range("from the kernel");
      block.sync();
    };
    EXPECT_THROW(sm::launch(cpu, {2, 70}, kernel), std::out_of_range);
    EXPECT_EQ(owner.use_count(), 1);
    EXPECT_THROW(block.sync(), std::exception);  // The host thread is outside a kernel again.
  }
}

TEST(SimulatorLaunch, ManyHostThreadsLaunchAtOnce) {
  std::vector<std::thread> hosts(8);
  for (int number = 0; number < 8; ++number) {
    hosts[number] = std::thread([number] {
      for (unsigned round = 0; round < 20; ++round) {
        const bool faulty = round % 4 == 1;
        const sm::status status = sm::launch(sm::simulator{sm::schedule::random, round}, {2, 100 + number}, [&] {
          EXPECT_EQ(sm::reduce(block, number), number * (100 + number));
          if (faulty && rank() == 0) block.sync();
        });
        EXPECT_EQ(status.code(), faulty ? sm::status_code::kernel_fault : sm::status_code::success);
      }
    });
  }
  for (std::thread& host : hosts) host.join();
}

}  // namespace
}  // namespace planted
