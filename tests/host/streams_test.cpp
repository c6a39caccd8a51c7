// Host calls never wait, may be captured in a graph, and are safe from many host threads.
#include <algorithm>
#include <cstdlib>
#include <future>
#include <iostream>
#include <memory>
#include <vector>

#include "support/fixture.hpp"

namespace support {
namespace {

constexpr int count = 37;

/// Sets up N x N systems 4 I x = 4 (value, ..., value), one to a block.
template <int N>
struct fill_systems {
  double* matrices;
  double* sides;
  double value;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::block s{};
    const sm::index_t item = sm::problem_index(s);
    for (int e = s.rank(); e < N * N; e += s.size()) matrices[item * N * N + e] = e % (N + 1) == 0 ? 4 : 0;
    for (int e = s.rank(); e < N; e += s.size()) sides[item * N + e] = 4 * value;
  }
};

template <int N>
struct systems {
  explicit systems(const executor& where, int rounds = 1)
      : A(where, count * N * N), b(where, rounds * count * N), info(where, count) {}

  template <class Executor>
  sm::status fill(Executor e, double value, int round = 0) const {
    return sm::launch(e, {count, 32}, fill_systems<N>{A.data(), b.data() + round * count * N, value});
  }

  template <class Executor>
  sm::status solve(Executor e, int round = 0) const {
    return sm::posv(e, sm::batch(sm::matrix<N, N>(A.data()), count),
                    sm::batch(sm::vector<N>(b.data() + round * count * N), count), info.data());
  }

  buffer<double> A, b;
  buffer<int> info;
};

/// Each round has right-hand sides of its own, so that all the answers can be checked at the end.
template <class Executor>
sm::status fill_and_solve(Executor e, const systems<4>& own, int rounds, int first_value) {
  sm::status status;
  for (int round = 0; round < rounds && status.ok(); ++round) {
    status = own.fill(e, first_value + round, round);
    if (status.ok()) status = own.solve(e, round);
  }
  return status;
}

#ifdef __CUDACC__

std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)> new_stream() {
  cudaStream_t stream = nullptr;
  require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

sm::status fill_and_solve(sm::device /*gpu*/, const systems<4>& own, int rounds, int first_value) {
  const auto stream = new_stream();
  return fill_and_solve<sm::device>({stream.get()}, own, rounds, first_value);
}

template <int N>
void capture_and_replay(const executor& where) {
  const systems<N> own(where);
  const auto recording = new_stream();
  const auto replaying = new_stream();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  require(cudaStreamBeginCapture(recording.get(), cudaStreamCaptureModeGlobal));
  const sm::status captured = own.solve(sm::device{recording.get()});
  require(cudaStreamEndCapture(recording.get(), &graph));
  ASSERT_TRUE(succeeded(captured));
  require(cudaGraphInstantiate(&replay, graph));
  EXPECT_TRUE(own.info.untouched());

  for (const double value : {3, 5}) {
    EXPECT_TRUE(succeeded(own.fill(sm::device{replaying.get()}, value)));
    require(cudaGraphLaunch(replay, replaying.get()));
    require(cudaStreamSynchronize(replaying.get()));
    EXPECT_EQ(own.b.read(), std::vector<double>(count * N, value));
    EXPECT_EQ(own.info.read(), std::vector<int>(count, 0));
  }
  require(cudaGraphExecDestroy(replay));
  require(cudaGraphDestroy(graph));
}

/// Ends the process. Its failures go to stderr, which the parent test shows.
[[noreturn]] void capture_in_a_new_process(const executor& where) {
  capture_and_replay<4>(where);
  capture_and_replay<24>(where);
  const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int part = 0; part < result.total_part_count(); ++part) std::cerr << result.GetTestPartResult(part);
  std::exit(result.Failed() ? 1 : 0);
}

#endif

SMALTI_GPU_SUITE(Graphs);

TEST_P(Graphs, CaptureTheFirstCallOfAProcess) {
#ifdef __CUDACC__
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // Starts the program afresh, and runs only this test.
  EXPECT_EXIT(capture_in_a_new_process(where()), testing::ExitedWithCode(0), "");
#endif
}

SMALTI_EXECUTOR_SUITE(HostThreads);

TEST_P(HostThreads, EachGetsItsOwnAnswers) {
  const int rounds = where().is_gpu() ? 1000 : 50;
  const systems<4> first(where(), rounds);
  const systems<4> second(where(), rounds);
  const auto work = [&](const systems<4>* own, int first_value) {
    return run_on(where(), [&](auto e) { return fill_and_solve(e, *own, rounds, first_value); });
  };
  auto other = std::async(std::launch::async, work, &second, 5000);
  EXPECT_TRUE(succeeded(work(&first, 1)));
  EXPECT_TRUE(succeeded(other.get()));

  const std::vector<double> first_answers = first.b.read();
  const std::vector<double> second_answers = second.b.read();
  for (int e = 0; e < rounds * count * 4; ++e) {
    const int round = e / (count * 4);
    ASSERT_EQ(first_answers[e], 1 + round);
    ASSERT_EQ(second_answers[e], 5000 + round);
  }
}

}  // namespace
}  // namespace support
