#include <smalti/arch/clock.hpp>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchClock);

constexpr int barriers = 100;

struct time_barriers {
  SMALTI_HOST_DEVICE long long operator()(int /*number*/) const {
    const long long start = arch::clock_cycles();
    for (int i = 0; i < barriers; ++i) arch::block_barrier();
    return arch::clock_cycles() - start;
  }
};

TEST_P(ArchClock, RunsOnTheGpuAndStandsStillInTheSimulator) {
  for (const long long cycles : per_thread::results<long long>(where(), {1, 64}, time_barriers{})) {
    ASSERT_TRUE(where().is_gpu() ? cycles >= barriers : cycles == 0) << cycles;
  }
}

}  // namespace
