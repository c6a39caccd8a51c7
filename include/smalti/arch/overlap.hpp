// Lets a kernel start while the one before it in the stream still runs.
#pragma once

#include <smalti/core/config.hpp>

namespace smalti::detail::arch {

inline constexpr int least_overlapping_sm = 90;

/// Lets the next kernel start, if it was launched to overlap, and waits until those before have ended. It comes before
/// any access to global memory.
SMALTI_INLINE void take_turn_in_stream() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents; griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace smalti::detail::arch
