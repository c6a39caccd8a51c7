#include <smalti/arch/schedule.hpp>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchSchedule);

constexpr int fences = 300;

struct count_fences {
  SMALTI_HOST_DEVICE int operator()(int /*number*/) const {
    int passed = 0;
    for (; passed < fences; ++passed) arch::scheduling_fence(passed);
    return passed;
  }
};

TEST_P(ArchSchedule, EveryThreadPassesEveryFence) {
  EXPECT_EQ(per_thread::results<int>(where(), {1, 33}, count_fences{}), std::vector<int>(33, fences));
}

}  // namespace
