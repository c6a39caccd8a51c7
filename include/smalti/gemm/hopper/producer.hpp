// The producer: one thread that keeps the TMA filling the ring.
#pragma once

#include <smalti/gemm/hopper/ring.hpp>
#include <smalti/gemm/schedule.hpp>

namespace smalti::detail::matmul::hopper {

/// Starts the loads of this block's part of a tile of Lines rows of A, or columns of B.
template <int Lines>
SMALTI_DEVICE_INLINE void load_tile(arch::shared_address to, const boxed_factor& factor, int item, int first, int k,
                                    int rank_in_cluster, arch::mbarrier full) {
  const int share = factor.is_shared ? Lines / 2 : Lines;
  const int start = factor.is_shared ? rank_in_cluster * share : 0;
  SMALTI_NO_UNROLL
  for (int line = start; line < start + share; line += factor.box_lines) {
    const int in_slab = line % arch::slab_lines;
    const arch::box_corner from{factor.is_k_major ? k : first + line - in_slab,
                                factor.is_k_major ? first + line : k + in_slab, item * factor.item_step};
    if (factor.is_shared) {
      arch::multicast_box(to + line * arch::line_bytes, factor.map, from, full, 0b11);
    } else {
      arch::load_box(to + line * arch::line_bytes, factor.map, from, full);
    }
  }
}

/// Fills a stage for each step of k of a piece.
template <class Shape>
SMALTI_DEVICE_INLINE void produce(ring<Shape>& stages, const boxed_factor& A, const boxed_factor& B, const piece& where,
                                  int rank_in_cluster) {
  const int end = tile_schedule::parts(where.last_k, Shape::depth);
  SMALTI_NO_UNROLL
  for (int step = where.first_k / Shape::depth; step < end; ++step, stages.advance()) {
    const int k = step * Shape::line_elements;
    const arch::mbarrier full = stages.acquire();
    load_tile<Shape::rows>(stages.tile_of_a(), A, where.item, where.row, k, rank_in_cluster, full);
    load_tile<Shape::cols>(stages.tile_of_b(), B, where.item, where.col, k, rank_in_cluster, full);
  }
}

}  // namespace smalti::detail::matmul::hopper
