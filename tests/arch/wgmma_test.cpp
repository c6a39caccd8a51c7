#include <smalti/arch/wgmma.hpp>

#include <cmath>
#include <random>

#include "arch/hopper.hpp"

#ifndef __CUDACC__
SMALTI_HOPPER_STAND_IN(ArchWgmma)
#else

#include <cuda_fp16.h>

namespace {

namespace ptx = arch::ptx;

SMALTI_HOPPER_SUITE(ArchWgmma);

constexpr int line_words = arch::line_bytes / 4;

/// Copies rows of 128 bytes into a swizzled operand.
template <bool KMajor>
__device__ arch::wgmma_operand<KMajor> place(unsigned char* to, const unsigned* rows, int count) {
  for (int at = threadIdx.x; at < count * 64; at += blockDim.x) {
    const int row = at / 64, k = at % 64;
    const int byte = KMajor ? arch::swizzled(row, 2 * k) : arch::swizzled(row / 64 * 64 + k, row % 64 * 2);
    *reinterpret_cast<unsigned short*>(to + byte) = rows[at / 2] >> 16 * (at % 2);
  }
  return {arch::to_shared_address(to)};
}

template <class Left, class Right, class Sum, int Columns, bool LeftKMajor, bool RightKMajor>
__global__ void multiply([[maybe_unused]] const unsigned* left, [[maybe_unused]] const unsigned* right,
                         [[maybe_unused]] float* product) {
  if constexpr (arch::has_hopper) {
    __shared__ __align__(1024) unsigned char memory[(64 + Columns) * arch::line_bytes];
    const auto a = place<LeftKMajor>(memory, left, 64);
    const auto b = place<RightKMajor>(memory + 64 * arch::line_bytes, right, Columns);
    arch::publish_box();
    __syncthreads();
    arch::wgmma_word<Sum> words[Columns * sizeof(Sum) / 8];
    for (auto& word : words) word = 77;  // The first step must ignore it.
    arch::begin_wgmmas();
    sm::detail::repeat<4>([&](int step) { arch::wgmma<Left, Right, Sum>(words, a, b, step, step > 0); });
    arch::commit_wgmmas();
    arch::wait_for_sums(words);
    Sum sums[Columns / 2];
    memcpy(sums, words, sizeof(sums));
    const int row = threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
    sm::detail::repeat<Columns / 2>([&](int e) {
      product[(row + e / 2 % 2 * 8) * Columns + e / 4 * 8 + threadIdx.x % 4 * 2 + e % 2] = static_cast<float>(sums[e]);
    });
  }
}

/// Any integers, or floats that are small whole numbers. Every sum is then exact.
template <class Kind>
std::vector<unsigned> random_rows(std::mt19937& random, int count) {
  std::vector<unsigned> allowed;
  for (unsigned top = 0; top < 1U << std::min(Kind::bits, 16); ++top) {
    const unsigned bits = Kind::bits == 32 ? top << 16 : top;
    const double value = Kind::element(bits, 0);
    if (std::is_integral_v<typename Kind::sum> || (std::abs(value) <= 4 && value == std::round(value)))
      allowed.push_back(bits);
  }
  return per_thread::expected<unsigned>(count * line_words, [&](int) {
    unsigned word = 0;
    for (int n = 0; n < Kind::per_word; ++n) word |= allowed[random() % allowed.size()] << n * Kind::bits;
    return word;
  });
}

template <class Left, class Right, class Sum, int Columns, bool LeftKMajor = true, bool RightKMajor = true>
void check(const support::executor& where) {
  SCOPED_TRACE(testing::Message() << Left::name << " by " << Right::name << ", " << Columns << " columns");
  std::mt19937 random(Columns);
  const std::vector<unsigned> A = random_rows<Left>(random, 64), B = random_rows<Right>(random, Columns);
  const auto oracle = [&](int at) {
    double sum = 0;
    for (int k = 0; k < line_words * Left::per_word; ++k) {
      sum += 1.0 * Left::element(A[at / Columns * line_words + k / Left::per_word], k % Left::per_word) *
             Right::element(B[at % Columns * line_words + k / Left::per_word], k % Left::per_word);
    }
    return static_cast<float>(sum);
  };
  const support::buffer<unsigned> left(where, A), right(where, B);
  const support::buffer<float> product(where, 64 * Columns);
  support::run_cluster(1, 128, multiply<Left, Right, Sum, Columns, LeftKMajor, RightKMajor>, left.data(), right.data(),
                       product.data());
  EXPECT_EQ(product.read(), per_thread::expected<float>(64 * Columns, oracle));
}

TEST_P(ArchWgmma, MultipliesEveryKindOfWord) {
  check<ptx::tf32, ptx::tf32, float, 64>(where());
  check<ptx::e4m3, ptx::e5m2, float, 128>(where());
  check<ptx::s8, ptx::u8, int, 256>(where());
  check<ptx::b1_and, ptx::b1_and, int, 64>(where());
  check<ptx::f16, ptx::f16, __half, 64>(where());
}

TEST_P(ArchWgmma, ReadsSixteenBitOperandsEitherWay) {
  check<ptx::f16, ptx::f16, float, 256, true, false>(where());
  check<ptx::bf16, ptx::bf16, float, 64, false, true>(where());
  check<ptx::bf16, ptx::bf16, float, 128, false, false>(where());
}

}  // namespace

#endif
