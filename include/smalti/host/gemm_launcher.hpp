// How a main loop of the device-wide gemm is launched.
#pragma once

#include <smalti/gemm/kernel.hpp>
#include <smalti/gemm/repack.hpp>
#include <smalti/host/overlapping_launch.hpp>

namespace smalti::detail::matmul {

/// A loop that is not portable specialises this.
template <class Loop, class = void>
struct launcher {
  /// Whether the program holds this loop's code for the current GPU.
  template <class Task>
  static bool is_built() {
    return true;
  }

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
