// Streams the slices of a product's operands through a ring of stages in shared memory. Slice s lies in stage
// s % Stages. The whole block makes each call.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/copy.hpp>

namespace smalti::detail {

/// Calls fetch(s), which starts the copies of slice s, for all stages but one.
template <int Stages, class Fetch>
SMALTI_INLINE void fill_stages(int slices, Fetch fetch) {
  static_assert(Stages >= 2);
  SMALTI_NO_UNROLL
  for (int s = 0; s < Stages - 1; ++s) {
    if (s < slices) fetch(s);
    arch::commit_copies();
  }
}

/// Calls turn(s, next) for first <= s < last. It may read slice s, and fetches slice `next` if there is one.
template <int Stages, class Turn>
SMALTI_INLINE void stream_slices(int first, int last, Turn turn) {
  SMALTI_NO_UNROLL
  for (int s = first; s < last; ++s) {
    arch::wait_for_copies<Stages - 2>();
    arch::block_barrier();  // Slice s has landed, and the stage of slice s - 1 is free.
    turn(s, s + Stages - 1);
    arch::commit_copies();
  }
}

}  // namespace smalti::detail
