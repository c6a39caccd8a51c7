// A piece of a product, summed on the tensor cores from operands in memory. It has the members of fma_accumulator.
#pragma once

#include <smalti/arch/mma.hpp>
#include <smalti/blas/accumulator.hpp>

namespace smalti::detail {

using shallow_double_atom = arch::mma_atom<arch::ptx::f64, arch::ptx::f64, 4>;

/// Each warp sums Rows x Cols elements. The atom computes the transposed product, which leaves a lane with two adjacent
/// rows to store in one access. A warp's 8 x 16 tiles are neighbours, or in a triangle are dealt out.
template <int Rows, int Cols, class Sums = all_sums, class Atom = shallow_double_atom>
class mma_accumulator {
  static_assert(Rows % 8 == 0 && Cols % 16 == 0);
  static constexpr bool is_dealt = !is_same<Sums, all_sums>;
  using T = typename Atom::sum;

  /// Any order of k gives the same product. So in each step a lane takes a run of adjacent elements of a line.
  static constexpr int run = Atom::depth / 4;

 public:
  /// `seat` is the warp's. The piece starts at (i, j) of the product.
  SMALTI_INLINE mma_accumulator(seating seat, int i, int j)
      : i_(i + seat.row * (is_dealt ? 8 : Rows)),
        j_(j + seat.col * (is_dealt ? 16 : Cols)),
        row_step_(is_dealt ? 8 * seat.down : 8),
        col_step_(is_dealt ? 16 * seat.across : 16) {}

  /// Adds A B, with the steps unrolled if they have at most Unrolled instructions in all.
  template <int Unrolled = 1024, class Left, class Right>
  SMALTI_INLINE void add_product(Left A, Right B) {
    if constexpr (is_narrow<Left> && (Left::static_col_stride == 1 || Right::static_row_stride == 1)) {
      if (has_aligned_runs(A) && has_aligned_runs(transposed(B))) return add_lines<Unrolled, true>(A, transposed(B));
    }
    add_lines<Unrolled, false>(A, transposed(B));
  }

  SMALTI_INLINE bool has_nan() const {
    bool found = false;
    repeat<Cols / 16>([&](int c) { repeat<Rows / 2>([&](int e) { found |= is_nan(sums_[c][e / 4][e % 4]); }); });
    return found;
  }

  /// C = alpha sums + beta C, where the product starts at (i, j) of C.
  template <class View>
  SMALTI_INLINE void store(View C, T alpha, T beta, int i = 0, int j = 0) const {
    const result_writer<View> result(C, i + i_ + arch::lane() % 4 * 2, j + j_ + arch::lane() / 4, alpha, beta);
    repeat<Cols / 8>([&](int half) {
      const int c = half / 2;
      repeat<Rows / 8>([&](int r) {
        const T* pair = sums_[c][r] + half % 2 * 2;
        write_sums<Sums>(result, r, c, row_step_ * r, col_step_ * c + half % 2 * 8,
                         arch::packet<T, 2>{{pair[0], pair[1]}});
      });
    });
  }

 private:
  template <class View>
  static constexpr bool is_narrow = sizeof(typename View::scalar) < sizeof(typename Atom::word);

  /// Whether the columns that a step reads of a matrix of doubles start in the same banks.
  template <class View>
  static constexpr bool has_aligned_columns =
      is_same<typename View::scalar, double> && !is_dealt && Rows % 16 == 0 && View::static_row_stride == 1 &&
      View::static_col_stride > 0 && View::static_col_stride* run % 16 == 0;

  template <class View>
  SMALTI_INLINE static bool has_aligned_runs(View lines) {
    if (View::static_col_stride != 1) return true;
    return lines.row_stride() % run == 0 &&
           arch::is_aligned_in_its_space<run * sizeof(typename View::scalar)>(lines.data());
  }

  /// Adds A B' for the rows of A and B.
  template <int Unrolled, bool Aligned, class Left, class Right>
  SMALTI_INLINE void add_lines(Left A, Right B) {
    constexpr int steps = Left::static_cols / Atom::depth;
    constexpr bool is_short = Left::static_cols != dynamic && steps * (Rows / 8) * (Cols / 16) <= Unrolled;
    [[maybe_unused]] constexpr int unrolled = is_short ? max(steps, 1) : Unrolled == 0 ? 1 : 2;
    const int whole_steps = A.cols() / Atom::depth * Atom::depth;
    SMALTI_DETAIL_UNROLL_BY(unrolled)
    for (int k = 0; k < whole_steps; k += Atom::depth) add_step<Aligned>(A, B, k, run);
    if (whole_steps != A.cols()) add_step<false>(A, B, whole_steps, A.cols() - whole_steps - arch::lane() % 4 * run);
  }

  /// Only the first `present` elements of the caller's runs lie inside the operands.
  template <bool Aligned, class Left, class Right>
  SMALTI_INLINE void add_step(Left A, Right B, int k, int present) {
    words a[Rows / 8];
    if constexpr (has_aligned_columns<Left>) {
      // The four lanes that share a row would meet in one bank. So two of them take each pair of tiles in reverse.
      const int turn = arch::lane() / 2 % 2 * 8;
      repeat<Rows / 16>([&](int p) {
        const words first = words_of<Aligned>(my_line<Rows>(A, i_ + turn, 16 * p), k, present);
        const words second = words_of<Aligned>(my_line<Rows>(A, i_ + 8 - turn, 16 * p), k, present);
        repeat<words::count>([&](int q) {
          a[2 * p].each[q] = turn == 0 ? first.each[q] : second.each[q];
          a[2 * p + 1].each[q] = turn == 0 ? second.each[q] : first.each[q];
        });
      });
    } else {
      repeat<Rows / 8>([&](int r) { a[r] = words_of<Aligned>(my_line<Rows>(A, i_, row_step_ * r), k, present); });
    }
    repeat<Cols / 16>([&](int c) {
      typename Atom::word b[2 * words::count];
      repeat<2>([&](int h) {
        const words half = words_of<Aligned>(my_line<Cols>(B, j_, col_step_ * c + 8 * h), k, present);
        repeat<words::count>([&](int q) { b[h + 2 * q] = half.each[q]; });
      });
      repeat<Rows / 8>([&](int r) {
        if (Sums::needs(r, c)) Atom::add(sums_[c][r], b, a[r].each);
      });
    });
  }

  /// The caller's first run among the 8 lines from first + offset on. Past the edge it repeats the edge.
  template <int Piece, class View>
  SMALTI_INLINE static View my_line(View lines, int first, int offset) {
    const int line = first + arch::lane() / 4;
    const int k = arch::lane() % 4 * run;
    if (View::static_rows % Piece == 0) return lines.moved(line, k).moved(offset, 0);
    return lines.moved(min(line + offset, lines.rows() - 1), k);
  }

  struct words {
    static constexpr int count = is_same<Atom, shallow_double_atom> ? 1 : 2;
    typename Atom::word each[count];
  };

  template <bool Aligned, class View, class Element = typename View::scalar>
  SMALTI_INLINE static words words_of(View line, int k, int present) {
    arch::packet<Element, run> elements{};
    if constexpr (Aligned && View::static_col_stride == 1) {
      elements = arch::load_packet<run>(line.address(0, k));
    } else {
      repeat<run>([&](int e) {
        if (e < present) elements.values[e] = line.load(0, k + e);
      });
    }
    if constexpr (is_same<Element, float>) {
      return {{arch::round_to_tf32(elements.values[0]), arch::round_to_tf32(elements.values[1])}};
    } else {
      return arch::bit_cast<words>(elements);
    }
  }

  int i_, j_, row_step_, col_step_;
  T sums_[Cols / 16][Rows / 8][4] = {};
};

}  // namespace smalti::detail
