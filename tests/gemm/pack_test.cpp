// Conversions to and from 4-bit and 1-bit matrices.
#include "support/fixture.hpp"

namespace support {
namespace {

TEST(Pack, TheFirstElementLiesInTheLowestBitsAndValuesSaturate) {
  const std::array<int, 9> values{1, -2, 100, -100, 0, 7, 0, 0, 3};
  std::array<sm::int4, 2> nibbles{};
  std::array<sm::uint4, 2> unsigned_nibbles{};
  std::array<sm::bit, 2> bits{{{0xff}, {0xf0}}};
  ASSERT_EQ(sm::pack(sm::thread{}, sm::vector(values.data(), 4), sm::vector(nibbles.data(), 4)), 0);
  ASSERT_EQ(sm::pack(sm::thread{}, sm::vector(values.data(), 4), sm::vector(unsigned_nibbles.data(), 4)), 0);
  ASSERT_EQ(sm::pack(sm::thread{}, sm::vector(values.data(), 9), sm::vector(bits.data(), 9)), 0);
  EXPECT_EQ(nibbles[0].bits | nibbles[1].bits << 8, 0x87e1);
  EXPECT_EQ(unsigned_nibbles[0].bits | unsigned_nibbles[1].bits << 8, 0x0f01);
  EXPECT_EQ(bits[0].bits | bits[1].bits << 8, 0xf12f);
  EXPECT_EQ(sm::pack(sm::thread{}, sm::vector(values.data(), 3), sm::vector(nibbles.data(), 4)), -2);
}

SMALTI_EXECUTOR_SUITE(PackFromHost);

TEST_P(PackFromHost, LinesThatShareAByteMakeTheRoundTripAndGapsStay) {
  constexpr int rows = 37;
  constexpr int cols = 19;
  constexpr int leading = 21;
  std::vector<signed char> values(rows * cols);
  for (int e = 0; e < rows * cols; ++e) values[e] = static_cast<signed char>(e * 7 % 16 - 8);
  const buffer<signed char> in(where(), values);
  const buffer<sm::int4> packed(where(), std::vector<sm::int4>(rows * leading / 2 + 1, {0x55}));
  const buffer<int> out(where(), rows * leading);
  const auto packed_as = [&](int width) {
    return sm::matrix<sm::layout::row_major>(packed.data(), rows, width, leading);
  };
  ASSERT_TRUE(succeeded(
      run_on(where(), [&](auto e) { return sm::pack(e, sm::matrix(in.data(), rows, cols), packed_as(cols)); })));
  ASSERT_TRUE(succeeded(run_on(
      where(), [&](auto e) { return sm::unpack(e, packed_as(leading), sm::matrix(out.data(), rows, leading)); })));
  std::vector<int> expected(values.begin(), values.end());
  expected.resize(out.size(), 5);
  EXPECT_EQ(out.read(), expected);
  EXPECT_TRUE(
      refused(run_on(where(), [&](auto e) { return sm::pack(e, sm::matrix(in.data(), rows, 3), packed_as(cols)); }),
              sm::status_code::invalid_problem, "pack: to is 37 x 19, but must be 37 x 3"));
}

TEST_P(PackFromHost, LinesThatRunBackwardsAreRefused) {
  const buffer<signed char> in(where(), std::vector<signed char>(16, 3));
  const buffer<sm::int4> packed(where(), 8);
  const auto to = sm::matrix<sm::layout::row_major>(packed.data() + 6, 4, 4, -4);
  EXPECT_TRUE(refused(run_on(where(), [&](auto e) { return sm::pack(e, sm::matrix(in.data(), 4, 4), to); }),
                      sm::status_code::invalid_layout, "negative leading dimension"));
  EXPECT_TRUE(packed.untouched());

  const std::array<int, 16> values{};
  std::array<sm::int4, 8> nibbles{};
  EXPECT_EQ(sm::pack(sm::thread{}, sm::matrix(values.data(), 4, 4), sm::matrix(&nibbles[6], 4, 4, -4)), -2);
}

}  // namespace
}  // namespace support
