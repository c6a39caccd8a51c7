// Sets of lanes, and where a thread sits in its warp.
#pragma once

#include <smalti/arch/simulated_thread.hpp>

namespace smalti::detail::sim {

using arch::warp_size;

constexpr int warp_of(int rank) { return static_cast<int>(static_cast<unsigned>(rank) / warp_size); }
constexpr int lane_of(int rank) { return static_cast<int>(static_cast<unsigned>(rank) % warp_size); }
constexpr int warps_for(int threads) { return warp_of(threads + warp_size - 1); }
constexpr unsigned bit(int number) { return 1U << number; }

/// `bits` is not zero.
constexpr int lowest(unsigned bits) { return __builtin_ctz(bits); }
constexpr int highest(unsigned bits) { return warp_size - 1 - __builtin_clz(bits); }

/// The lanes that a warp has in a block of `threads`. The last warp may be ragged.
constexpr unsigned lanes_of(int warp, int threads) {
  const int count = threads - warp * warp_size;
  return count >= warp_size ? arch::full_mask : bit(count) - 1;
}

template <class Visit>
void for_each_bit(unsigned bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(lowest(bits));
}

}  // namespace smalti::detail::sim
