// Copies a block's items of a batch between global and shared memory.
//
// A few lanes that fetch their own small matrix waste most of each sector. The block as a whole reads its items as one
// stretch, in 16-byte pieces, and lays them out so that the lanes then meet in few banks.
#pragma once

#include <smalti/blas/accumulator.hpp>
#include <smalti/core/batch.hpp>
#include <smalti/tuning/staging_layout.hpp>

namespace smalti::detail {

/// Items static-size views in shared memory, which Threads threads copy and grids of GridRows x GridCols work on.
template <class View, int Items, int Threads, int GridRows, int GridCols, bool BothWays = false, bool Across = false>
class staging_area {
  using T = typename View::scalar;
  using stored = decltype(column_major(declared<View>()));
  static constexpr int rows = stored::static_rows;
  static constexpr int cols = stored::static_cols;
  static constexpr int size = rows * cols;
  static constexpr int leading = choose_layout(rows, cols, sizeof(T), {GridRows, GridCols, BothWays, Across}).leading;
  static constexpr int stride = choose_layout(rows, cols, sizeof(T), {GridRows, GridCols, BothWays, Across}).stride;
  static constexpr int piece = longest_run<T>(Items * size);
  static constexpr int sector = arch::sector_bytes / sizeof(T);

  // Where padding has moved an item by half a sector, a copy that bypasses L1 asks the L2 cache for each sector twice.
  // Going through L1 pays for matrices of up to 12 x 12 floats. Larger problems keep L1 busy themselves, and so lose by
  // it. A vector's length does not tell the size of its problem.
  static constexpr bool through_l1 = cols > 1 && size * sizeof(T) <= 12 * 12 * sizeof(float) &&
                                     ((leading - rows) % sector != 0 || (stride - size) % sector != 0);

 public:
  static constexpr int bytes = staging_layout{leading, stride}.bytes(Items, sizeof(T));

  SMALTI_INLINE explicit staging_area(void* memory) : data_(static_cast<T*>(memory)) {}

  /// An item, with the shape and form that it has in the batch.
  SMALTI_INLINE auto operator[](int item) const {
    using staged = matrix_view<typename View::element, rows, cols, 1, leading, stored::form>;
    return turned(staged(data_ + item * stride, rows, cols, 1, leading));
  }

  /// Starts to copy `present` items in, from item `first` on.
  template <class Batch>
  SMALTI_INLINE void fetch(const Batch& batch, index_t first, int present) const {
    for_each_piece(batch, first, present, [](T* shared, const T* global, auto width) {
      arch::copy_async<decltype(width)::value, through_l1>(shared, global);
    });
  }

  template <class Batch>
  SMALTI_INLINE void flush(const Batch& batch, index_t first, int present) const {
    for_each_piece(batch, first, present, [](const T* shared, T* global, auto width) {
      arch::store_packet(global, arch::load_packet<decltype(width)::value>(shared));
    });
  }

 private:
  /// Turns an item to or from the side on which it is stored. A batch may have another layout than View's.
  template <class Item>
  SMALTI_INLINE static auto turned(Item A) {
    if constexpr (is_same<stored, View>) {
      return A;
    } else {
      return transposed(A);
    }
  }

  SMALTI_INLINE static unsigned offset(unsigned element) {
    const unsigned column_padding = leading == rows ? 0 : element / rows * (leading - rows);
    return element + column_padding + element / size * (stride - leading * cols);
  }

  /// The address of element mine + round. Where a round is whole columns of one item, or whole items, it adds a
  /// constant.
  SMALTI_INLINE T* address(unsigned mine, unsigned round) const {
    constexpr int length = Threads * piece;
    constexpr bool splits = (leading == rows || length % rows == 0) &&
                            (stride == leading * cols || length % size == 0 || size % length == 0);
    return splits ? data_ + offset(mine) + offset(round) : data_ + offset(mine + round);
  }

  /// Whether the sector around an element holds part of the view's triangle. Where columns are not whole sectors, the
  /// other triangle travels too, and returns unchanged.
  SMALTI_INLINE static bool is_needed(unsigned element) {
    if (rows % sector != 0) return true;
    const int i = static_cast<int>(element % rows / sector * sector);
    const int j = static_cast<int>(element / rows % cols);
    return form::stores(stored::form, i, j) || form::stores(stored::form, i + sector - 1, j);
  }

  template <class Batch, class Copy>
  SMALTI_INLINE void for_each_piece(const Batch& batch, index_t first, int present, Copy copy) const {
    const auto rank = static_cast<unsigned>(thread_index().x);
    if constexpr (Batch::is_strided) {
      const auto start = turned(batch[first]);
      const bool is_packed = (rows == 1 || start.row_stride() == 1) && (cols == 1 || start.col_stride() == rows);
      if ((size % piece == 0 || present == Items) && is_packed && (Items == 1 || batch.stride == size) &&
          arch::is_aligned<piece * sizeof(T)>(start.data())) {
        SMALTI_DETAIL_UNROLL_BY(32)
        for (unsigned round = 0; round < Items * size; round += Threads * piece) {
          const unsigned element = round + rank * piece;
          const bool exists = element < static_cast<unsigned>(present * size);
          if (exists && is_needed(element))
            copy(address(rank * piece, round), start.data() + rank * piece + round, constant<piece>{});
        }
        return;
      }
    }
    SMALTI_DETAIL_UNROLL_BY(2)
    for (unsigned element = rank; element < static_cast<unsigned>(present * size); element += Threads) {
      const int i = static_cast<int>(element % rows);
      const int j = static_cast<int>(element / rows % cols);
      if (!form::stores(stored::form, i, j)) continue;
      copy(data_ + offset(element), turned(batch[first + element / size]).address(i, j), constant<1>{});
    }
  }

  T* data_;
};

}  // namespace smalti::detail
