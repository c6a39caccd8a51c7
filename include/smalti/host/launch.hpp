// What every executor shares: the shape of a launch, its limits, and a kernel's own bounds.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>

#include <smalti/core/dims.hpp>
#include <smalti/core/status.hpp>
#include <smalti/tuning/regime.hpp>
#include <smalti/tuning/staging_layout.hpp>

namespace smalti {

struct launch_config {
  dims grid;                     // A grid of no blocks is legal, and does nothing.
  dims block;                    // At most 1024 threads
  std::size_t shared_bytes = 0;  // What sm::shared_memory() returns
};

namespace detail {

/// Keeps a routine's host form apart from its in-kernel form.
template <class T>
using if_executor = std::enable_if_t<std::is_void_v<typename T::executor_tag>, int>;

inline constexpr int most_threads = 1024;

/// A kernel may promise `static constexpr int max_threads`, which becomes its __launch_bounds__. 0 means no promise.
template <class Kernel, class = void>
inline constexpr int max_threads_of = 0;
template <class Kernel>
inline constexpr int max_threads_of<Kernel, std::void_t<decltype(Kernel::max_threads)>> = Kernel::max_threads;

/// With max_threads, `min_blocks` asks for few enough registers that so many blocks share a multiprocessor.
template <class Kernel, class = void>
inline constexpr int min_blocks_of = 0;
template <class Kernel>
inline constexpr int min_blocks_of<Kernel, std::void_t<decltype(Kernel::min_blocks)>> = Kernel::min_blocks;

/// The library's kernels say so by a member, and have no other static shared memory.
template <class Kernel, class = void>
inline constexpr bool is_own_kernel = false;
template <class Kernel>
inline constexpr bool is_own_kernel<Kernel, typename Kernel::smalti_kernel_tag> = true;

inline std::string to_string(dims shape) {
  return std::to_string(shape.x) + " x " + std::to_string(shape.y) + " x " + std::to_string(shape.z);
}

/// Checks a launch against the limits that all CUDA GPUs share, and against the kernel's max_threads.
inline status check_launch(const launch_config& config, int max_threads) {
  const auto refuse = [](status_code code, const char* what, dims shape, const std::string& rule) {
    return status(code, std::string("launch: the ") + what + " is " + to_string(shape) + ", but " + rule + ".");
  };
  const dims grid = config.grid;
  const dims block = config.block;
  const int limit = max_threads > 0 ? max_threads : most_threads;
  if (grid.x < 0 || grid.y < 0 || grid.z < 0) {
    return refuse(status_code::invalid_problem, "grid", grid, "no extent may be negative");
  }
  if (block.x < 1 || block.y < 1 || block.z < 1) {
    return refuse(status_code::invalid_problem, "block", block, "each extent must be at least 1");
  }
  if (grid.y > 65535 || grid.z > 65535) {
    return refuse(status_code::not_supported, "grid", grid, "y and z may be at most 65535");
  }
  if (block.z > 64) return refuse(status_code::not_supported, "block", block, "z may be at most 64");
  if (block.x > limit || block.y > limit || block.count() > limit) {
    return refuse(status_code::not_supported, "block", block,
                  "this kernel may have at most " + std::to_string(limit) + " threads");
  }
  return {};
}

inline status too_many_blocks() {
  return {status_code::not_supported, "launch: the call needs more than 2147483647 blocks. Split it."};
}

inline status check_shared_bytes(std::size_t needed, std::size_t available) {
  if (needed <= available) return {};
  return {status_code::not_supported, "launch: the kernel needs " + std::to_string(needed) +
                                          " bytes of dynamic shared memory, and " + std::to_string(available) +
                                          " are available."};
}

}  // namespace detail
}  // namespace smalti
