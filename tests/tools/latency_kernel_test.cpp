#include "bench/latency_kernel.hpp"

#include <gtest/gtest.h>

#include "bench/problems.hpp"

#ifdef SMALTI_HAS_SIMULATOR
#include <smalti/sim.hpp>
#endif

namespace bench {
namespace {

/// The answer is right only if the inputs are restored between the three calls, and with no race.
template <template <class, int> class Call, class Scope, int Threads>
void expect_right_answer([[maybe_unused]] const char* op) {
#ifdef SMALTI_HAS_SIMULATOR
  constexpr int n = 5;
  using kernel = latency_kernel<Call<float, n>, Scope, Threads>;
  const job work{&find_routine(op), scalar::f32, {n}, 1};
  const problem given = random_pool(work).front();
  std::vector<int> info(Threads, -1);
  std::vector<long long> cycles(Threads, -1);
  latency_arguments arguments{{}, info.data(), cycles.data()};
  per_slot<std::vector<std::byte>> operands;
  for (const slot which : slots) {
    operands[which] = encode(work, which, given[which]);
    arguments.data[which] = operands[which].data();
  }
  const smalti::status status =
      smalti::launch(smalti::simulator{}, {1, Threads, kernel::shared_bytes}, kernel{arguments});
  ASSERT_TRUE(status.ok()) << status.message();

  problem result;
  for (const slot which : slots) result[which] = decode(work, which, operands[which]);
  EXPECT_NO_THROW(check_item(work, "Smalti", 0, given, result));
  EXPECT_EQ(info, std::vector<int>(Threads, 0));
  EXPECT_EQ(cycles, std::vector<long long>(Threads, 0));
#else
  GTEST_SKIP() << "This build has no simulator.";
#endif
}

TEST(BenchLatencyKernel, FactorsByAThread) { expect_right_answer<latency_calls::potrf, smalti::thread, 1>("potrf"); }
TEST(BenchLatencyKernel, PivotsByAThread) { expect_right_answer<latency_calls::gesv, smalti::thread, 1>("gesv"); }
TEST(BenchLatencyKernel, MultipliesByAWarp) { expect_right_answer<latency_calls::gemm, smalti::warp, 32>("gemm"); }
TEST(BenchLatencyKernel, SolvesByABlock) { expect_right_answer<latency_calls::posv, smalti::block<>, 128>("posv"); }

}  // namespace
}  // namespace bench
