// The part of an operand that panel_kernel holds in shared memory at one time.
#pragma once

#include <smalti/host/staging.hpp>

namespace smalti::detail {

/// A Rows x Cols slice of an operand in shared memory, laid out along the same side as the operand. A triangle is
/// filled out with its zeros and ones.
template <class View, int Rows, int Cols, int Threads>
class slice {
  using T = typename View::scalar;
  using stored = decltype(column_major(declared<View>()));
  static constexpr bool is_upright = is_same<stored, View>;
  static constexpr int rows = is_upright ? Rows : Cols;
  static constexpr int cols = is_upright ? Cols : Rows;
  static constexpr int leading = slice_leading(rows);
  static constexpr int piece = arch::widest_access / sizeof(T);

 public:
  static constexpr int elements = leading * cols;

  SMALTI_INLINE explicit slice(T* memory) : data_(memory) {}

  SMALTI_INLINE auto view() const {
    constexpr int row_stride = is_upright ? 1 : leading;
    constexpr int col_stride = is_upright ? leading : 1;
    using filled = matrix_view<const T, Rows, Cols, row_stride, col_stride, View::form & form::conjugated>;
    return filled(data_, Rows, Cols, row_stride, col_stride);
  }

  /// Starts to copy the part of A that begins at (i, j). What lies outside A becomes zero.
  SMALTI_INLINE void fetch(View A, int i, int j) const {
    const stored from = column_major(A);
    const int first_row = is_upright ? i : j;
    const int first_col = is_upright ? j : i;
    const T* origin = from.address(first_row, first_col);
    const int real_rows = from.rows() - first_row;
    const int real_cols = from.cols() - first_col;
    const int below = first_row - first_col;
    if (from.row_stride() == 1 && from.rows() % piece == 0 && from.col_stride() % piece == 0 &&
        arch::is_aligned<arch::widest_access>(from.data())) {
      if (real_rows >= rows && real_cols >= cols) return copy<piece, true>(from, origin, rows, cols, below);
      return copy<piece, false>(from, origin, real_rows, real_cols, below);
    }
    copy<1, false>(from, origin, real_rows, real_cols, below);
  }

 private:
  /// The origin lies so far `below` the diagonal.
  template <int Width, bool Whole>
  SMALTI_INLINE void copy(stored from, const T* origin, int real_rows, int real_cols, int below) const {
    constexpr unsigned per_column = rows / Width;
    constexpr unsigned pieces = per_column * cols;
    [[maybe_unused]] constexpr int unrolled = Whole ? 16 : pieces <= 8 * Threads ? 8 : 2;
    SMALTI_DETAIL_UNROLL_BY(unrolled)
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
        copy_piece<Width>(to, from.with_data(origin).moved(i, j).address(0, further), below + i - j - further);
      } else {
        arch::store_packet(to, arch::packet<T, Width>{});
      }
    }
  }

  /// Of a triangle, only what is stored is read.
  template <int Width>
  SMALTI_INLINE static void copy_piece(T* to, const T* from, [[maybe_unused]] int below) {
    if constexpr ((View::form & form::triangle) != 0) {
      if (!form::stores(stored::form, below, 0) || !form::stores(stored::form, below + Width - 1, 0)) {
        const bool meets_diagonal = below <= 0 && below + Width > 0;
        if (!meets_diagonal) return arch::store_packet(to, arch::packet<T, Width>{});
        return repeat<Width>([&](int e) {
          if (form::stores(stored::form, below + e, 0)) return arch::copy_async<1>(to + e, from + e);
          arch::store_packet(to + e, arch::packet<T, 1>{{below + e == 0 ? T(1) : T(0)}});
        });
      }
    }
    arch::copy_async<Width>(to, from);
  }

  T* data_;
};

/// A slice of a symmetric matrix gathers its elements from both sides of the diagonal.
template <class Triangle, bool Hermitian, int Rows, int Cols, int Threads>
class slice<symmetric_view<Triangle, Hermitian>, Rows, Cols, Threads> {
  using T = typename Triangle::scalar;
  using whole = symmetric_view<Triangle, Hermitian>;
  static constexpr int leading = slice_leading(Rows);
  static constexpr bool has_edge =
      !whole::is_static || whole::static_rows % Rows != 0 || whole::static_cols % Cols != 0;

 public:
  static constexpr int elements = leading * Cols;

  SMALTI_INLINE explicit slice(T* memory) : mine_(memory, Rows, Cols, 1, leading) {}

  SMALTI_INLINE auto view() const { return mine_; }

  SMALTI_INLINE void fetch(whole A, int i, int j) const {
    if (!misses_triangle(Triangle::form, i, j, Rows, Cols)) fetch_side<false>(A, i, j);
    if (!misses_triangle(Triangle::form, j, i, Cols, Rows)) fetch_side<true>(A, i, j);
  }

 private:
  /// Copies the elements on one side of the diagonal. Neighbouring threads take those that are neighbours in memory.
  template <bool Mirrored>
  SMALTI_INLINE void fetch_side(whole A, int first_row, int first_col) const {
    constexpr bool runs_down = is_same<decltype(column_major(A.stored)), Triangle> != Mirrored;
    constexpr int length = runs_down ? Rows : Cols;
    constexpr int lines = runs_down ? Cols : Rows;
    constexpr int width = min(length & -length, int{arch::warp_size});
    constexpr int height = Threads / width;
    static_assert(Threads % width == 0);
    const auto rank = static_cast<unsigned>(thread_index().x) % Threads;
    const int my_row = static_cast<int>(runs_down ? rank % width : rank / width);
    const int my_col = static_cast<int>(runs_down ? rank / width : rank % width);
    const whole from = A.moved(first_row + my_row, first_col + my_col);
    const auto [row, col] = from.origin;
    const Triangle stored = Mirrored ? A.stored.moved(col, row) : A.stored.moved(row, col);
    const auto to = mine_.moved(my_row, my_col);
    SMALTI_DETAIL_UNROLL_BY(32)
    for (int round = 0; round < length / width * ceil_div(lines, height); ++round) {
      const int along = round % (length / width) * width;
      const int line = round / (length / width) * height;
      const int i = runs_down ? along : line;
      const int j = runs_down ? line : along;
      if (lines % height != 0 && static_cast<int>(rank / width) + line >= lines) continue;
      if (form::stores(Triangle::form, row - col, j - i) == Mirrored) continue;
      if (has_edge && (i >= A.rows() - row || j >= A.cols() - col)) {
        to.store(i, j, T(0));
      } else if constexpr (is_complex<T>) {  // It may need conjugating on its way.
        to.store(i, j, from.load(i, j));
      } else {
        arch::copy_async<1>(to.address(i, j), Mirrored ? stored.address(j, i) : stored.address(i, j));
      }
    }
  }

  matrix_view<T, Rows, Cols, 1, leading> mine_;
};

}  // namespace smalti::detail
