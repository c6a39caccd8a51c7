// Batched products of any size. A block sums one piece of one C, while the next slices of A and B are on their way.
#pragma once

#include <smalti/host/mma_accumulator.hpp>
#include <smalti/host/staging.hpp>

namespace smalti::detail {

/// A Rows x Cols slice of an operand in shared memory, laid out along the same side as the operand.
template <class View, int Rows, int Cols, int Threads>
class slice {
  using T = typename View::scalar;
  using stored = decltype(column_major(declared<View>()));
  static constexpr bool is_upright = is_same<stored, View>;
  static constexpr int rows = is_upright ? Rows : Cols;
  static constexpr int cols = is_upright ? Cols : Rows;
  static constexpr int leading = rows + 4;  // An odd multiple of 4 spreads the columns over the banks.
  static constexpr int piece = arch::widest_access / sizeof(T);

 public:
  static constexpr int elements = leading * cols;

  SMALTI_INLINE explicit slice(T* memory) : data_(memory) {}

  SMALTI_INLINE auto view() const {
    constexpr int row_stride = is_upright ? 1 : leading;
    constexpr int col_stride = is_upright ? leading : 1;
    return matrix_view<const T, Rows, Cols, row_stride, col_stride, View::form>(data_, Rows, Cols, row_stride,
                                                                                col_stride);
  }

  /// Starts to copy the part of A that begins at (i, j). What lies outside A becomes zero.
  SMALTI_INLINE void fetch(View A, int i, int j) const {
    const stored from = column_major(A);
    const int first_row = is_upright ? i : j;
    const int first_col = is_upright ? j : i;
    const T* origin = from.address(first_row, first_col);
    const int real_rows = from.rows() - first_row;
    const int real_cols = from.cols() - first_col;
    if (from.row_stride() == 1 && from.rows() % piece == 0 && from.col_stride() % piece == 0 &&
        arch::is_aligned<arch::widest_access>(from.data())) {
      if (real_rows >= rows && real_cols >= cols) return copy<piece, true>(from, origin, rows, cols);
      return copy<piece, false>(from, origin, real_rows, real_cols);
    }
    copy<1, false>(from, origin, real_rows, real_cols);
  }

 private:
  template <int Width, bool Whole>
  SMALTI_INLINE void copy(stored from, const T* origin, int real_rows, int real_cols) const {
    constexpr unsigned per_column = rows / Width;
    constexpr unsigned pieces = per_column * cols;
    [[maybe_unused]] constexpr int unrolled = Whole ? 16 : pieces <= 8 * Threads ? 8 : 2;
    SMALTI_UNROLL_BY(unrolled)
    for (unsigned round = 0; round < pieces; round += Threads) {
      const auto rank = static_cast<unsigned>(thread_index().x);
      if (pieces % Threads != 0 && round + rank >= pieces) continue;
      // Where the threads span whole columns, a thread keeps its row, and its addresses differ by constants.
      constexpr bool keeps_row = Threads % per_column == 0;
      const unsigned number = keeps_row ? rank : round + rank;
      const int i = static_cast<int>(number % per_column * Width);
      const int j = static_cast<int>(number / per_column);
      const int further = keeps_row ? static_cast<int>(round / per_column) : 0;
      T* to = data_ + (i + j * leading) + further * leading;
      if (Whole || (i < real_rows && j + further < real_cols)) {
        arch::copy_async<Width>(to, from.with_data(origin).moved(i, j).address(0, further));
      } else {
        arch::store_packet(to, arch::packet<T, Width>{});
      }
    }
  }

  T* data_;
};

/// The template arguments are those of a panel_plan.
template <int Rows, int Cols, int Depth, int Down, int Across, int Stages, int MinBlocks, class Left, class Right,
          class Result>
struct panel_kernel {
  static_assert(Stages >= 2);

  using smalti_kernel_tag = void;
  using T = typename Result::item::scalar;
  static constexpr bool uses_mma = is_same<T, double>;
  static constexpr int members = uses_mma ? arch::warp_size : 1;  // That share one seat
  static constexpr int max_threads = Down * Across * members;
  static constexpr int min_blocks = MinBlocks;

  using left_slice = slice<typename Left::item, Rows, Depth, max_threads>;
  using right_slice = slice<typename Right::item, Depth, Cols, max_threads>;
  using accumulator = conditional<uses_mma, mma_accumulator<Rows / Down, Cols / Across>,
                                  fma_accumulator<T, Rows / Down, Cols / Across, longest_run<T>(Rows / Down)>>;
  static constexpr int stage_elements = left_slice::elements + right_slice::elements;
  static constexpr int shared_bytes = Stages * stage_elements * sizeof(T);

  Left A;
  Right B;
  Result C;
  T alpha, beta;

  SMALTI_INLINE unsigned pieces_down() const { return ceil_div<unsigned>(C.shape().rows(), Rows); }
  SMALTI_INLINE unsigned pieces_across() const { return ceil_div<unsigned>(C.shape().cols(), Cols); }

  SMALTI_INLINE void operator()() const {
    const auto number = static_cast<unsigned>(block_index().x);
    const index_t item = number / pieces_down() / pieces_across();
    const int i = static_cast<int>(number % pieces_down() * Rows);
    const int j = static_cast<int>(number / pieces_down() % pieces_across() * Cols);
    const auto seat = static_cast<unsigned>(thread_index().x) % max_threads / members;
    accumulator sum({Down, Across, static_cast<int>(seat % Down), static_cast<int>(seat / Down)}, 0, 0);
    const bool adds = alpha != T(0) && A.shape().cols() > 0;
    if (adds) add_slices(sum, A[item], B[item], i, j);
    sum.store(piece_of(C[item], i, j), adds ? alpha : T(0), beta);
  }

 private:
  /// The rest of C from (i, j) on. Where static sizes leave no edge, its extents tell the compiler so.
  template <class View>
  SMALTI_INLINE static auto piece_of(View whole, int i, int j) {
    if constexpr (View::is_static && View::static_rows % Rows == 0 && View::static_cols % Cols == 0) {
      return part<Rows, Cols>(whole, i, j, Rows, Cols);
    } else {
      return submatrix(whole, i, j, whole.rows() - i, whole.cols() - j);
    }
  }

  SMALTI_INLINE static T* stage(unsigned number) { return shared_memory<T>() + number % Stages * stage_elements; }

  SMALTI_INLINE static void add_slices(accumulator& sum, typename Left::item left, typename Right::item right, int i,
                                       int j) {
    const int slices = static_cast<int>(ceil_div<unsigned>(left.cols(), Depth));
    SMALTI_NO_UNROLL
    for (int s = 1 - Stages; s < slices; ++s) {
      if (s >= 0) {
        arch::wait_for_copies<Stages - 2>();
        arch::block_barrier();  // Slice s has landed, and the stage of slice s - 1 is free.
      }
      if (const int next = s + Stages - 1; next < slices) {
        left_slice(stage(next)).fetch(left, i, next * Depth);
        right_slice(stage(next) + left_slice::elements).fetch(right, next * Depth, j);
      }
      arch::commit_copies();
      if (s >= 0) sum.add_product(left_slice(stage(s)).view(), right_slice(stage(s) + left_slice::elements).view());
    }
  }
};

}  // namespace smalti::detail
