#pragma once

#include <smalti/core/config.hpp>

namespace smalti::detail::arch {

/// The multiprocessor's cycle counter. The compiler moves no memory access across it. The simulator models no time,
/// and reads 0.
SMALTI_INLINE long long clock_cycles() {
#ifdef __CUDA_ARCH__
  long long cycles = 0;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
#else
  return 0;
#endif
}

}  // namespace smalti::detail::arch
