#pragma once

#include <smalti/arch/simulated_thread.hpp>

namespace smalti::detail::arch {

SMALTI_INLINE void block_barrier([[maybe_unused]] source_line where = {}) {
#ifdef __CUDA_ARCH__
  __syncthreads();
#else
  simulated().block_barrier(where);
#endif
}

SMALTI_INLINE void warp_barrier(unsigned mask, [[maybe_unused]] source_line where = {}) {
#ifdef __CUDA_ARCH__
  __syncwarp(mask);
#else
  simulated().meet(warp_operation::barrier, mask, 0, 0, where);
#endif
}

}  // namespace smalti::detail::arch
