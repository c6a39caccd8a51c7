#include <smalti/arch/mma.hpp>

#include <random>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchMma);

constexpr int warps = 3;
constexpr int depth = 8;  // Two steps, so that one feeds the next

/// Warp w adds A B to columns 8w to 8w + 7 of C.
struct multiply {
  const double *left, *right;
  double* sum;

  SMALTI_HOST_DEVICE void operator()() const {
    const auto A = sm::matrix<16, depth>(left);
    const auto B = sm::matrix<depth, 8 * warps>(right);
    const auto C = sm::matrix<16, 8 * warps>(sum);
    const int g = arch::lane() / 4;
    const int t = arch::lane() % 4;
    const int first = arch::thread_rank() / 32 * 8;
    const int j = first + 2 * t;
    double c[2][2] = {{C(g, j), C(g, j + 1)}, {C(g + 8, j), C(g + 8, j + 1)}};
    for (int k = t; k < t + depth; k += 4) {
      const double a[2] = {A(g, k), A(g + 8, k)};
      arch::mma_16x8x4(c, a, B(k, first + g));
    }
    for (int h = 0; h < 2; ++h) {
      for (int e = 0; e < 2; ++e) C(g + 8 * h, j + e) = c[h][e];
    }
  }
};

// The sums are integers of up to 52 bits: exact in any order, but only in full double precision.
TEST_P(ArchMma, AddsTheProductExactly) {
  std::mt19937 random(1);
  const auto draw = [&](int) { return std::uniform_int_distribution<int>(-(1 << 24), 1 << 24)(random); };
  const auto A = per_thread::expected<double>(16 * depth, draw);
  const auto B = per_thread::expected<double>(depth * 8 * warps, draw);
  const auto C = per_thread::expected<double>(16 * 8 * warps, draw);
  const auto oracle = [&](int at) {
    auto sum = static_cast<long long>(C[at]);
    for (int k = 0; k < depth; ++k) {
      sum += static_cast<long long>(A[at % 16 + 16 * k]) * static_cast<long long>(B[k + at / 16 * depth]);
    }
    return sum;
  };

  const support::buffer<double> left(where(), A), right(where(), B), sum(where(), C);
  ASSERT_TRUE(
      support::succeeded(support::run(where(), {1, 32 * warps}, multiply{left.data(), right.data(), sum.data()})));
  EXPECT_EQ(sum.read(), per_thread::expected<double>(16 * 8 * warps, oracle));
}

}  // namespace
