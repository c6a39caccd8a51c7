// The tensor cores' product, in one shape and one fragment layout for every type.
#pragma once

#include <smalti/arch/mma_instruction.hpp>
#include <smalti/arch/warp.hpp>

namespace smalti::detail::arch {

/// The architecture whose tensor cores this code is being compiled for. It is 0 on the host, and if they are off.
#if defined(__CUDA_ARCH__) && !defined(SMALTI_NO_TENSOR_CORES)
constexpr int mma_architecture = __CUDA_ARCH__ / 10;
#else
constexpr int mma_architecture = 0;
#endif

/// C (16 x 8) += A (16 x Words words) B (Words words x 8), by a whole warp. Left and Right are kinds of word (ptx::f16
/// and so on) of one width. With g = lane / 4 and t = lane % 4, a lane holds
///   a[h + 2q] = word t + 4q of row g + 8h,   b[q] = word t + 4q of column g,   c[2h + e] = C(g + 8h, 2t + e).
/// Only double comes 4 and 16 words deep too.
template <class Left, class Right = Left, int Words = 8>
class mma_atom {
  static_assert(Left::bits == Right::bits && (Words == 8 || ((Words == 4 || Words == 16) && is_same<Left, ptx::f64>)));
  static constexpr int steps = Words / 4;

 public:
  using word = typename Left::word;
  using sum = typename Left::sum;
  static constexpr int depth = Words * Left::per_word;  // In elements
  static constexpr int least_architecture = Left::least_architecture;

  /// If not, `add` gathers its operands by shuffles, which is right but slow.
  static constexpr bool in_hardware = mma_architecture >= least_architecture;

  SMALTI_INLINE static void add(sum (&c)[4], const word (&a)[2 * steps], const word (&b)[steps]) {
    if constexpr (in_hardware) {
      on_tensor_cores(c, a, b);
    } else {
      by_shuffles(c, a, b);
    }
  }

  /// For ptx::f16, with the sums in half too: c[h] holds those of row g + 8h.
  SMALTI_INLINE static void add(unsigned (&c)[2], const word (&a)[2 * steps], const word (&b)[steps]) {
    static_assert(is_same<Left, ptx::f16>);
    if constexpr (in_hardware) {
      on_tensor_cores(c, a, b);
    } else {
      float wide[4];
      repeat<4>([&](int n) { wide[n] = ptx::f16::element(c[n / 2], n % 2); });
      by_shuffles(wide, a, b);
      for (int h = 0; h < 2; ++h) c[h] = to_half_bits(wide[2 * h]) | to_half_bits(wide[2 * h + 1]) << 16;
    }
  }

 private:
  template <class Sum, int Count>
  SMALTI_INLINE static void on_tensor_cores([[maybe_unused]] Sum (&c)[Count], [[maybe_unused]] const word* a,
                                            [[maybe_unused]] const word* b) {
#ifdef __CUDA_ARCH__
    constexpr bool is_double = is_same<Sum, double>;
    // Later GPUs have lost these instructions, and the assembler's stand-ins are calls that cost ten times as much.
    if constexpr (is_same<Left, ptx::b1_xor> && mma_architecture >= 90) {
      mma_atom<ptx::b1_and>::add(c, {a[0], a[1], a[2], a[3]}, {~b[0], ~b[1]});
      mma_atom<ptx::b1_and>::add(c, {~a[0], ~a[1], ~a[2], ~a[3]}, {b[0], b[1]});
    } else if constexpr ((Left::bits == 4 && mma_architecture >= 90) || (Left::bits == 1 && mma_architecture > 90)) {
      repeat<8 / Left::bits>([&](int n) {
        mma_atom<typename Left::byte, typename Right::byte>::add(
            c, {Left::bytes(a[0], n), Left::bytes(a[1], n), Left::bytes(a[2], n), Left::bytes(a[3], n)},
            {Right::bytes(b[0], n), Right::bytes(b[1], n)});
      });
    } else if constexpr (is_double ? mma_architecture < 90 : is_same<Sum, int> && mma_architecture < 80) {
      repeat<2 * steps>([&](int n) { mma_8x8<Left, Right>(c + n % 2 * 2, a[n], b[n / 2]); });
    } else if constexpr (Words == 4 || mma_architecture < 80) {
      repeat<steps>([&](int q) { mma_16x8<Left, Right>(c, a + 2 * q, b[q]); });
    } else if constexpr (Words == 16) {
      mma_16x8_deepest<Left, Right>(c, a, b);
    } else {
      mma_16x8_deep<Left, Right>(c, a, b);
    }
#endif
  }

  SMALTI_INLINE static void by_shuffles(sum (&c)[4], const word* a, const word* b) {
    struct {
      word a[2 * steps], b[steps];
    } mine;
    repeat<2 * steps>([&](int n) { mine.a[n] = a[n]; });
    repeat<steps>([&](int q) { mine.b[q] = b[q]; });
    const int me = lane();
    exchange(mine, [&](auto of) {
      SMALTI_DETAIL_NO_UNROLL
      for (int t = 0; t < 4; ++t) {
        const auto rows = of(me / 4 * 4 + t);
        repeat<2>([&](int e) {
          const auto column = of(me % 4 * 8 + 4 * e + t);
          repeat<2 * steps>([&](int n) {
            sum& total = c[n % 2 * 2 + e];
            total = add_words<Left, Right>(total, rows.a[n], column.b[n / 2]);
          });
        });
      }
    });
  }
};

}  // namespace smalti::detail::arch
