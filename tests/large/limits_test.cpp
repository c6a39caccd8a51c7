// Levels 1 and 2 past 2^31 elements, and in a CUDA graph.
#include <cmath>

#include "large/vast_memory.hpp"

namespace support {
namespace {

constexpr sm::index_t past_int = sm::index_t{1} << 31;

class LargeLimits : public on_executor {
 protected:
  /// The simulator's checks would need more memory than the operands.
  template <class Call>
  static testing::AssertionResult ran(Call call) {
    return succeeded(run_on(where(), [&](auto e) {
      if constexpr (!std::is_same_v<decltype(e), sm::device>) e.checks = false;
      return call(e);
    }));
  }

  static auto vector(float* data, sm::index_t size, sm::index_t increment = 1) {
    return sm::vector(data, size, increment);
  }
};

INSTANTIATE_TEST_SUITE_P(, LargeLimits, testing::ValuesIn(executors()), testing::PrintToStringParamName());

TEST_P(LargeLimits, HugeStrides) {
  constexpr int n = 400;
  constexpr sm::index_t leading = past_int / (n - 2) + 1;
  const vast_memory memory(where(), n * leading);
  if (memory.data() == nullptr) GTEST_SKIP() << "There is no room for 8.7 GB.";
  const auto A = sm::matrix(memory.data(), n, n, leading);
  const auto x = vector(memory.data() + n, n, leading);
  const auto y = vector(memory.data() + n + 1, n, -leading);
  for (int i = 0; i < n; ++i) memory.set(n + i * leading, 1);
  const auto sum_of = [&](auto v) {
    float sum = -1;
    EXPECT_TRUE(ran([&](auto e) { return sm::asum(e, v, sm::on_host(&sum)); }));
    return sum;
  };

  ASSERT_TRUE(ran([&](auto e) { return sm::ger(e, 1, x, x, A); }));
  EXPECT_EQ(memory[(n - 1) * (leading + 1)], 1);
  ASSERT_TRUE(ran([&](auto e) { return sm::gemv(e, 1, sm::transposed(A), x, 0, y); }));
  ASSERT_TRUE(ran([&](auto e) { return sm::symv(e, 1, A, x, 1, y); }));
  ASSERT_TRUE(ran([&](auto e) { return sm::gemv(e, 1, sm::banded(memory.data(), n, n, 1, 0, leading), x, 1, y); }));
  EXPECT_EQ(sum_of(y), n * (2 * n + 2) - 1);
  ASSERT_TRUE(ran([&](auto e) { return sm::trmv(e, sm::lower(A), x); }));
  EXPECT_EQ(memory[n + (n - 1) * leading], n);
  ASSERT_TRUE(ran([&](auto e) { return sm::trsv(e, sm::lower(A), x); }));
  ASSERT_TRUE(ran([&](auto e) { return sm::axpy(e, 2, x, x); }));
  EXPECT_EQ(sum_of(x), 3 * n);
}

TEST_P(LargeLimits, HugeVector) {
  if (!where().is_gpu()) GTEST_SKIP() << "The simulator takes minutes for so many elements.";
  constexpr sm::index_t n = past_int + 9001;
  const vast_memory memory(where(), n);
  if (memory.data() == nullptr) GTEST_SKIP() << "There is no room for 8.6 GB.";
  const auto x = vector(memory.data(), n);
  memory.set(7, 1);
  memory.set(past_int, 2);
  memory.set(n - 1, -4);
  float sum = 0;
  sm::index_t largest = 0;
  ASSERT_TRUE(ran([&](auto e) { return sm::axpy(e, 2, x, x); }));
  ASSERT_TRUE(ran([&](auto e) { return sm::asum(e, x, sm::on_host(&sum)); }));
  ASSERT_TRUE(ran([&](auto e) { return sm::iamax(e, x, sm::on_host(&largest)); }));
  EXPECT_EQ(sum, 21);
  EXPECT_EQ(largest, n);
}

TEST_P(LargeLimits, HugePackedMatrix) {
  if (!where().is_gpu()) GTEST_SKIP() << "The simulator takes minutes for so many elements.";
  constexpr int n = 66000;
  const vast_memory memory(where(), sm::index_t{n} * (n + 1) / 2);
  if (memory.data() == nullptr) GTEST_SKIP() << "There is no room for 8.7 GB.";
  const auto A = sm::upper(sm::packed(memory.data(), n));
  const buffer<float> ones(where(), std::vector<float>(n, 1));
  const buffer<float> results(where(), n);
  const auto x = vector(ones.data(), n);
  const auto y = vector(results.data(), n);
  ASSERT_TRUE(ran([&](auto e) { return sm::syr(e, 1, x, A); }));
  ASSERT_TRUE(ran([&](auto e) { return sm::symv(e, 1, A, x, 0, y); }));
  EXPECT_TRUE(results.read() == std::vector<float>(n, n));
  ASSERT_TRUE(ran([&](auto e) { return sm::trmv(e, sm::transposed(A), x); }));
  EXPECT_EQ(ones.read().back(), n);
  ASSERT_TRUE(ran([&](auto e) { return sm::trsv(e, sm::transposed(A), x); }));
  EXPECT_TRUE(ones.read() == std::vector<float>(n, 1));
}

TEST_P(LargeLimits, HugeExtents) {
  if (!where().is_gpu()) GTEST_SKIP() << "The simulator takes minutes for so many elements.";
  constexpr int n = INT_MAX;
  const vast_memory memory(where(), n);
  const vast_memory results(where(), n);
  if (memory.data() == nullptr || results.data() == nullptr) GTEST_SKIP() << "There is no room for 17.2 GB.";
  memory.set(n - 1, 3);
  const auto x = vector(memory.data(), n);
  const auto y = vector(results.data(), n);
  ASSERT_TRUE(
      ran([&](auto e) { return sm::gemv(e, 1, sm::matrix(memory.data(), 1, n), x, 0, vector(results.data(), 1)); }));
  EXPECT_EQ(results[0], 9);
  ASSERT_TRUE(ran([&](auto e) { return sm::gemv(e, 1, sm::banded(memory.data(), n, n, 0, 0, 1), x, 0, y); }));
  EXPECT_EQ(results[0], 0);
  EXPECT_EQ(results[n - 1], 9);
}

SMALTI_GPU_SUITE(LargeGraphs);

TEST_P(LargeGraphs, CallsWithScratchReplay) {
#ifdef __CUDACC__
  constexpr int n = 9000;
  const buffer<float> matrix(where(), std::vector<float>(3 * n, 1));
  const buffer<float> values(where(), n);
  const buffer<float> sum(where(), 1);
  const auto A = sm::lower(sm::banded(matrix.data(), n, n, 2, 0));
  const auto x = sm::vector(values.data(), n, 1);
  float waited = 0;
  const captured_graph graph([&](sm::device gpu) {
    EXPECT_TRUE(succeeded(sm::trmv(gpu, A, x)));
    EXPECT_TRUE(succeeded(sm::trsv(gpu, A, x)));
    EXPECT_TRUE(refused(sm::asum(gpu, x, sm::on_host(&waited)), sm::status_code::not_supported, "graph"));
    EXPECT_TRUE(succeeded(sm::asum(gpu, x, sum.data())));
  });
  for (const float value : {2.0F, 5.0F}) {
    values.write(std::vector<float>(n, value));
    graph.replay();
    EXPECT_EQ(sum.read()[0], value * n);
  }
#endif
}

}  // namespace
}  // namespace support
