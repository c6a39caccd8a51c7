// Hopper's groupings of threads: clusters of blocks, and warpgroups.
//
// The simulator has no model of these, nor of mbarrier.hpp, tma.hpp and wgmma.hpp. Only nvcc sees them, and only code
// under `if constexpr (arch::has_hopper)` may call them.
#pragma once

#include <smalti/arch/warp.hpp>

namespace smalti::detail::arch {

inline constexpr int warpgroup_size = 4 * warp_size;

/// Whether this pass of the compiler makes code for sm_90a. Plain sm_90 lacks wgmma and setmaxnreg.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
constexpr bool has_hopper = true;
#else
constexpr bool has_hopper = false;
#endif

#ifdef __CUDACC__

#define SMALTI_DETAIL_DEVICE_INLINE __device__ __forceinline__

/// An address in the block's shared memory, as instructions take it.
using shared_address = unsigned;

SMALTI_DETAIL_DEVICE_INLINE shared_address to_shared_address(const void* pointer) {
  return static_cast<shared_address>(__cvta_generic_to_shared(pointer));
}

/// A value on which a whole warp agrees. The compiler then keeps it in a uniform register, and never works it out anew.
template <class T>
SMALTI_DETAIL_DEVICE_INLINE T uniform(T value) {
  return __shfl_sync(full_mask, value, 0);
}

/// True in one lane of a converged warp, and always the same one.
SMALTI_DETAIL_DEVICE_INLINE bool is_elected() {
  unsigned elected = 0;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }" : "=r"(elected));
  return elected != 0;
}

/// A barrier for every thread of the cluster. It orders only what a fence has published.
SMALTI_DETAIL_DEVICE_INLINE void cluster_barrier() {
  asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
}

/// A warpgroup returns registers to the block's pool, or waits to take more, so that each thread has Count.
template <int Count>
SMALTI_DETAIL_DEVICE_INLINE void shrink_registers() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Count));
}
template <int Count>
SMALTI_DETAIL_DEVICE_INLINE void grow_registers() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Count));
}

#endif

}  // namespace smalti::detail::arch
