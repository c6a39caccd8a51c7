// Lets warps of different blocks hand data to whichever of them comes last, with no waiting.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/copy.hpp>
#include <smalti/arch/warp.hpp>

namespace smalti::detail::arch {

/// Counts the calling warp, and returns how many came before it. It can then read what those wrote before they came.
SMALTI_INLINE int count_arrival(int* counter) {
  int earlier = 0;
#ifdef __CUDA_ARCH__
  __threadfence();
  warp_barrier(full_mask);
  if (lane() == 0) earlier = atomicAdd(counter, 1);
  earlier = shuffle(full_mask, earlier, 0);
  __threadfence();
  return earlier;
#else
  warp_barrier(full_mask);
  if (lane() == 0) earlier = observed(counter, access::atomic)++;
  return shuffle(full_mask, earlier, 0);
#endif
}

/// Reads what an earlier arrival wrote. The simulator knows of no order between blocks, so it is not told.
template <int Count, class T>
SMALTI_INLINE packet<T, Count> load_handed_over(const T* from) {
#ifdef __CUDA_ARCH__
  return load_packet<Count>(from);
#else
  packet<T, Count> result{};
  std::memcpy(static_cast<void*>(&result), from, sizeof(result));
  return result;
#endif
}

}  // namespace smalti::detail::arch
