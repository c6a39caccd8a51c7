// Streams the slices of a product's operands through a ring of stages in shared memory.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/copy.hpp>

namespace smalti::detail {

/// Calls use(s) in the whole block for each slice s, which lies in stage s % Stages, while later ones are on their way.
/// fetch(s) starts the copies of a slice. If they pass through registers, land(s) finishes them.
template <int Stages, class Fetch, class Use, class Land>
SMALTI_INLINE void stream_slices(int slices, Fetch fetch, Use use, Land land) {
  static_assert(Stages >= 2);
  SMALTI_NO_UNROLL
  for (int s = 1 - Stages; s < slices; ++s) {
    if (s >= 0) {
      arch::wait_for_copies<Stages - 2>();
      arch::block_barrier();  // Slice s has landed, and the stage of slice s - 1 is free.
    }
    const int next = s + Stages - 1;
    if (next < slices) fetch(next);
    arch::commit_copies();
    if (s >= 0) use(s);
    if (next < slices) land(next);
  }
}

}  // namespace smalti::detail
