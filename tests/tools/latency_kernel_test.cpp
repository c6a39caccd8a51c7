#include "bench/latency_kernel.hpp"

#include <gtest/gtest.h>

#include "bench/problems.hpp"

#ifdef SMALTI_HAS_SIMULATOR
#include <smalti/sim.hpp>
#endif

namespace bench {
namespace {

/// The answer is right only if the inputs are restored between the three calls, and with no race.
template <class Scope, int Threads>
void expect_right_answer() {
#ifdef SMALTI_HAS_SIMULATOR
  constexpr int n = 12;
  using kernel = latency_kernel<float, n, Scope, Threads>;
  const job work{&find_routine("posv"), scalar::f32, {n}, 1};
  const problem given = random_pool(work).front();
  std::vector<std::byte> matrix = encode(work, a, given[a]);
  std::vector<std::byte> vector = encode(work, b, given[b]);
  std::vector<int> info(Threads, -1);
  std::vector<long long> cycles(Threads, -1);
  const smalti::status status = smalti::launch(smalti::simulator{}, {1, Threads, kernel::shared_bytes},
                                               kernel{{matrix.data(), vector.data(), info.data(), cycles.data()}});
  ASSERT_TRUE(status.ok()) << status.message();

  const problem result = {decode(work, a, matrix), decode(work, b, vector)};
  EXPECT_NO_THROW(check_item(work, "Smalti", 0, given, result));
  EXPECT_EQ(info, std::vector<int>(Threads, 0));
  EXPECT_EQ(cycles, std::vector<long long>(Threads, 0));
#else
  GTEST_SKIP() << "This build has no simulator.";
#endif
}

TEST(BenchLatencyKernel, SolvesByAThread) { expect_right_answer<smalti::thread, 1>(); }
TEST(BenchLatencyKernel, SolvesByAWarp) { expect_right_answer<smalti::warp, 32>(); }
TEST(BenchLatencyKernel, SolvesByABlock) { expect_right_answer<smalti::block<>, 128>(); }

}  // namespace
}  // namespace bench
