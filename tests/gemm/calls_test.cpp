// What a call of the device-wide gemm refuses, and how it lives with streams, graphs and very large operands.
#include <climits>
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

  template <class Left, class Right, class Result, class... Options>
  static sm::gemm_plan plan_of(Left A, Right B, Result C, Options... options) {
    sm::gemm_plan plan;
    run_on(where(), [&](auto e) {
      plan = sm::plan_gemm(e, 1, A, B, 0, C, options...);
      return plan.status;
    });
    return plan;
  }

  /// Those that can run here. Each may repack.
  static std::vector<sm::tiling> tilings() {
    const buffer<byte> in(where(), 1);
    const buffer<int> out(where(), 1);
    const auto pinning = [&](sm::tiling tiling) {
      return plan_of(left(in.data()), right(in.data()), result(out.data()), tiling);
    };
    std::vector<sm::tiling> all;
    for (const sm::gemm_tiling& each : pinning({}).tilings) {
      if (pinning({each.name, true}).status.ok()) all.push_back({each.name, true});
    }
    EXPECT_FALSE(all.empty());
    return all;
  }

  /// A refused call writes nothing, and its plan foresees the refusal.
  template <class Left, class Right, class Result, class... Options>
  static sm::status attempt(const buffer<int>& memory, Left A, Right B, Result C, Options... options) {
    const sm::gemm_plan plan = plan_of(A, B, C, options...);
    sm::status status = run_on(where(), [&](auto e) { return sm::gemm(e, 1, A, B, 0, C, options...); });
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
  const char* const name = plan_of(left(p), right(p), C, sm::tiling{}).tiling.name;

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

TEST_P(GemmCalls, StridesMayBeNegativeOrZero) {
  constexpr int area = size * size;
  const auto value = [](int e) { return e * 7919 % 10007 % 11 - 5; };
  std::vector<byte> values(2 * area);
  for (int e = 0; e < 2 * area; ++e) values[e] = static_cast<byte>(value(e));
  const buffer<byte> in(where(), values);
  const buffer<int> out(where(), 2 * area);
  const byte* const p = in.data();

  // The lines and the items of each operand run backwards, from the last line in memory.
  constexpr int last = 2 * area - size;
  const auto A = sm::batch(sm::matrix<sm::layout::row_major>(p + last, size, size, -size), 2, -area);
  const auto B = sm::batch(sm::matrix(p + last, size, size, -size), 2, -area);
  const auto C = sm::batch(sm::matrix(out.data() + last, size, size, -size), 2, -area);
  std::vector<int> expected(out.size());
  for (int e = 0; e < 2 * area; ++e) {
    const int a = e / area * area + (size - 1 - e % size) * size;
    for (int l = 0; l < size; ++l) expected[e] += value(a + l) * value(e / size * size + l);
  }
  for (const sm::tiling tiling : tilings()) {
    out.write(std::vector<int>(out.size(), -1));
    ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::gemm(e, 1, A, B, 0, C, tiling); })));
    EXPECT_EQ(out.read(), expected) << tiling.name;
  }

  // The row sums of A, times one repeated element, go backwards to every other place.
  expected.assign(out.size(), -1);
  out.write(expected);
  for (int i = 0; i < size; ++i) {
    int& sum = expected[2 * (size - 1 - i)] = 0;
    for (int l = 0; l < size; ++l) sum += value(i * size + l) * value(0);
  }
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
    return sm::gemm(e, 1, left(p), sm::vector(p, size, 0), 0, sm::vector(out.data(), size, -2));
  })));
  EXPECT_EQ(out.read(), expected);
}

TEST_P(GemmCalls, AnIntWrapsOnOverflow) {
  const buffer<byte> ones(where(), std::vector<byte>(size * size, 1));
  const buffer<int> out(where(), size * size);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
    return sm::gemm(e, (1 << 25) + 1, left(ones.data()), right(ones.data()), 0, result(out.data()));
  })));
  EXPECT_EQ(out.read(), std::vector<int>(out.size(), INT_MIN + size));
}

TEST_P(GemmCalls, BatchesOfAnyCountStopAtTheirLastItem) {
  for (const int count : where().is_gpu() ? std::vector<int>{1, 33, 65536, 524281} : std::vector<int>{1, 33}) {
    std::vector<byte> values(count);
    for (int item = 0; item < count; ++item) values[item] = static_cast<byte>(item % 101);
    const buffer<byte> in(where(), values);
    const buffer<int> out(where(), count);
    const byte* const p = in.data();
    ASSERT_TRUE(
        succeeded(attempt(out, sm::batch(sm::matrix<sm::layout::row_major>(p, 1, 1), count),
                          sm::batch(sm::matrix(p, 1, 1), count), sm::batch(sm::matrix(out.data(), 1, 1), count))));
    const std::vector<int> found = out.read();
    for (int item = 0; item < count; ++item) ASSERT_EQ(found[item], values[item] * values[item]) << item;
  }
}

TEST_P(GemmCalls, TheWorkOnAGroupFollowsItsItemsAndNotTheirLargestExtents) {
  constexpr int far = 1 << 30;
  const buffer<int> out(where(), std::vector<int>{4});
  const auto A = [](int m) { return sm::matrix<sm::layout::row_major>(static_cast<const byte*>(nullptr), m, 0); };
  const auto B = [](int n) { return sm::matrix(static_cast<const byte*>(nullptr), 0, n); };
  const auto C = [&](int m, int n) { return sm::matrix(out.data(), m, n); };
  const std::array As{A(far), A(0), A(1)};
  const std::array Bs{B(0), B(far), B(1)};
  const std::array Cs{C(far, 0), C(0, far), C(1, 1)};
  for (const int count : {2, 3}) {
    ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
      return sm::gemm(e, 1, sm::group(As.data(), count), sm::group(Bs.data(), count), 5, sm::group(Cs.data(), count));
    })));
    EXPECT_EQ(out.read()[0], count == 2 ? 4 : 20);
  }
}

TEST_P(GemmCalls, APromiseOfAlignmentSparesTheCopyOfAnArraysItems) {
  const buffer<const byte*> pointers(where(), 2);
  const buffer<int> out(where(), 2 * size * size);
  const auto A = sm::batch(sm::matrix<sm::layout::row_major>(pointers.data(), size, size), 2);
  const auto B = sm::batch(sm::matrix(pointers.data(), size, size), 2);
  const auto planned = [&](int bytes) {
    return plan_of(A, B, sm::batch(result(out.data()), 2), sm::aligned_items{bytes}, sm::workspace{}).status;
  };
  EXPECT_TRUE(succeeded(planned(16)));
  EXPECT_TRUE(refused(planned(8), status_code::null_workspace));
  EXPECT_TRUE(refused(planned(0), status_code::invalid_problem, "sm::aligned_items"));
}

TEST_P(GemmCalls, APinnedRegimeGivesEveryCountOnePlan) {
  const buffer<byte> in(where(), 1);  // A plan reads nothing.
  const buffer<int> out(where(), 1);
  const auto path = [&](sm::regime regime, int count) {
    sm::gemm_plan plan;
    run_on(where(), [&](auto e) {
      e.regime = regime;
      plan = sm::plan_gemm(e, 1, sm::batch(left(in.data(), 1 << 18), count),
                           sm::batch(right(in.data(), 1 << 18), count), 0, sm::batch(result(out.data()), count));
      return plan.status;
    });
    return plan.tiling.name + (" in " + std::to_string(plan.splits));
  };
  EXPECT_NE(path(sm::regime::by_count, 1), path(sm::regime::by_count, 1000));
  for (const sm::regime regime : {sm::regime::few, sm::regime::full}) EXPECT_EQ(path(regime, 1), path(regime, 1000));
}

#ifdef __CUDACC__

// The items of A overlap, and their copies would take 2^50 bytes.
TEST_P(GemmCalls, AFailedAllocationIsACudaErrorAndWritesNothing) {
  if (!where().is_gpu()) GTEST_SKIP() << "Only a GPU has CUDA errors.";
  constexpr int count = 1 << 20;
  constexpr int k = 1 << 30;
  const buffer<byte> in(where(), 1);
  const buffer<int> out(where(), count);
  const byte* const p = in.data();
  EXPECT_TRUE(
      refused(sm::gemm(sm::device{}, 1, sm::batch(sm::matrix<sm::layout::row_major>(p, 1, k), count, 1),
                       sm::batch(sm::matrix(p, k, 1), count, 0), 0, sm::batch(sm::matrix(out.data(), 1, 1), count)),
              status_code::cuda_error, "cannot allocate"));
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_TRUE(out.untouched());
}

// An odd address and split-K make these calls take memory from the pool.
TEST_P(GemmCalls, AGraphReplaysOnAnotherStreamWithNewInputs) {
  if (!where().is_gpu()) GTEST_SKIP() << "Only a GPU has graphs.";
  const buffer<byte> in(where(), size * 512 + 1);
  const buffer<int> out(where(), 2 * size * size);
  const captured_graph graph([&](sm::device gpu) {
    const auto A = left(in.data() + 1, 512);
    const auto B = right(in.data(), 512);
    const auto C = result(out.data() + size * size);
    EXPECT_TRUE(succeeded(sm::gemm(gpu, 1, A, B, 0, result(out.data()), sm::split_k{2})));
    EXPECT_TRUE(succeeded(sm::gemm(gpu, 1, sm::group(&A, 1), sm::group(&B, 1), 0, sm::group(&C, 1),
                                   sm::split_k{2, sm::reduction::serial})));
  });
  for (const int value : {2, 3}) {
    in.write(std::vector<byte>(in.size(), static_cast<byte>(value)));
    graph.replay();
    EXPECT_EQ(out.read(), std::vector<int>(out.size(), 512 * value * value));
  }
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
  for (const sm::tiling pinned : tilings()) {
    for (const byte* const p : {in, in + 1}) {
      EXPECT_EQ(last_of(sm::gemm(gpu, 1, sm::batch(left(p), 2, far), sm::batch(right(p), 2, far), 0,
                                 sm::batch(result(out), 2, far), pinned),
                        far + size * size - 1),
                4 * size)
          << pinned.name;
      EXPECT_EQ(last_of(sm::gemm(gpu, 1, sm::matrix<sm::layout::row_major>(p, size, size, leading),
                                 sm::matrix(p, size, size, leading), 0, sm::matrix(out, size, size, leading), pinned),
                        (size - 1) * (leading + 1)),
                4 * size)
          << pinned.name;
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
