// Masks, votes and the warp's maxima.
#include <smalti/arch/warp.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchVote);

struct make_mask {
  SMALTI_HOST_DEVICE unsigned operator()(int number) const {
    const int first = number % 32;
    const int count = number / 32;
    return first + count > 32 ? 0 : arch::lane_mask(first, count);
  }
};

TEST_P(ArchVote, AMaskNamesARunOfLanes) {
  const auto oracle = [](int number) {
    const int first = number % 32;
    const int end = first + number / 32;
    return end > 32 ? 0 : static_cast<unsigned>((1ULL << end) - (1ULL << first));
  };
  EXPECT_EQ(per_thread::results<unsigned>(where(), {33, 32}, make_mask{}),
            per_thread::expected<unsigned>(33 * 32, oracle));
}

/// The lanes of `mask` vote among themselves, and so do the others.
struct vote {
  unsigned mask, ayes;

  SMALTI_HOST_DEVICE unsigned operator()(int number) const {
    const bool aye = (ayes >> number % 32 & 1) != 0;
    if ((mask >> number % 32 & 1) != 0) return arch::ballot(mask, aye);
    return ~arch::ballot(~mask, aye);
  }
};

TEST_P(ArchVote, ABallotHasABitForEachLaneOfItsMask) {
  for (const unsigned mask : {0xffffffffU, 0x0000ff00U, 0x80000001U, 0x5a5a1234U}) {
    for (const unsigned ayes : {0U, 0xffffffffU, 0x80000000U, 0x3c96e1a7U}) {
      const auto oracle = [=](int number) { return (mask >> number % 32 & 1) != 0 ? ayes & mask : ~(ayes & ~mask); };
      EXPECT_EQ(per_thread::results<unsigned>(where(), {1, 64}, vote{mask, ayes}),
                per_thread::expected<unsigned>(64, oracle));
    }
  }
}

struct find_highest {
  unsigned lower_bits;

  SMALTI_HOST_DEVICE int operator()(int number) const {
    return arch::highest_bit(1U << number | lower_bits >> (31 - number));
  }
};

TEST_P(ArchVote, TheHighestBitIgnoresTheLowerOnes) {
  for (const unsigned lower_bits : {0U, 0xffffffffU, 0x12345678U}) {
    EXPECT_EQ(per_thread::results<int>(where(), {1, 32}, find_highest{lower_bits}),
              per_thread::expected<int>(32, [](int number) { return number; }));
  }
}

template <class T>
struct find_largest {
  const T* values;

  SMALTI_HOST_DEVICE T operator()(int number) const { return arch::warp_max(values[number]); }
};

/// Each of 32 warps gets the 32 values in another rotation.
template <class T, class Draw>
void check_largest(const support::executor& where, Draw draw) {
  const std::vector<T> drawn = per_thread::expected<T>(32, draw);
  const support::buffer<T> in(where, per_thread::expected<T>(1024, [&](int n) { return drawn[(n + n / 32) % 32]; }));
  EXPECT_EQ(per_thread::results<T>(where, {8, 128}, find_largest<T>{in.data()}),
            std::vector<T>(1024, *std::max_element(drawn.begin(), drawn.end())));
}

TEST_P(ArchVote, TheLargestWordIsUnsigned) {
  std::mt19937 random(1);
  check_largest<unsigned>(where(), [&](int) { return random(); });
  check_largest<unsigned>(where(), [](int lane) { return lane == 0 ? 0x80000000U : 0x7fffffffU; });
  check_largest<unsigned>(where(), [](int) { return 0U; });
}

}  // namespace
