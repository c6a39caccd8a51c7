#include <smalti/arch/mma.hpp>

#include <cmath>
#include <random>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchMma);

namespace ptx = arch::ptx;

constexpr int cols = 16;   // Of C: 8 for each of two warps
constexpr int words = 16;  // Of depth: several steps of most atoms, so that each feeds the next

/// A and B have a line of words for each row or column of C. Both kernels add their product to C.
template <class Left, class Right, int Words, bool HalfSums>
struct multiply {
  using atom = arch::mma_atom<Left, Right, Words>;
  using word = typename atom::word;
  const word *A, *B;
  typename atom::sum* C;
  bool on_cuda_cores;

  SMALTI_HOST_DEVICE void operator()() const {
    const int g = arch::lane() / 4;
    const int t = arch::lane() % 4;
    const int first = arch::thread_rank() / 32 * 8;
    const auto row = [&](int n) { return g + n / 2 * 8; };
    const auto col = [&](int n) { return first + 2 * t + n % 2; };
    typename atom::sum c[4];
    for (int n = 0; n < 4; ++n) c[n] = C[row(n) + 16 * col(n)];
    for (int k = 0; k < words && on_cuda_cores; ++k) {
      for (int n = 0; n < 4; ++n) {
        c[n] = arch::add_words<Left, Right>(c[n], A[row(n) * words + k], B[col(n) * words + k]);
      }
    }
    for (int k = 0; k < words && !on_cuda_cores; k += Words) {
      word a[Words / 2];
      word b[Words / 4];
      for (int n = 0; n < Words / 2; ++n) a[n] = A[(g + n % 2 * 8) * words + k + t + n / 2 * 4];
      for (int q = 0; q < Words / 4; ++q) b[q] = B[(first + g) * words + k + t + 4 * q];
      if constexpr (HalfSums) {
        unsigned pairs[2] = {};
        for (int n = 0; n < 4; ++n) pairs[n / 2] |= arch::to_half_bits(c[n]) << n % 2 * 16;
        atom::add(pairs, a, b);
        for (int n = 0; n < 4; ++n) c[n] = ptx::f16::element(pairs[n / 2], n % 2);
      } else {
        atom::add(c, a, b);
      }
    }
    for (int n = 0; n < 4; ++n) C[row(n) + 16 * col(n)] = c[n];
  }
};

/// The integers that a format is tested on, and how it encodes them.
struct format {
  int lowest, highest;
  int exponent_bits = 0;  // None in an integer

  unsigned encoded(int value, int bits) const {
    if (exponent_bits == 0 || value == 0) return value & (~0U >> (32 - bits));
    const int fraction_bits = bits - 1 - exponent_bits;
    const int exponent = std::ilogb(value);
    const auto fraction = static_cast<unsigned>(std::ldexp(std::abs(value), fraction_bits - exponent));
    const unsigned biased = exponent + (1 << (exponent_bits - 1)) - 1;
    return (value < 0 ? 1U << (bits - 1) : 0) | biased << fraction_bits | (fraction - (1U << fraction_bits));
  }
};

template <class Kind>
std::vector<typename Kind::word> packed(const std::vector<int>& values, format code) {
  std::vector<typename Kind::word> result(values.size() / Kind::per_word);
  for (std::size_t n = 0; n < values.size(); ++n) {
    if constexpr (Kind::bits == 64) {
      result[n] = values[n];
    } else {
      result[n / Kind::per_word] |= code.encoded(values[n], Kind::bits) << n % Kind::per_word * Kind::bits;
    }
  }
  return result;
}

/// The ranges are as wide as leaves every sum exact.
template <class Left, class Right = Left, int Words = 8, bool HalfSums = false>
void check_product(const support::executor& where, format left, format right) {
  using sum = typename Left::sum;
  constexpr int depth = words * Left::per_word;
  std::mt19937 random(1);
  const auto draw = [&](int count, format code) {
    std::uniform_int_distribution<int> range(code.lowest, code.highest);
    return per_thread::expected<int>(count, [&](int) { return range(random); });
  };
  const auto A = draw(16 * depth, left);
  const auto B = draw(cols * depth, right);
  const auto C = draw(16 * cols, left);
  const auto oracle = [&](int at) {
    long long total = C[at];
    for (int k = 0; k < depth; ++k) {
      const long long a = A[at % 16 * depth + k];
      const long long b = B[at / 16 * depth + k];
      total += std::is_same_v<Left, ptx::b1_xor> ? a ^ b : a * b;
    }
    return static_cast<sum>(total);
  };

  const support::buffer<typename Left::word> a(where, packed<Left>(A, left)), b(where, packed<Right>(B, right));
  for (const bool on_cuda_cores : {false, true}) {
    const support::buffer<sum> c(where, std::vector<sum>(C.begin(), C.end()));
    const multiply<Left, Right, Words, HalfSums> kernel{a.data(), b.data(), c.data(), on_cuda_cores};
    ASSERT_TRUE(support::succeeded(support::run(where, {1, 4 * cols}, kernel)));
    EXPECT_EQ(c.read(), per_thread::expected<sum>(16 * cols, oracle))
        << Left::name << " times " << Right::name << (on_cuda_cores ? " on the CUDA cores" : "");
  }
}

TEST_P(ArchMma, DoubleKeepsItsFullPrecision) {
  const format wide{-(1 << 24), 1 << 24};
  check_product<ptx::f64>(where(), wide, wide);
  check_product<ptx::f64, ptx::f64, 4>(where(), wide, wide);
  check_product<ptx::f64, ptx::f64, 16>(where(), wide, wide);
}

TEST_P(ArchMma, NarrowFloatsAreExactOnIntegers) {
  check_product<ptx::tf32>(where(), {-2047, 2047, 8}, {-255, 255, 8});
  check_product<ptx::f16>(where(), {-2047, 2047, 5}, {-127, 127, 5});
  check_product<ptx::f16, ptx::f16, 8, true>(where(), {-7, 7, 5}, {-7, 7, 5});
  check_product<ptx::bf16>(where(), {-255, 255, 8}, {-255, 255, 8});
  check_product<ptx::e4m3, ptx::e5m2>(where(), {-15, 15, 4}, {-7, 7, 5});
  check_product<ptx::e5m2, ptx::e4m3>(where(), {-7, 7, 5}, {-15, 15, 4});
}

TEST_P(ArchMma, IntegersMixTheirSigns) {
  check_product<ptx::s8, ptx::u8>(where(), {-128, 127}, {0, 255});
  check_product<ptx::u8, ptx::s8>(where(), {0, 255}, {-128, 127});
  check_product<ptx::s4, ptx::u4>(where(), {-8, 7}, {0, 15});
  check_product<ptx::u4, ptx::s4>(where(), {0, 15}, {-8, 7});
}

TEST_P(ArchMma, BitsAreCounted) {
  check_product<ptx::b1_and>(where(), {0, 1}, {0, 1});
  check_product<ptx::b1_xor>(where(), {0, 1}, {0, 1});
}

}  // namespace
