// Where the calling thread is in its launch, and the block's shared memory.
#pragma once

#include <smalti/arch/simulated_thread.hpp>

#ifdef __CUDA_ARCH__
#define SMALTI_DETAIL_POSITION(builtin, field) \
  dims(static_cast<int>((builtin).x), static_cast<int>((builtin).y), static_cast<int>((builtin).z))
#else
#define SMALTI_DETAIL_POSITION(builtin, field) detail::arch::simulated().field
#endif

namespace smalti {

/// CUDA's threadIdx, blockIdx, blockDim and gridDim, for kernels that also run in the simulator.
SMALTI_INLINE dims thread_index() { return SMALTI_DETAIL_POSITION(threadIdx, thread_index); }
SMALTI_INLINE dims block_index() { return SMALTI_DETAIL_POSITION(blockIdx, block_index); }
SMALTI_INLINE dims block_shape() { return SMALTI_DETAIL_POSITION(blockDim, block_shape); }
SMALTI_INLINE dims grid_shape() { return SMALTI_DETAIL_POSITION(gridDim, grid_shape); }

/// The block's dynamic shared memory, as sized by the launch. It is aligned to 16 bytes.
template <class T>
SMALTI_INLINE T* shared_memory() {
#ifdef __CUDA_ARCH__
  extern __shared__ __align__(16) unsigned char smalti_dynamic_shared[];
  return reinterpret_cast<T*>(smalti_dynamic_shared);
#else
  return static_cast<T*>(detail::arch::simulated().dynamic_shared);
#endif
}

namespace detail::arch {

/// The thread's number in its block, counted with x fastest.
SMALTI_INLINE int thread_rank() {
  const dims thread = thread_index();
  const dims shape = block_shape();
  return thread.x + shape.x * (thread.y + shape.y * thread.z);
}

/// The same in a block of known size. The simulator holds the launch to it, and a GPU takes it on trust.
SMALTI_INLINE int thread_rank_among(int threads) {
  const int rank = thread_rank();
#ifdef __CUDA_ARCH__
  __builtin_assume(static_cast<unsigned>(rank) < static_cast<unsigned>(threads));
#else
  if (block_shape().count() != threads) simulated().wrong_block_size(threads);
#endif
  return rank;
}

SMALTI_INLINE int lane() {
#ifdef __CUDA_ARCH__
  int lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane & (warp_size - 1);  // Tells the compiler the range.
#else
  return simulated().rank % warp_size;
#endif
}

SMALTI_INLINE void* block_scratch() {
#ifdef __CUDA_ARCH__
  __shared__ __align__(16) unsigned char scratch[block_scratch_bytes];
  return scratch;
#else
  return simulated().block_scratch;
#endif
}

}  // namespace detail::arch
}  // namespace smalti

#undef SMALTI_DETAIL_POSITION
