// Stages a batch of triangles that are overwritten, with the least traffic that leaves the other triangles alone.
//
// Memory is written in whole sectors, so one that holds parts of both triangles has to be read first, by the kernel or
// by the cache, which is slower at it. A sector inside the triangle is only written, and one outside it is never
// touched.
#pragma once

#include <smalti/host/batch_kernel.hpp>

namespace smalti::detail {

/// Area is the staging_area of Items items, which Threads threads copy.
template <class Argument, class Area, int Items, int Threads>
struct staged_triangle : staged_argument<Argument, Area> {
  using batch_type = typename Argument::batch_type;
  using T = typename batch_type::item::scalar;
  using stored = decltype(column_major(declared<typename batch_type::item>()));
  static constexpr int rows = stored::static_rows;
  static constexpr int size = rows * rows;
  static constexpr int piece = longest_run<T>(Items * size);
  static constexpr int sector = arch::sector_bytes / sizeof(T);

  SMALTI_INLINE void fetch(void* area, index_t first, int present) const {
    if (!is_one_stretch(first, present)) return Area(area).fetch(this->batch, first, present);
    for_each_piece(area, first, present, this->is_read,
                   [](T* shared, const T* global) { arch::copy_async<piece>(shared, global); });
  }

  SMALTI_INLINE void flush(void* area, index_t first, int present) const {
    if (!is_one_stretch(first, present)) return Area(area).flush(this->batch, first, present);
    for_each_piece(area, first, present, true,
                   [](const T* shared, T* global) { arch::store_packet(global, arch::load_packet<piece>(shared)); });
  }

 private:
  /// Where a thread's piece lies. It moves on by carries, which cost far less than divisions.
  struct cell {
    int i, j, item;

    SMALTI_INLINE void advance() {
      constexpr int stride = Threads * piece;
      i += stride % rows;
      j += stride / rows % rows + (i >= rows ? 1 : 0);
      item += stride / size + (j >= rows ? 1 : 0);
      i -= i >= rows ? rows : 0;
      j -= j >= rows ? rows : 0;
    }
  };

  SMALTI_INLINE bool is_one_stretch(index_t first, int present) const {
    const stored start = column_major(this->batch[first]);
    return (size % piece == 0 || present == Items) && start.row_stride() == 1 && start.col_stride() == rows &&
           this->batch.stride == size && arch::is_aligned<piece * sizeof(T)>(start.data());
  }

  /// Copies the pieces of the sectors that hold parts of both triangles, and if `inner_too` of those inside the
  /// triangle. A batch that does not start on a sector is copied just as correctly.
  template <class Copy>
  SMALTI_INLINE void for_each_piece(void* area, index_t first, int present, bool inner_too, Copy copy) const {
    T* global = this->batch[first].data();
    const int phase = size % sector == 0 ? 0 : static_cast<int>(first % sector) * size;
    const int mine = static_cast<int>(static_cast<unsigned>(thread_index().x) % Threads) * piece;
    cell at{mine % rows, mine / rows % rows, mine / size};
    SMALTI_DETAIL_UNROLL_BY(4)
    for (int element = mine; element < present * size; element += Threads * piece, at.advance()) {
      const int top = at.i - ((element + phase) & (sector - 1));  // The row at which the sector starts
      const bool is_in_one_column = rows % sector == 0 || (top >= 0 && top + sector <= rows);
      const bool head = form::stores(stored::form, top, at.j);
      const bool tail = form::stores(stored::form, top + sector - 1, at.j);
      if (!is_in_one_column || head != tail || (head && inner_too)) {
        copy(column_major(Area(area)[at.item]).address(at.i, at.j), global + element);
      }
    }
  }
};

/// Whether a batch can be a staged_triangle, and has columns longer than a sector.
template <class Batch>
SMALTI_INLINE constexpr bool stages_by_sectors() {
  using view = typename Batch::item;
  return Batch::is_strided && view::is_static &&
         view::static_rows > static_cast<int>(arch::sector_bytes / sizeof(typename view::scalar));
}

}  // namespace smalti::detail
