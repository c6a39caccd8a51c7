// Happens-before: which earlier accesses the barriers have ordered before a thread's next one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "lanes.hpp"

namespace smalti::detail::sim {

/// Time starts at 1, and advances at every block's start and at every barrier that completes.
using moment = std::uint64_t;

class clocks {
 public:
  explicit clocks(int threads) : warp_barrier_(warps_for(threads)), heard_(threads) {}

  moment now() const { return now_; }
  bool in_this_block(moment time) const { return time >= block_start_; }

  /// The turn of the block that was running at `time`.
  index_t turn_at(moment time) const {
    return std::upper_bound(block_starts_.begin(), block_starts_.end(), time) - block_starts_.begin() - 1;
  }

  void begin_block() { block_starts_.push_back(block_start_ = block_barrier_ = ++now_); }
  void block_barrier() { block_barrier_ = ++now_; }

  void warp_barrier(int warp, unsigned mask) {
    ++now_;
    if (mask == arch::full_mask) {
      warp_barrier_[warp] = now_;
      return;
    }
    const int first = warp * warp_size;
    lane_times joined{};
    for_each_bit(mask, [&](int member) {
      for (int lane = 0; lane < warp_size; ++lane) joined[lane] = std::max(joined[lane], heard_[first + member][lane]);
    });
    for_each_bit(mask, [&](int member) { joined[member] = now_; });
    for_each_bit(mask, [&](int member) { heard_[first + member] = joined; });
  }

  /// Whether what thread `earlier` of this block did at `time` comes before whatever thread `rank` does next.
  bool ordered(int earlier, moment time, int rank) const {
    if (earlier == rank || time < block_barrier_) return true;
    if (warp_of(earlier) != warp_of(rank)) return false;
    return time < warp_barrier_[warp_of(rank)] || time < heard_[rank][lane_of(earlier)];
  }

 private:
  using lane_times = std::array<moment, warp_size>;

  moment now_ = 0, block_start_ = 0, block_barrier_ = 0;
  std::vector<moment> block_starts_;
  std::vector<moment> warp_barrier_;  // The latest one of each whole warp
  std::vector<lane_times> heard_;     // Vector clocks, for the barriers of parts of a warp
};

}  // namespace smalti::detail::sim
