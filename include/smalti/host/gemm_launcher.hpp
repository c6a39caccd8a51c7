// How a main loop of the device-wide gemm is launched.
#pragma once

#include <smalti/gemm/kernel.hpp>
#include <smalti/gemm/repack.hpp>
#include <smalti/host/overlapping_launch.hpp>

namespace smalti::detail::matmul {

/// A loop that is not portable specialises this.
template <class Loop, class = void>
struct launcher {
#ifdef __CUDACC__
  /// Whether the program holds this loop's code for the current GPU. A build for a GPU that lacks the loop's tensor
  /// cores runs on later ones too, but imitates them far more slowly than the CUDA cores would multiply.
  template <class Task>
  static bool is_built() {
    if (Loop::tiling.least_sm == gemm_tiling{}.least_sm) return true;
    cudaFuncAttributes code{};
    return from_cuda(cudaFuncGetAttributes(&code, run_bounded_kernel<tile_kernel<Loop, Task>>)).ok() &&
           code.ptxVersion >= Loop::tiling.least_sm;
  }
#endif

  template <class Executor, class T>
  static status repack(Executor executor, const repacking<T>& copy) {
    const repack_kernel<T> kernel{copy};
    return launch_overlapping(executor, kernel.blocks(), kernel);
  }

  template <class Executor, class Task>
  static status run(Executor executor, const Task& task, int blocks) {
    return launch_blocks(executor, blocks, tile_kernel<Loop, Task>{task});
  }
};

}  // namespace smalti::detail::matmul
