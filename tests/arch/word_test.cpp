#include <smalti/arch/word.hpp>

#include <cmath>
#include <limits>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchWord);

constexpr float infinity = std::numeric_limits<float>::infinity();

/// The value of a code, by the definition of a binary format whose largest exponent is an ordinary one.
float value_of(int code, int exponent_bits, int fraction_bits) {
  const int fraction = code % (1 << fraction_bits);
  const int exponent = (code >> fraction_bits) % (1 << exponent_bits);
  const auto digits = static_cast<float>(exponent == 0 ? 2 * fraction : fraction + (1 << fraction_bits));
  const float magnitude = std::ldexp(digits, exponent - (1 << (exponent_bits - 1)) + 1 - fraction_bits);
  return code >> (exponent_bits + fraction_bits) != 0 ? -magnitude : magnitude;
}

/// A code for each thread, in the last place of a word whose other bits are ones.
template <class Kind>
struct decode {
  int step;

  SMALTI_HOST_DEVICE float operator()(int number) const {
    return Kind::element(static_cast<unsigned>(number * step) << (32 - Kind::bits) | ~0U >> Kind::bits,
                         Kind::per_word - 1);
  }
};

template <class Kind>
void check_codes(const support::executor& where, int exponent_bits, int step, int largest, bool has_infinity) {
  const auto values = per_thread::results<float>(where, {1, 256}, decode<Kind>{step});
  for (int number = 0; number < 256; ++number) {
    const int code = number * step;
    const int magnitude = code % (1 << (Kind::bits - 1));
    const float expected = value_of(code, exponent_bits, Kind::bits - 1 - exponent_bits);
    if (magnitude > largest + int{has_infinity}) {
      EXPECT_TRUE(std::isnan(values[number])) << Kind::name << " " << code;
    } else {
      EXPECT_EQ(values[number], magnitude > largest ? expected * infinity : expected) << Kind::name << " " << code;
    }
  }
}

TEST_P(ArchWord, DecodesSubnormalNormalAndSpecialValues) {
  check_codes<arch::ptx::e4m3>(where(), 4, 1, 0x7e, false);
  check_codes<arch::ptx::e5m2>(where(), 5, 1, 0x7b, true);
  check_codes<arch::ptx::f16>(where(), 5, 257, 0x7bff, true);
  check_codes<arch::ptx::bf16>(where(), 8, 257, 0x7f7f, true);
}

struct round_each {
  const float* values;
  bool to_half;

  SMALTI_HOST_DEVICE unsigned operator()(int number) const {
    return to_half ? arch::to_half_bits(values[number]) : arch::round_to_tf32(values[number]) >> 13;
  }
};

std::vector<unsigned> rounded(const support::executor& where, const std::vector<float>& values, bool to_half) {
  const support::buffer<float> in(where, values);
  return per_thread::results<unsigned>(where, {1, static_cast<int>(in.size())}, round_each{in.data(), to_half});
}

TEST_P(ArchWord, RoundsToTheEvenHalf) {
  EXPECT_EQ(rounded(where(), {-0.0F, 2049, 2051, -2049.5F, 2047.75F, 65519, 65520, -infinity, NAN}, true),
            (std::vector<unsigned>{0x8000, 0x6800, 0x6802, 0xe801, 0x6800, 0x7bff, 0x7c00, 0xfc00, 0x7fff}));
  EXPECT_EQ(rounded(where(), {0x1p-25F, 0x1.1p-25F, 0x3p-25F, 0x1.ffcp-15F}, true),
            (std::vector<unsigned>{0, 1, 2, 0x400}));
}

TEST_P(ArchWord, RoundsToTheNearestTf32) {
  const auto top_of = [](float value) { return arch::bit_cast<unsigned>(value) >> 13; };
  EXPECT_EQ(rounded(where(), {2048.75F, 2049, -2049, 4095.5F, infinity}, false),
            (std::vector<unsigned>{top_of(2048), top_of(2050), top_of(-2050), top_of(4096), top_of(infinity)}));
  EXPECT_TRUE(std::isnan(arch::bit_cast<float>(rounded(where(), {arch::bit_cast<float>(~0U)}, false)[0] << 13)));
}

}  // namespace
