// The producers: two threads, one for A and one for B, that keep the TMA filling the ring.
//
// A small tile leaves a producer some 130 cycles a stage, so all that can be is worked out before its loop.
#pragma once

#include <smalti/gemm/hopper/ring.hpp>
#include <smalti/gemm/schedule.hpp>

namespace smalti::detail::matmul::hopper {

/// Loads tiles of Lines rows of A, or columns of B, which lie Offset bytes into each stage.
template <class Shape, int Lines, int Offset>
class producer {
 public:
  SMALTI_DETAIL_DEVICE_INLINE producer(const ring<Shape>& stages, const boxed_factor& factor, int rank_in_cluster)
      : stages_(stages), factor_(factor), first_line_(factor.is_shared ? rank_in_cluster * Lines / 2 : 0) {}

  /// Loads each step of k of a piece, whose tile starts at row or column `first`.
  SMALTI_DETAIL_DEVICE_INLINE void load(const piece& where, int first) {
    if constexpr (Lines % (2 * arch::slab_lines) == 0) {
      if (factor_.is_shared) return load_share<true>(where, first + first_line_);
    }
    load_share<false>(where, first);
  }

  SMALTI_DETAIL_DEVICE_INLINE void drain() { stages_.drain(); }

 private:
  /// A K-major share is one box. An MN-major one has a box for each slab.
  template <bool Shared>
  SMALTI_DETAIL_DEVICE_INLINE void load_share(const piece& where, int first) {
    constexpr int slabs = Shape::reads_mn_major ? Lines / (Shared ? 2 : 1) / arch::slab_lines : 1;
    const bool is_k_major = !Shape::reads_mn_major || factor_.is_k_major;
    const int item = where.item * factor_.item_step;
    int k = where.first_k / Shape::depth * Shape::line_elements;
    SMALTI_DETAIL_NO_UNROLL
    for (int steps = Shape::steps_of(where); steps > 0; --steps, k += Shape::line_elements, stages_.advance()) {
      const arch::mbarrier full = stages_.acquire(factor_.stage_bytes);
      const auto load_box = [&](int line, arch::box_corner from) {
        const arch::shared_address to = stages_.address() + Offset + line * arch::line_bytes;
        if constexpr (Shared) {
          arch::multicast_box(to + first_line_ * arch::line_bytes, factor_.map, from, full, 0b11);
        } else {
          arch::load_box(to, factor_.map, from, full);
        }
      };
      if (is_k_major) {
        load_box(0, {k, first, item});
      } else {
        repeat<slabs>([&](int slab) { load_box(slab * arch::slab_lines, {first + slab * arch::slab_lines, k, item}); });
      }
    }
  }

  ring<Shape> stages_;
  const boxed_factor& factor_;
  int first_line_;  // Of this block's share
};

}  // namespace smalti::detail::matmul::hopper
