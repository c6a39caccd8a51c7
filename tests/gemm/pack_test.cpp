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

template <class Packed>
std::vector<int> bytes_in(const buffer<Packed>& packed) {
  std::vector<int> bytes;
  for (const Packed byte : packed.read()) bytes.push_back(byte.bits);
  return bytes;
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

// Each item is 3 x 3, and so leaves half of its fifth byte as it was. The last item is past the count.
TEST_P(PackFromHost, DoesEveryItemOfAnyCount) {
  for (const int count : batch_counts(where())) {
    std::vector<int> values((count + 1) * 9);
    std::vector<int> wanted((count + 1) * 5, 0x55);
    for (int e = 0; e < count * 9; ++e) {
      values[e] = e * 7 % 16;
      wanted[e / 9 * 5 + e % 9 / 2] ^= (values[e] ^ 5) << e % 9 % 2 * 4;
    }
    const buffer<int> in(where(), values);
    const buffer<sm::uint4> packed(where(), std::vector<sm::uint4>(wanted.size(), {0x55}));
    const buffer<int> out(where(), std::vector<int>(values.size()));
    const auto items = sm::batch(sm::matrix<3, 3>(packed.data()), count, 10);
    ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
      const sm::status first = sm::pack(e, sm::batch(sm::matrix<3, 3>(in.data()), count), items);
      return first.ok() ? sm::unpack(e, items, sm::batch(sm::matrix<3, 3>(out.data()), count)) : first;
    })));
    EXPECT_TRUE(bytes_in(packed) == wanted) << count;
    EXPECT_TRUE(out.read() == values) << count;
  }
}

TEST_P(PackFromHost, TakesPointersInterleavedItemsAndOneViewForAll) {
  const buffer<int> in(where(), {1, 0, 0, 1, 1, 1});  // (1, 0, 1) and (0, 1, 1)
  const buffer<sm::bit> bits(where(), std::vector<sm::bit>(3, {0xf0}));
  const buffer<sm::bit*> pointers(where(), {bits.data() + 2, bits.data()});
  const buffer<int> out(where(), 6);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
    const sm::status first =
        sm::pack(e, sm::interleaved(sm::vector(in.data(), 3), 2), sm::batch(sm::vector(pointers.data(), 3), 2));
    return first.ok() ? sm::unpack(e, sm::vector(bits.data(), 3), sm::batch(sm::vector(out.data(), 3), 2)) : first;
  })));
  EXPECT_EQ(bytes_in(bits), (std::vector{0xf6, 0xf0, 0xf5}));
  EXPECT_EQ(out.read(), (std::vector{0, 1, 1, 0, 1, 1}));
}

TEST_P(PackFromHost, ItemsThatShareAByteAreRefused) {
  const buffer<int> plain(where(), std::vector<int>(18, 1));
  const buffer<sm::int4> packed(where(), std::vector<sm::int4>(12, {0}));
  const auto two = sm::batch(sm::matrix(plain.data(), 3, 3), 2);
  const auto items = [&](int leading, int count, int stride) {
    return sm::batch(sm::matrix(packed.data(), 3, 3, leading), count, stride);
  };
  const auto pack_into = [&](auto to) { return run_on(where(), [&](auto e) { return sm::pack(e, two, to); }); };
  const auto layout = sm::status_code::invalid_layout;
  EXPECT_TRUE(refused(pack_into(items(3, 2, 9)), layout, "pack: to has items that start inside a byte"));
  EXPECT_TRUE(refused(run_on(where(), [&](auto e) { return sm::unpack(e, items(3, 2, 9), two); }), layout,
                      "unpack: from has items that start inside a byte"));
  EXPECT_TRUE(refused(pack_into(items(7, 2, 4)), layout, "Round its leading dimension up"));
  EXPECT_TRUE(refused(pack_into(items(3, 2, 0)), layout, "overlap"));
  EXPECT_TRUE(refused(pack_into(items(3, 1, 10)), sm::status_code::invalid_problem, "to has 1 items"));
  EXPECT_EQ(bytes_in(packed), std::vector<int>(12, 0));

  ASSERT_TRUE(succeeded(pack_into(items(8, 2, 4))));
  EXPECT_EQ(bytes_in(packed), (std::vector{0x11, 1, 0x11, 1, 0x11, 1, 0x11, 1, 0x11, 1, 0x11, 1}));
}

TEST_P(PackFromHost, ItemsBetweenOneAnothersLinesTakeOnlyTheirOwnBytes) {
  constexpr int count = 1000;
  constexpr int far = 1 << 30;
  EXPECT_EQ(sm::detail::pack_bytes::steps(0, sm::matrix(static_cast<sm::int4*>(nullptr), 3, 2, far)), 4);
  const buffer<int> plain(where(), std::vector<int>(std::size_t{4} * count, 3));
  const buffer<sm::int4> packed(where(), std::size_t{2} * count);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
    return sm::pack(e, sm::batch(sm::matrix<2, 2>(plain.data()), count),
                    sm::batch(sm::matrix<2, 2>(packed.data(), sm::index_t{2} * count), count, 2));
  })));
  EXPECT_EQ(bytes_in(packed), std::vector<int>(std::size_t{2} * count, 0x33));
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
