// A warp's part of a tile, summed by mma.sync. The atom computes the transposed product, which leaves each lane with
// pairs of adjacent rows of C. So B is its 16-line operand, and A its 8-line one.
#pragma once

#include <smalti/arch/ldmatrix.hpp>
#include <smalti/arch/mma.hpp>
#include <smalti/arch/word_kind.hpp>
#include <smalti/gemm/portable/staged_slice.hpp>

namespace smalti::detail::matmul {

/// What the real and the complex form share.
template <class Arithmetic, int Rows, int Cols>
struct tensor_core_layout {
  using T = typename Arithmetic::left;
  static constexpr int rows = Rows, cols = Cols;
  static constexpr bool reads_mn_major = sizeof(T) > 1;

  /// The swizzle is what one cycle of a load reads from each line.
  template <class Factor, int Extent, int Depth>
  using slice = staged_slice<Factor, Extent, Depth,
                             Factor::is_k_major ? 4 * word_bytes<T>
                             : sizeof(T) == 2   ? 16
                                                : 32>;

  SMALTI_INLINE static int g() { return arch::lane() / 4; }
  SMALTI_INLINE static int t() { return arch::lane() % 4; }
};

template <class Arithmetic, int Rows, int Cols, int Words = 8>
class tensor_core_warp : public tensor_core_layout<Arithmetic, Rows, Cols> {
  using layout = tensor_core_layout<Arithmetic, Rows, Cols>;
  using mode = typename Arithmetic::mode;
  using atom = arch::mma_atom<arch::kind_of<typename Arithmetic::right, mode>,
                              arch::kind_of<typename Arithmetic::left, mode>, Words>;
  using word = typename atom::word;
  static constexpr bool sums_halves = is_same<mode, half_sums>;
  static_assert(Rows % 16 == 0 && Cols % 16 == 0);

 public:
  static constexpr int least_sm = atom::least_architecture;
  static constexpr int step_depth = atom::depth;

  struct fragments {
    word a[Rows / 8][Words / 4], b[Cols / 16][Words / 2];
  };

  /// Step `step` of slices that start at the warp's part.
  template <class Left, class Right>
  SMALTI_INLINE static fragments load(Left A, Right B, int step) {
    fragments loaded;
    repeat<Rows / 16>([&](int r) {
      load_lines<false>(A, 16 * r, step, [&](int h, int q, word value) { loaded.a[2 * r + h][q] = value; });
    });
    repeat<Cols / 16>([&](int c) {
      load_lines<true>(B, 16 * c, step, [&](int h, int q, word value) { loaded.b[c][h + 2 * q] = value; });
    });
    return loaded;
  }

  SMALTI_INLINE void add(fragments f) {
    if constexpr (is_same<mode, tf32>) {
      const auto round = [](word& value) { value = arch::round_to_tf32(arch::bit_cast<float>(value)); };
      repeat<Rows / 4>([&](int n) { round(f.a[n / 2][n % 2]); });
      repeat<Cols / 4>([&](int n) { round(f.b[n / 4][n % 4]); });
    }
    repeat<Cols / 16>([&](int c) { repeat<Rows / 8>([&](int r) { atom::add(sums_[c][r], f.b[c], f.a[r]); }); });
  }

  /// Calls f(i, j, packet) for the lane's pairs of adjacent rows.
  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) const {
    using pair = arch::packet<typename Arithmetic::sum, 2>;
    repeat<Cols / 8>([&](int c) {
      repeat<Rows / 8>([&](int r) {
        pair sums;
        memcpy(static_cast<void*>(&sums), &sums_[c / 2][r][c % 2 * (sums_halves ? 1 : 2)], sizeof(sums));
        f(8 * r + 2 * layout::t(), 8 * c + layout::g(), sums);
      });
    });
  }

 private:
  /// Calls take(h, q, word t + 4q of line g + 8h) for the 16 lines from `first` on. The atom wants its operands in
  /// consecutive registers: those of one q if Tall, and those of one h if not.
  template <bool Tall, class Slice, class Take>
  SMALTI_INLINE static void load_lines(Slice from, int first, int step, Take take) {
    constexpr bool is_k_major = Slice::factor::is_k_major;
    constexpr int bytes = sizeof(typename Slice::element);
    const auto h_of = [](int m) { return Tall ? m % 2 : m / 2; };
    const auto q_of = [](int m) { return Tall ? m / 2 : m % 2; };
    if constexpr (bytes == 2 || (bytes <= 4 && is_k_major)) {
      const int m = arch::lane() / 8;
      const int row = arch::lane() % 8;
      const Slice mine =
          from.moved(8 * h_of(m) + (is_k_major ? row : 0), step_depth / 2 * q_of(m) + (is_k_major ? 0 : row));
      const auto words = arch::load_matrices<!is_k_major>(mine.moved(first, step * step_depth).address());
      repeat<4>([&](int n) { take(h_of(n), q_of(n), words.values[n]); });
    } else {
      const Slice mine = from.moved(layout::g(), layout::t());
      repeat<Words / 2>([&](int n) {
        take(n % 2, n / 2,
             mine.moved(first + n % 2 * 8, step * step_depth + n / 2 * 4).template read<word>().values[0]);
      });
    }
  }

  conditional<sums_halves, unsigned[2], typename atom::sum[4]> sums_[Cols / 16][Rows / 8] = {};
};

}  // namespace smalti::detail::matmul
