// Launches a kernel whose warps work alone.
#pragma once

#include <climits>

#include <smalti/arch/position.hpp>
#include <smalti/core/traits.hpp>
#include <smalti/host/overlapping_launch.hpp>

namespace smalti::detail::large {

/// The kernel's member `warps` says how many it needs. A small problem gets no more.
template <class Executor, class Kernel>
status launch_warps(Executor executor, const Kernel& kernel) {
  constexpr int most_in_block = Kernel::max_threads / arch::warp_size;
  if (kernel.warps.count() > INT_MAX - most_in_block) {
    return {status_code::not_supported, "launch: the call needs over 2147483647 warps. Split it."};
  }
  const auto warps = static_cast<int>(kernel.warps.count());
  const int in_block = min(warps, most_in_block);
  return launch_overlapping(executor, launch_config{ceil_div(warps, in_block), in_block * arch::warp_size}, kernel);
}

}  // namespace smalti::detail::large
