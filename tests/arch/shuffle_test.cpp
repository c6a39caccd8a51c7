// shuffle, shuffle_xor and butterfly.
#include <smalti/arch/warp.hpp>

#include <cstdint>
#include <random>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchShuffle);

constexpr int threads = 64;

/// A size that is no multiple of a word.
struct seven_bytes {
  unsigned char bytes[7];

  bool operator==(const seven_bytes& other) const { return std::memcmp(bytes, other.bytes, sizeof(bytes)) == 0; }
};

template <class T>
std::vector<T> random_bits() {
  std::mt19937_64 random(sizeof(T));
  std::vector<T> values(threads);
  for (T& value : values) {
    const std::uint64_t bits = random();
    std::memcpy(&value, &bits, sizeof(T));
  }
  return values;
}

/// The source runs from below zero to past the width, and some lanes share one.
SMALTI_HOST_DEVICE int source_for(int number) { return number * number / 3 - 40; }

template <int Width, class T>
struct shuffle_in_groups {
  const T* values;
  bool whole_warp;

  SMALTI_HOST_DEVICE T operator()(int number) const {
    if (!whole_warp && number / Width % 3 == 1) return values[number];  // These groups stay away.
    const unsigned mask = whole_warp ? arch::full_mask : arch::lane_mask(arch::lane() / Width * Width, Width);
    return arch::shuffle<Width>(mask, values[number], source_for(number));
  }
};

template <int Width, class T>
void check_shuffle(const support::executor& where) {
  const std::vector<T> values = random_bits<T>();
  const support::buffer<T> in(where, values);
  for (const bool whole_warp : {true, false}) {
    const auto oracle = [&](int number) {
      if (!whole_warp && number / Width % 3 == 1) return values[number];
      return values[number / Width * Width + (source_for(number) % Width + Width) % Width];
    };
    EXPECT_EQ(per_thread::results<T>(where, {1, threads}, shuffle_in_groups<Width, T>{in.data(), whole_warp}),
              per_thread::expected<T>(threads, oracle))
        << "width " << Width << ", " << sizeof(T) << " bytes";
  }
}

TEST_P(ArchShuffle, ReadsItsSourceModuloTheWidth) {
  check_shuffle<1, int>(where());
  check_shuffle<2, int>(where());
  check_shuffle<4, int>(where());
  check_shuffle<8, int>(where());
  check_shuffle<16, int>(where());
  check_shuffle<32, int>(where());
}

TEST_P(ArchShuffle, MovesEveryByteOfAValue) {
  check_shuffle<32, unsigned char>(where());
  check_shuffle<8, std::uint64_t>(where());
  check_shuffle<4, seven_bytes>(where());
}

struct exchange {
  int distance;

  SMALTI_HOST_DEVICE double operator()(int number) const {
    return arch::shuffle_xor(arch::full_mask, number + 0x1p-40, distance);
  }
};

TEST_P(ArchShuffle, XorExchangesWithEveryDistance) {
  for (int distance = 0; distance < 32; ++distance) {
    EXPECT_EQ(per_thread::results<double>(where(), {1, threads}, exchange{distance}),
              per_thread::expected<double>(threads, [=](int number) { return (number ^ distance) + 0x1p-40; }));
  }
}

template <int Width>
struct sum_groups {
  const float* values;

  SMALTI_HOST_DEVICE float operator()(int number) const {
    return arch::butterfly<Width>(arch::lane_mask(arch::lane() / Width * Width, Width), values[number], sm::plus{});
  }
};

template <int Width>
void check_butterfly(const support::executor& where) {
  std::mt19937 random(Width);
  const auto values =
      per_thread::expected<float>(threads, [&](int) { return std::normal_distribution<float>()(random); });
  const support::buffer<float> in(where, values);
  const auto oracle = [&](int number) {
    const auto first = values.begin() + number / Width * Width;
    std::vector<float> group(first, first + Width);
    for (int half = Width / 2; half > 0; half /= 2) {
      for (int i = 0; i < half; ++i) group[i] += group[i + half];
    }
    return group[0];
  };
  EXPECT_EQ(per_thread::results<float>(where, {1, threads}, sum_groups<Width>{in.data()}),
            per_thread::expected<float>(threads, oracle))
      << "width " << Width;
}

TEST_P(ArchShuffle, AButterflyGivesItsWholeGroupTheBitsOfAPairwiseSum) {
  check_butterfly<1>(where());
  check_butterfly<2>(where());
  check_butterfly<4>(where());
  check_butterfly<8>(where());
  check_butterfly<16>(where());
  check_butterfly<32>(where());
}

}  // namespace
