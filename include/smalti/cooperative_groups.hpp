// Opt-in: scopes from CUDA's cooperative groups. They exist only on the GPU, so the simulator cannot run such a kernel.
#pragma once

#ifndef __CUDACC__
#error "smalti: cooperative groups need nvcc. Compile this file as CUDA, or name the scope, as in sm::warp{}."
#else

#include <cooperative_groups.h>

#include <smalti/scope/scopes.hpp>

namespace smalti {

/// The scope with the same members, in the same order.
__device__ inline block<> scope_of(const cooperative_groups::thread_block& /*group*/) { return {}; }

template <unsigned Size, class Parent>
__device__ inline auto scope_of(const cooperative_groups::thread_block_tile<Size, Parent>& /*group*/) {
  constexpr bool fits = Size <= detail::arch::warp_size;
  static_assert(fits, "smalti::scope_of: a tile may have at most 32 threads. Pass the whole thread_block instead.");
  if constexpr (Size == 1 || !fits) {
    return thread{};
  } else {
    return lanes<Size>{};
  }
}

}  // namespace smalti

#endif
