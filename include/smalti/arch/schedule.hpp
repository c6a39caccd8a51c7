#pragma once

#include <smalti/core/config.hpp>

namespace smalti::detail::arch {

/// Keeps ptxas from putting off earlier work until after this point. It is a branch that is never taken, since no
/// kernel has 2 GiB of shared memory. Each `number` makes another test, which the last one does not settle.
SMALTI_INLINE void scheduling_fence([[maybe_unused]] int number) {
#ifdef __CUDA_ARCH__
  asm volatile(
      "{ .reg .pred p; .reg .u32 t; mov.u32 t, %%dynamic_smem_size; setp.eq.u32 p, t, %0; @p trap; }" ::"r"(~number));
#endif
}

}  // namespace smalti::detail::arch
