#include <smalti/gemm/repack.hpp>

#include <random>

#include <smalti/gemm/hopper/shape.hpp>

#include "arch/per_thread.hpp"

namespace {

namespace matmul = sm::detail::matmul;
using bytes = std::vector<unsigned char>;
using sm::index_t;

SMALTI_EXECUTOR_SUITE(Repack);

/// In elements. The source starts `offset` whole bytes or elements into its buffer.
struct layout {
  int length, lines, items;
  index_t step, leading, item_stride;
  int offset = 0;
  bool is_scattered = false;
};

const layout layouts[] = {
    {1, 1, 1, 1, 1, 0},
    {141, 67, 1, 1, 143, 0, 1},         // Misaligned lines
    {288, 65, 2, 1, 288, 288 * 65, 3},  // Packed lines start on bytes
    {37, 70, 2, 71, 1, 2701},           // A transpose, whose packed items start in mid-byte
    {19, 50, 1, 3, 58, 0},              // No unit stride
    {40, 64, 1, -1, -41, 0, 2700},      // Backwards
    {33, 5, 3, 1, 0, 0},                // Every line is the same
    {35, 9, 3, 1, 40, 7, 0, true},      // An array of pointers
};

bool bit_at(const bytes& memory, index_t at) { return (memory.at(at / 8) >> at % 8 & 1) != 0; }

/// Repacks random bits. Returns the lines, and sets `expected` to those of a plain copy.
template <class T, class Recoding = matmul::no_recoding>
bytes repacked(const support::executor& where, const layout& from, bytes& expected, bool is_left = true) {
  constexpr int bits = sm::detail::bits_of<T>;
  constexpr int expansion = std::is_same_v<Recoding, matmul::no_recoding> ? 1 : 2;
  constexpr int pointer_step = 400;
  std::mt19937 random(from.length);
  const bytes source = per_thread::expected<unsigned char>(40000 * sizeof(T), [&](int) { return random(); });
  const index_t leading = sm::detail::round_up(from.length * expansion, 1024 / bits);

  expected.assign(from.items * from.lines * leading / expansion * bits / 8, 0);
  for (int line = 0; line < from.items * from.lines; ++line) {
    const int item = line / from.lines;
    const index_t start = (from.offset + (from.is_scattered ? item * pointer_step : 0)) * 8 * index_t{sizeof(T)} +
                          ((from.is_scattered ? 1 : item) * from.item_stride + line % from.lines * from.leading) * bits;
    for (int bit = 0; bit < from.length * bits; ++bit) {
      const index_t to = line * leading / expansion * bits + bit;
      if (bit_at(source, start + bit / bits * from.step * bits + bit % bits)) expected[to / 8] |= 1 << to % 8;
    }
  }

  const support::buffer<unsigned char> input(where, source), output(where, expected.size() * expansion);
  const T* const data = reinterpret_cast<const T*>(input.data()) + from.offset;
  const support::buffer<const T*> pointers(where, {data, data + pointer_step, data + 2 * pointer_step});
  const matmul::repack_kernel<T, Recoding> kernel{
      {{data, from.leading, from.item_stride, from.is_scattered ? pointers.data() : nullptr},
       from.step,
       from.length,
       from.lines,
       from.items,
       {reinterpret_cast<T*>(output.data()), leading, leading * from.lines},
       is_left}};
  EXPECT_TRUE(support::succeeded(
      support::run_on(where, [&](auto e) { return sm::detail::launch_overlapping(e, kernel.blocks(), kernel); })));
  return output.read();
}

template <class T>
void check_copies(const support::executor& where) {
  for (const layout& from : layouts) {
    bytes expected;
    const bytes actual = repacked<T>(where, from, expected);
    EXPECT_TRUE(actual == expected) << sm::detail::bits_of<T> << " bits, layout " << &from - layouts;
  }
}

TEST_P(Repack, CopiesAnyLayoutAndPadsWithZeros) {
  check_copies<sm::bit>(where());
  check_copies<sm::int4>(where());
  check_copies<unsigned short>(where());
  check_copies<double>(where());
}

TEST_P(Repack, WidensEvenNibblesAndThenOddOnes) {
  bytes plain;
  const bytes actual = repacked<sm::int4, matmul::hopper::widening<true>>(where(), layouts[2], plain);
  const auto oracle = [&](int at) {
    const int nibble = plain[at / 8 * 4 + at % 4] >> (at / 4 % 2 * 4) & 15;
    return nibble < 8 ? nibble : nibble - 16;
  };
  EXPECT_TRUE(actual == per_thread::expected<unsigned char>(static_cast<int>(actual.size()), oracle));
}

TEST_P(Repack, ComplementsOppositeWordsOfTheTwoFactors) {
  for (const bool is_left : {true, false}) {
    bytes plain;
    const bytes actual = repacked<sm::bit, matmul::hopper::complementing>(where(), layouts[2], plain, is_left);
    const auto oracle = [&](int at) { return plain[at / 8 * 4 + at % 4] ^ (at / 4 % 2 == int{is_left} ? 255 : 0); };
    EXPECT_TRUE(actual == per_thread::expected<unsigned char>(static_cast<int>(actual.size()), oracle));
  }
}

}  // namespace
