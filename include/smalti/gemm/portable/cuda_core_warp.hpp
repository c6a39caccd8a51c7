// A warp's part of a tile, summed on the CUDA cores.
#pragma once

#include <smalti/arch/word_kind.hpp>
#include <smalti/gemm/portable/staged_slice.hpp>

namespace smalti::detail::matmul {

/// The lanes sit 8 down and 4 across, and each adds an outer product for every word of k. The modes that lower
/// precision gain nothing here, so tf32 multiplies whole floats, and half sums are rounded only at the end.
template <class Arithmetic, int Rows, int Cols>
class cuda_core_warp {
  using T = typename Arithmetic::left;
  static constexpr bool is_narrow = sizeof(T) < 4;
  using word = conditional<is_narrow, unsigned, T>;
  using running_sum = conditional<is_same<typename Arithmetic::sum, half>, float, typename Arithmetic::sum>;

  static constexpr int run = arch::widest_access / sizeof(word);
  static constexpr int my_rows = Rows / 8, my_cols = Cols / 4;  // They come in runs.
  static_assert(my_rows % run == 0 && my_cols % run == 0);

 public:
  static constexpr int rows = Rows, cols = Cols;
  static constexpr int least_sm = 75;
  static constexpr bool reads_mn_major = !is_narrow;
  static constexpr int step_depth = 8 * sizeof(word) / bits_of<T>;

  /// Both factors are MN-major in shared memory, so that one load gets a run.
  template <class Factor, int Extent, int Depth>
  using slice = staged_slice<Factor, Extent, Depth, Factor::is_k_major ? turned : 0>;

  struct fragments {
    word a[my_rows], b[my_cols];
  };

  /// Step `step` of slices that start at the warp's part.
  template <class Left, class Right>
  SMALTI_INLINE static fragments load(Left A, Right B, int step) {
    fragments loaded;
    load_runs<8>(loaded.a, A.moved(first_row(), 0), step);
    load_runs<4>(loaded.b, B.moved(first_col(), 0), step);
    return loaded;
  }

  /// Successive multiply-adds share an operand, so that each reads only two registers.
  SMALTI_INLINE void add(const fragments& f) {
    repeat<my_cols>([&](int c) {
      auto& column = sums_[c];
      const word b = f.b[c];
      if constexpr (is_complex<T>) {
        repeat<my_rows>([&](int r) { column[r].re += f.a[r].re * b.re; });
        repeat<my_rows>([&](int r) { column[r].im += f.a[r].im * b.re; });
        repeat<my_rows>([&](int r) { column[r].re -= f.a[r].im * b.im; });
        repeat<my_rows>([&](int r) { column[r].im += f.a[r].re * b.im; });
      } else {
        repeat<my_rows>([&](int n) {
          const int r = c % 2 == 0 ? n : my_rows - 1 - n;
          column[r] = plus_product(column[r], f.a[r], b);
        });
      }
    });
  }

  /// Calls f(i, j, packet) for the lane's runs of adjacent rows.
  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) const {
    using sum = typename Arithmetic::sum;
    repeat<my_cols>([&](int c) {
      repeat<my_rows / run>([&](int r) {
        // Adding zero moves a sum to another register. Stored from its own, it would have to share a bank with its row
        // of A, and every multiply-add would wait.
        arch::packet<sum, run> sums;
        repeat<run>([&](int e) { sums.values[e] = static_cast<sum>(sums_[c][r * run + e] + running_sum(0)); });
        f(first_row() + 8 * run * r, first_col() + c / run * 4 * run + c % run, sums);
      });
    });
  }

 private:
  // A wide load takes half the cycles if lanes that are 1 apart, or 2 apart, read the same address.
  SMALTI_INLINE static int first_row() { return arch::lane() / 2 % 8 * run; }
  SMALTI_INLINE static int first_col() { return (arch::lane() / 16 * 2 + arch::lane() % 2) * run; }

  template <int Lanes, int Count, class Slice>
  SMALTI_INLINE static void load_runs(word (&to)[Count], Slice from, int step) {
    repeat<Count / run>([&](int n) {
      const auto words = from.moved(n * Lanes * run, step * step_depth).template read<word, run>();
      repeat<run>(
          [&](int e) { to[n * run + e] = Slice::factor::is_conjugated ? conj(words.values[e]) : words.values[e]; });
    });
  }

  SMALTI_INLINE static running_sum plus_product(running_sum sum, word a, word b) {
    if constexpr (is_narrow) {
      using mode = typename Arithmetic::mode;
      return arch::add_words<arch::kind_of<T, mode>, arch::kind_of<typename Arithmetic::right, mode>>(sum, a, b);
    } else {
      return sum + a * b;
    }
  }

  running_sum sums_[my_cols][my_rows] = {};
};

}  // namespace smalti::detail::matmul
