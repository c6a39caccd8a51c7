// A warp's part of a tile, summed on the CUDA cores.
#pragma once

#include <smalti/arch/word_kind.hpp>
#include <smalti/blas/accumulator.hpp>
#include <smalti/gemm/portable/staged_slice.hpp>
#include <smalti/gemm/portable/thread_sums.hpp>

namespace smalti::detail::matmul {

/// The lanes sit 8 down and 4 across, and each adds an outer product for every word of k. The modes that lower
/// precision gain nothing here, so tf32 multiplies whole floats, and half sums are rounded only at the end.
template <class Arithmetic, int Rows, int Cols, int Order = 0>
class cuda_core_warp {
  using T = typename Arithmetic::left;
  static constexpr bool is_narrow = sizeof(T) < 4;
  using word = conditional<is_narrow, unsigned, T>;
  using running_sum = conditional<is_same<typename Arithmetic::sum, half>, float, typename Arithmetic::sum>;

  static constexpr int run = arch::widest_access / sizeof(word);
  using my_rows = spacing<Rows / 8, run, 8 * run>;
  using my_cols = spacing<Cols / 4, run, 4 * run>;
  static_assert(my_rows::count % run == 0 && my_cols::count % run == 0);

 public:
  static constexpr int rows = Rows, cols = Cols;
  static constexpr int least_sm = 75;
  static constexpr bool reads_mn_major = !is_narrow;
  static constexpr int step_depth = 8 * sizeof(word) / bits_of<T>;
  using sums = thread_sums<typename Arithmetic::sum, my_rows, my_cols>;

  /// Both factors are MN-major in shared memory, so that one load gets a run.
  template <class Factor, int Extent, int Depth>
  using slice = staged_slice<Factor, Extent, Depth, arch::widest_access, Factor::is_k_major>;

  struct fragments {
    word a[my_rows::count], b[my_cols::count];
  };

  /// Step `step` of slices that start at the warp's part.
  template <class Left, class Right>
  SMALTI_INLINE static fragments load(Left A, Right B, int step) {
    fragments loaded;
    load_runs<my_rows>(loaded.a, A.moved(first_row(), 0), step);
    load_runs<my_cols>(loaded.b, B.moved(first_col(), 0), step);
    return loaded;
  }

  SMALTI_INLINE void add(const fragments& f) {
    if constexpr (Order == 2) {
      repeat<my_rows::count>([&](int r) {
        repeat<my_cols::count>([&](int n) {
          const int c = r % 2 == 0 ? n : my_cols::count - 1 - n;
          sums_[c][r] = plus_product(sums_[c][r], f.a[r], f.b[c]);
        });
      });
    } else
      repeat<my_cols::count>([&](int c) {
        repeat<my_rows::count>([&](int n) {
          const int r =
              c % 2 == 0 || Order == 1 ? n : my_rows::count - 1 - n;  // To and fro, so that each reuses an operand
          sums_[c][r] = plus_product(sums_[c][r], f.a[r], f.b[c]);
        });
      });
  }

  /// The warp's part starts at (i, j) of the tile.
  SMALTI_INLINE sums finished(int i, int j) const {
    return {i + first_row(), j + first_col(),
            [&](int r, int c) { return static_cast<typename Arithmetic::sum>(sums_[c][r]); }};
  }

 private:
  // A wide load takes half the cycles if lanes that are 1 apart, or 2 apart, read the same address.
  SMALTI_INLINE static int first_row() { return arch::lane() / 2 % 8 * run; }
  SMALTI_INLINE static int first_col() { return (arch::lane() / 16 * 2 + arch::lane() % 2) * run; }

  template <class Spacing, class Slice>
  SMALTI_INLINE static void load_runs(word* to, Slice from, int step) {
    repeat<Spacing::count / run>([&](int n) {
      const auto words = from.moved(Spacing::of(n * run), step * step_depth).template read<word, run>();
      repeat<run>(
          [&](int e) { to[n * run + e] = Slice::factor::is_conjugated ? conj(words.values[e]) : words.values[e]; });
    });
  }

  SMALTI_INLINE static running_sum plus_product(running_sum sum, word a, word b) {
    if constexpr (is_narrow) {
      using mode = typename Arithmetic::mode;
      return arch::add_words<arch::kind_of<T, mode>, arch::kind_of<typename Arithmetic::right, mode>>(sum, a, b);
    } else {
      return add_term(sum, a, b);
    }
  }

  running_sum sums_[my_cols::count][my_rows::count] = {};
};

}  // namespace smalti::detail::matmul
