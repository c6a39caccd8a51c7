// The two ways from a consumer warp's registers to C. Both pass through its own boxes, so it waits for no other warp.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/gemm/hopper/consumer.hpp>
#include <smalti/gemm/split_k.hpp>

namespace smalti::detail::matmul::hopper {

/// A box has a line for each of the warp's 16 columns.
template <class T>
inline constexpr int box_rows = arch::line_bytes / sizeof(T);

/// Whether the TMA can take a tile's outputs from the boxes. It stores whole ones, so they must divide the tile.
template <class Shape, class Output>
inline constexpr bool fills_boxes = Shape::rows % box_rows<Output> == 0 && sizeof(Output) <= 4;

/// Starts fetching a warp's part of the old C, so that the epilogue finds it in the L2 cache.
template <class Shape, class Output>
SMALTI_DETAIL_DEVICE_INLINE void prefetch_output(const arch::tensor_map& C, const piece& where, int warp) {
  if (!arch::is_elected()) return;
  repeat<Shape::rows / box_rows<Output>>([&](int box) {
    arch::prefetch_box(C, {where.row + box * box_rows<Output>, where.col + warp * Shape::warp_cols, where.item});
  });
}

/// Writes run_at(down, across) for each block of 8 x 8 in a box. The runs lie as those of warp_sums do.
template <class T, class RunAt>
SMALTI_DETAIL_DEVICE_INLINE void fill_box(unsigned char* box, RunAt run_at) {
  const int lane = arch::lane();
  if constexpr (sizeof(T) == 2) {
    SMALTI_DETAIL_UNROLL
    for (int down = 0; down < box_rows<T> / 8; down += 2) {
      unsigned words[4];
      repeat<4>([&](int w) { words[w] = arch::bit_cast<unsigned>(run_at(down + w / 2, w % 2)); });
      arch::store_matrices(arch::to_shared_address(box) + arch::swizzled(lane % 16, 16 * (down + lane / 16)), words);
    }
  } else {
    SMALTI_DETAIL_UNROLL
    for (int r = 0; r < box_rows<T> / 4; ++r) {
      const int at = arch::swizzled(r % 2 * 8 + lane / 4, (r / 2 * 8 + lane % 4 * 2) * sizeof(T));
      arch::store_packet(reinterpret_cast<T*>(box + at), run_at(r / 2, r % 2));
    }
  }
}

/// Some rows of a warp's sums, dealt out afresh so that a lane has runs of 16 bytes and its neighbours the next ones.
template <class Sum>
struct strip {
  static constexpr int rows = 64;
  static constexpr int boxes = rows / box_rows<Sum>;
  static constexpr int run_rows = arch::widest_access / sizeof(Sum);

  arch::packet<Sum, run_rows> runs[4 * boxes];
  int first_row, first_col;

  SMALTI_INLINE static int line(int r) { return r % 4 * 4 + arch::lane() / 8; }

  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) {
    SMALTI_DETAIL_UNROLL
    for (int r = 0; r < 4 * boxes; ++r) {
      f(first_row + r / 4 * box_rows<Sum> + arch::lane() % 8 * run_rows, first_col + line(r), runs[r]);
    }
  }
};

template <class Shape>
class output_boxes {
  using sum = typename Shape::sum;

 public:
  SMALTI_DETAIL_DEVICE_INLINE output_boxes(unsigned char* memory, int warp)
      : memory_(memory + Shape::out_boxes_offset + 2 * warp * Shape::out_box_bytes) {}

  /// The fast way, for outputs that depend only on the sums. The warp fills one box while the TMA reads the other, and
  /// the last ones are written while the next tile is summed.
  template <class Epilogue>
  SMALTI_DETAIL_DEVICE_INLINE void send(const arch::tensor_map& C, const Epilogue& out, const piece& where,
                                        const warp_sums<Shape>& sums) {
    using output = typename Epilogue::output;
    SMALTI_DETAIL_UNROLL
    for (int first = 0; first < Shape::rows; first += box_rows<output>) {
      if (!reaches(where, first, sums)) return;
      if (arch::is_elected()) arch::wait_for_stored_boxes<1>();
      arch::warp_barrier(arch::full_mask);
      fill_box<output>(box(turn_), [&](int down, int across) SMALTI_INLINE_LAMBDA {
        return out.values(where, first + sums.row(down), sums.col(across), sums.runs[first / 8 + down][across]);
      });
      arch::publish_box();
      arch::warp_barrier(arch::full_mask);
      const arch::box_corner to{where.row + first, where.col + sums.first_col(), where.item};
      if (arch::is_elected()) arch::store_box(C, to, arch::to_shared_address(box(turn_)));
      turn_ ^= 1;
    }
  }

  /// The block must outlive the TMA's reads.
  SMALTI_DETAIL_DEVICE_INLINE void drain() const {
    if (arch::is_elected()) arch::wait_for_stored_boxes<0>();
  }

  /// The general way: calls f(strip, its number in the tile) for each strip that reaches into C. The loop is not
  /// unrolled, since a whole epilogue for each of 128 sums would overflow the instruction cache.
  template <class Function>
  SMALTI_DETAIL_DEVICE_INLINE void for_each_strip(const piece& where, warp_sums<Shape> sums, Function f) const {
    constexpr int strips = Shape::rows / strip<sum>::rows;
    static_assert(Shape::rows % strip<sum>::rows == 0 && Shape::consumer_warps * strips <= counters_per_tile);
    SMALTI_DETAIL_NO_UNROLL
    for (int number = 0; number < strips && reaches(where, number * strip<sum>::rows, sums); ++number) {
      arch::warp_barrier(arch::full_mask);
      take_strip(sums);
      arch::warp_barrier(arch::full_mask);
      strip<sum> dealt = read_strip(number * strip<sum>::rows, sums.first_col());
      f(dealt, sums.warp * strips + number);
    }
  }

 private:
  SMALTI_DETAIL_DEVICE_INLINE unsigned char* box(int number) const { return memory_ + number * Shape::out_box_bytes; }

  SMALTI_DETAIL_DEVICE_INLINE static bool reaches(const piece& where, int row, const warp_sums<Shape>& sums) {
    return row < where.size.m - where.row && sums.first_col() < where.size.n - where.col;
  }

  /// Moves the first strip to the boxes, and the others up by one: registers cannot be chosen at run time.
  SMALTI_DETAIL_DEVICE_INLINE void take_strip(warp_sums<Shape>& sums) const {
    constexpr int taken = strip<sum>::rows / 8;
    repeat<strip<sum>::boxes>([&](int b) SMALTI_INLINE_LAMBDA {
      fill_box<sum>(box(b), [&](int down, int across) { return sums.runs[b * box_rows<sum> / 8 + down][across]; });
    });
    repeat<2 * (warp_sums<Shape>::row_blocks - taken)>(
        [&](int r) { sums.runs[r / 2][r % 2] = sums.runs[r / 2 + taken][r % 2]; });
  }

  SMALTI_DETAIL_DEVICE_INLINE strip<sum> read_strip(int first_row, int first_col) const {
    strip<sum> dealt{{}, first_row, first_col};
    repeat<4 * strip<sum>::boxes>([&](int r) {
      const unsigned char* const from = box(r / 4) + arch::swizzled(dealt.line(r), arch::lane() % 8 * 16);
      dealt.runs[r] = arch::load_packet<strip<sum>::run_rows>(reinterpret_cast<const sum*>(from));
    });
    return dealt;
  }

  unsigned char* memory_;
  int turn_ = 0;
};

}  // namespace smalti::detail::matmul::hopper
