// Streams the slices of a product's operands through a ring of stages in shared memory.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/copy.hpp>

namespace smalti::detail {

/// Calls turn(s, next) in the whole block, for first <= s < last. A turn starts the copies of slice `next` if there is
/// one, and may read slice s, which lies in stage s % Stages. The turns from 1 - Stages to -1 only fill the ring.
template <int Stages, class Turn>
SMALTI_INLINE void stream_slices(int first, int last, Turn turn) {
  static_assert(Stages >= 2);
  SMALTI_DETAIL_NO_UNROLL
  for (int s = first; s < last; ++s) {
    if (s >= 0) {
      arch::wait_for_copies<Stages - 2>();
      arch::block_barrier();  // Slice s has landed, and the stage of slice s - 1 is free.
    }
    turn(s, s + Stages - 1);
    arch::commit_copies();
  }
}

}  // namespace smalti::detail
