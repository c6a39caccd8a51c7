// What a call of the device-wide gemm refuses, and how it lives with streams, graphs and very large operands.
#include <thread>

#include "support/gemm_subjects.hpp"

namespace support {
namespace {

using sm::status_code;

/// Ones in A and B, which are both K-major, so that C must become k.
class GemmCalls : public on_executor {
 protected:
  static constexpr int size = 64;
  using byte = signed char;

  static auto left(const byte* data, int k = size) { return sm::matrix<sm::layout::row_major>(data, size, k); }
  static auto right(const byte* data, int k = size) { return sm::matrix(data, k, size); }
  static auto result(int* data) { return sm::matrix(data, size, size); }

  /// A refused call writes nothing, and its plan foresees the refusal.
  template <class Left, class Right, class Result, class... Options>
  static sm::status attempt(const buffer<int>& memory, Left A, Right B, Result C, Options... options) {
    sm::gemm_plan plan;
    sm::status status = run_on(where(), [&](auto e) {
      plan = sm::plan_gemm(e, 1, A, B, 0, C, options...);
      return sm::gemm(e, 1, A, B, 0, C, options...);
    });
    EXPECT_STREQ(plan.status.message(), status.message());
    EXPECT_GT(plan.tilings.size(), 0U);
    EXPECT_EQ(memory.untouched(), !status.ok());
    return status;
  }
};
INSTANTIATE_TEST_SUITE_P(, GemmCalls, testing::ValuesIn(executors()), testing::PrintToStringParamName());

TEST_P(GemmCalls, EachFaultHasItsCodeAndSentence) {
  const buffer<byte> ones(where(), std::vector<byte>(size * 512 + 1, 1));
  const buffer<int> out(where(), size * size);
  const buffer<byte> memory(where(), 64);
  const byte* const p = ones.data();
  const auto C = result(out.data());
  const auto with = [&](auto A, sm::tiling tiling, sm::split_k split = {}, sm::workspace workspace = {}) {
    return attempt(out, A, right(p, A.cols()), C, tiling, split, workspace);
  };
  const char* name = nullptr;
  run_on(where(), [&](auto e) {
    name = sm::plan_gemm(e, 1, left(p), right(p), 0, C).tiling.name;
    return sm::status{};
  });

  EXPECT_TRUE(refused(with(left(nullptr), {}), status_code::invalid_problem, "A is a null pointer"));
  EXPECT_TRUE(refused(with(left(p, -1), {}), status_code::invalid_problem, "negative"));
  EXPECT_TRUE(refused(with(left(p), {}, {-1}), status_code::invalid_problem, "negative number of splits"));
  EXPECT_TRUE(refused(with(sm::matrix<sm::layout::row_major>(p, size, size, 8), {}), status_code::invalid_layout,
                      "leading dimension"));
  EXPECT_TRUE(refused(with(left(p + 1), {name}), status_code::misaligned_operand, "cannot read A"));
  EXPECT_TRUE(refused(with(left(p), {"no such"}), status_code::not_supported, name));
  EXPECT_TRUE(refused(with(left(p), {}, {}, {nullptr, 64}), status_code::null_workspace, "null pointer"));
  EXPECT_TRUE(refused(with(left(p, 512), {}, {2}), status_code::null_workspace, "has 0 bytes"));
  EXPECT_TRUE(refused(with(left(p, 512), {}, {2}, {memory.data(), 64}), status_code::short_workspace,
                      "has 64 bytes, but at least"));
  EXPECT_TRUE(refused(attempt(out, left(p), right(p, 32), C), status_code::invalid_problem,
                      "B is 32 x 64, but must be 64 x 64"));
  EXPECT_TRUE(memory.untouched());

  const std::array<decltype(left(p)), 2> As{left(p), left(p, 16)};
  const std::array<decltype(right(p)), 2> Bs{right(p), right(p)};
  const std::array<decltype(result(nullptr)), 2> Cs{C, C};
  const auto grouped = [&](const auto* views, int count) {
    return attempt(out, sm::group(views, count), sm::group(Bs.data(), 2), sm::group(Cs.data(), 2));
  };
  EXPECT_TRUE(refused(grouped(As.data(), 2), status_code::invalid_problem, "That is item 1"));
  EXPECT_TRUE(refused(grouped(As.data(), 1), status_code::invalid_problem, "one count"));
  EXPECT_TRUE(refused(grouped(decltype(As.data()){}, 2), status_code::invalid_problem, "null pointer"));

  ASSERT_TRUE(succeeded(with(left(p), {name})));  // With no workspace at all
  EXPECT_EQ(out.read(), std::vector<int>(out.size(), size));
}

TEST_P(GemmCalls, EmptyProductsWriteNothing) {
  const buffer<int> out(where(), size * size);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
    const sm::status none =
        sm::gemm(e, 1, sm::batch(left(nullptr), 0), right(nullptr), 0, sm::batch(result(out.data()), 0));
    return none.ok() ? sm::gemm(e, 1, left(nullptr, 0), sm::matrix(static_cast<const byte*>(nullptr), 0, 0), 0,
                                sm::matrix(out.data(), size, 0))
                     : none;
  })));
  EXPECT_TRUE(out.untouched());
}

TEST_P(GemmCalls, InterleavedOperandsHaveNoUnitStride) {
  constexpr int count = 3;
  std::vector<byte> values(size * size * count);
  for (std::size_t e = 0; e < values.size(); ++e) values[e] = static_cast<byte>(1 + e % count);
  const buffer<byte> in(where(), values);
  const buffer<int> out(where(), values.size());
  ASSERT_TRUE(succeeded(attempt(out, sm::interleaved(left(in.data()), count), sm::interleaved(right(in.data()), count),
                                sm::interleaved(result(out.data()), count))));
  const std::vector<int> found = out.read();
  for (std::size_t e = 0; e < values.size(); ++e) ASSERT_EQ(found[e], size * values[e] * values[e]) << e;
}

#ifdef __CUDACC__

// An odd address and split-K make these calls take memory from the pool.
TEST_P(GemmCalls, AGraphReplaysOnAnotherStreamWithNewInputs) {
  if (!where().is_gpu()) GTEST_SKIP() << "Only a GPU has graphs.";
  const buffer<byte> in(where(), size * 512 + 1);
  const buffer<int> out(where(), 2 * size * size);
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  {
    const auto A = left(in.data() + 1, 512);
    const auto B = right(in.data(), 512);
    const auto C = result(out.data() + size * size);
    EXPECT_TRUE(succeeded(sm::gemm(sm::device{stream}, 1, A, B, 0, result(out.data()), sm::split_k{2})));
    EXPECT_TRUE(succeeded(sm::gemm(sm::device{stream}, 1, sm::group(&A, 1), sm::group(&B, 1), 0, sm::group(&C, 1),
                                   sm::split_k{2, sm::reduction::serial})));
  }
  require(cudaStreamEndCapture(stream, &graph));
  require(cudaGraphInstantiate(&replay, graph));
  for (const int value : {2, 3}) {
    in.write(std::vector<byte>(in.size(), static_cast<byte>(value)));
    require(cudaGraphLaunch(replay, nullptr));
    EXPECT_EQ(out.read(), std::vector<int>(out.size(), 512 * value * value));
  }
  require(cudaGraphExecDestroy(replay));
  require(cudaGraphDestroy(graph));
  require(cudaStreamDestroy(stream));
}

TEST_P(GemmCalls, HostThreadsShareThePoolAndKeepTheirAnswers) {
  if (!where().is_gpu()) GTEST_SKIP() << "Only a GPU has streams.";
  const auto work = [](int value) {
    constexpr int rounds = 1000;
    const buffer<byte> in(where(), std::vector<byte>(size * 512 + 1, static_cast<byte>(value)));
    const buffer<int> out(where(), std::vector<int>(size * size, 0));
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (int round = 0; round < rounds; ++round) {
      const sm::split_k split{2, round % 2 == 0 ? sm::reduction::serial : sm::reduction::parallel};
      ASSERT_TRUE(succeeded(sm::gemm(sm::device{stream}, 1, left(in.data() + 1, 512), right(in.data(), 512), 1,
                                     result(out.data()), split)));
    }
    require(cudaStreamSynchronize(stream));
    require(cudaStreamDestroy(stream));
    EXPECT_EQ(out.read(), std::vector<int>(out.size(), rounds * 512 * value * value));
  };
  std::thread other(work, 2);
  work(3);
  other.join();
}

TEST_P(GemmCalls, HugeStridesPassTwoToThe31) {
  if (!where().is_gpu()) GTEST_SKIP() << "It needs 16 GB.";
  constexpr sm::index_t far = 3LL << 30;
  constexpr sm::index_t leading = far / (size - 1) / 16 * 16;
  byte* in = nullptr;
  int* out = nullptr;
  if (cudaMalloc(&in, far + 8192) != cudaSuccess || cudaMalloc(&out, (far + 8192) * sizeof(int)) != cudaSuccess) {
    cudaFree(in);
    cudaGetLastError();
    GTEST_SKIP() << "It needs 16 GB.";
  }
  require(cudaMemset(in, 1, far / 2));
  require(cudaMemset(in + far / 2, 2, far / 2 + 8192));
  const auto last_of = [&](const sm::status& status, sm::index_t offset) {
    EXPECT_TRUE(succeeded(status));
    int value = 0;
    require(cudaMemcpy(&value, out + offset, sizeof(int), cudaMemcpyDefault));
    require(cudaMemset(out + offset, 0, sizeof(int)));
    return value;
  };
  const sm::device gpu{};
  for (const sm::gemm_tiling& each : sm::plan_gemm(gpu, 1, left(in), right(in), 0, result(out)).tilings) {
    const sm::tiling pinned{each.name, true};
    if (!sm::plan_gemm(gpu, 1, left(in), right(in), 0, result(out), pinned).status.ok()) continue;
    for (const byte* const p : {in, in + 1}) {
      EXPECT_EQ(last_of(sm::gemm(gpu, 1, sm::batch(left(p), 2, far), sm::batch(right(p), 2, far), 0,
                                 sm::batch(result(out), 2, far), pinned),
                        far + size * size - 1),
                4 * size)
          << each.name;
      EXPECT_EQ(last_of(sm::gemm(gpu, 1, sm::matrix<sm::layout::row_major>(p, size, size, leading),
                                 sm::matrix(p, size, size, leading), 0, sm::matrix(out, size, size, leading), pinned),
                        (size - 1) * (leading + 1)),
                4 * size)
          << each.name;
    }
  }
  require(cudaFree(in));
  require(cudaFree(out));
}

#else

TEST_P(GemmCalls, StreamsGraphsAndHugeStrides) { GTEST_SKIP() << "This file was not compiled as CUDA."; }

#endif

}  // namespace
}  // namespace support
