// Reductions on CUB. The native routines walk the operands and guard against overflow, and CUB combines the members.
#pragma once

#include <smalti/nvidia/requirements.hpp>

#ifdef __NVCC__
#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>
#endif

#ifdef __CUDA_ARCH__

namespace smalti::detail {

/// A native scope whose `reduce` is CUB's.
template <class Native, int ScratchBytes>
struct cub_team : Native {
  using own_reduce_tag = void;
  static constexpr int scratch_bytes = ScratchBytes;

  void* scratch;
};

template <class Scope, class T>
using cub_reducer = conditional<Scope::is_block, cub::BlockReduce<T, Scope::static_size>, cub::WarpReduce<T>>;

/// A team has the caller's scratch. A value that is reduced by itself needs none, like the other collectives.
template <class Storage, class Scope>
__device__ __forceinline__ Storage& cub_storage([[maybe_unused]] Scope scope, Storage& unused) {
  if constexpr (!is_vendor_scope<Scope>) {
    static_assert(sizeof(Storage) <= Scope::scratch_bytes, "smalti: this CUB needs more scratch than was foreseen.");
    return *static_cast<Storage*>(scope.scratch);
  } else if constexpr (Scope::is_block) {
    return *claim_scratch<Storage, 1>();
  } else {
    static_assert(sizeof(Storage) == 1, "smalti: this CUB needs scratch for a whole warp.");
    return unused;
  }
}

/// CUB gives the result to the first member alone. A block's broadcast also waits until the storage is free again.
template <class Scope, class T, class Combine>
__device__ __forceinline__ T own_reduce(Scope scope, T value, Combine combine) {
  using reducer = cub_reducer<Scope, T>;
  vendor::require_launch(scope);
  typename reducer::TempStorage unused;
  return broadcast(scope, reducer(cub_storage(scope, unused)).Reduce(value, combine_as<T, Combine>{combine}), 0);
}

}  // namespace smalti::detail

#endif
