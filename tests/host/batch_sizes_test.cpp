// Empty and very long batches, and offsets past 2^31.
#include <memory>
#include <vector>

#include "support/fixture.hpp"

namespace support {
namespace {

/// Item b is 4 I x = 4 (b, b, b), and fails if b ends in 99. The arrays hold one more item, which must stay as it is.
void check_count(const executor& where, int count) {
  constexpr int n = 3;
  std::vector<float> matrices((count + 1) * n * n);
  std::vector<float> sides((count + 1) * n);
  for (int e = 0; e < (count + 1) * n; ++e) {
    const int item = e / n;
    matrices[e * n + e % n] = item % 100 == 99 ? 0 : 4;
    sides[e] = static_cast<float>(4 * item);
  }
  std::vector<float> solutions = sides;
  std::vector<int> infos(count + 1, -9);
  const std::vector<int> unset = infos;
  for (int item = 0; item < count; ++item) {
    infos[item] = item % 100 == 99 ? 1 : 0;
    if (infos[item] == 0) std::fill_n(solutions.begin() + item * n, n, item);
  }

  for (const bool pivoted : {false, true}) {
    SCOPED_TRACE(testing::Message() << (pivoted ? "gesv of " : "posv of ") << count);
    const buffer<float> A(where, matrices);
    const buffer<float> b(where, sides);
    const buffer<int> pivots(where, count * n);
    const buffer<int> info(where, unset);
    const auto As = sm::batch(sm::matrix<n, n>(A.data()), count);
    const auto bs = sm::batch(sm::vector<n>(b.data()), count);
    ASSERT_TRUE(succeeded(run_on(where, [&](auto e) {
      return pivoted ? sm::gesv(e, As, pivots.data(), bs, info.data()) : sm::posv(e, As, bs, info.data());
    })));
    EXPECT_TRUE(b.read() == solutions);
    EXPECT_TRUE(info.read() == infos);
    EXPECT_EQ(A.read().back(), matrices.back());
  }
}

SMALTI_EXECUTOR_SUITE(BatchSizes);

TEST_P(BatchSizes, EveryItemAndNoMore) {
  for (const int count : {0, 1, 33, 128, 8192}) check_count(where(), count);
}

TEST_P(BatchSizes, HugeCounts) {
  if (is_repeat(where())) GTEST_SKIP() << "One of the simulator's orders is enough for so many items.";
  for (const int count : {65536, 524281}) check_count(where(), count);
}

SMALTI_GPU_SUITE(LongOffsets);

#ifdef __CUDACC__

/// Device memory that is too large to fill from the host. Null if the GPU lacks room.
std::unique_ptr<float, cudaError_t (*)(void*)> reserve(sm::index_t elements) {
  float* data = nullptr;
  if (cudaMalloc(&data, elements * sizeof(float)) != cudaSuccess) cudaGetLastError();
  return {data, cudaFree};
}

std::vector<float> fetch(const executor& where, const float* from, int elements) {
  std::vector<float> values(elements);
  where.memory->copy(values.data(), from, elements * sizeof(float));
  return values;
}

TEST_P(LongOffsets, HugeGemmBatch) {
  constexpr int n = 512;
  constexpr int count = 8209;
  const auto C = reserve(sm::index_t{count} * n * n);
  if (C == nullptr) GTEST_SKIP() << "The GPU lacks 8.6 GB of free memory.";
  std::vector<float> columns(count * n);
  for (int item = 0; item < count; ++item) std::fill_n(columns.begin() + item * n, n, item + 1);
  const buffer<float> A(where(), columns);
  const buffer<float> B(where(), std::vector<float>(count * n, 2));
  ASSERT_TRUE(succeeded(run_on_gpu([&](auto e) {
    return sm::gemm(e, 1.0F, sm::batch(sm::matrix(A.data(), n, 1), count), sm::batch(sm::matrix(B.data(), 1, n), count),
                    0.0F, sm::batch(sm::matrix(C.get(), n, n), count));
  })));
  for (const sm::index_t item : {0, 8191, 8192, count - 1}) {
    EXPECT_TRUE(fetch(where(), C.get() + item * n * n, n * n) == std::vector<float>(n * n, 2 * (item + 1))) << item;
  }
}

TEST_P(LongOffsets, HugeStride) {
  constexpr sm::index_t stride = sm::index_t{3} << 30;
  const auto memory = reserve(stride + 12);
  if (memory == nullptr) GTEST_SKIP() << "The GPU lacks 12.9 GB of free memory.";
  float* p = memory.get();
  const std::vector<float> first{1, 0, 0, 1, 5, 6, 7, 8, 0, 0, 0, 0};
  const std::vector<float> second{4, 0, 0, 4, 1, 2, 3, 4, 0, 0, 0, 0};
  where().memory->copy(p, first.data(), sizeof(float) * first.size());
  where().memory->copy(p + stride, second.data(), sizeof(float) * second.size());
  const auto items = [&](int offset) { return sm::batch(sm::matrix<2, 2>(p + offset), 2, stride); };
  const buffer<int> info(where(), 2);
  ASSERT_TRUE(succeeded(run_on_gpu([&](auto e) { return sm::gemm(e, 1.0F, items(0), items(4), 0.0F, items(8)); })));
  ASSERT_TRUE(succeeded(run_on_gpu([&](auto e) { return sm::posv(e, items(0), items(4), info.data()); })));
  EXPECT_EQ(fetch(where(), p + 4, 8), (std::vector<float>{5, 6, 7, 8, 5, 6, 7, 8}));
  EXPECT_EQ(fetch(where(), p + stride + 4, 8), (std::vector<float>{0.25, 0.5, 0.75, 1, 4, 8, 12, 16}));
  EXPECT_EQ(info.read(), (std::vector<int>{0, 0}));
}

#else

TEST_P(LongOffsets, NeedCuda) { FAIL() << "The fixture should have skipped this test."; }

#endif

}  // namespace
}  // namespace support
