// Who waits for whom in a block: its barrier, and the meetings of lanes in each warp.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "fault.hpp"
#include "lanes.hpp"

namespace smalti::detail::sim {

/// One barrier, shuffle, vote or reduction among the lanes of `mask`.
struct meeting {
  arch::warp_operation operation;
  unsigned mask;
  unsigned arrived;
  unsigned holders;  // The lanes that may still read `words`
  std::array<unsigned, warp_size> words;

  bool complete() const { return arrived == mask; }
};

class meetings {
 public:
  explicit meetings(int threads) : threads_(threads), warps_(warps_for(threads)) {}

  void begin_block();
  /// Throws unless every thread has exited. It is called when none can run, and works out why.
  void end_block() const;

  /// Whether this thread was the last to arrive.
  bool arrive_at_block_barrier(int rank, source_line where);
  /// Lanes meet if they name the same mask. Meetings with overlapping masks may be open at once: some lanes may wait
  /// for the whole warp while the others still meet among themselves.
  const meeting& arrive(int rank, arch::warp_operation operation, unsigned mask, unsigned word, unsigned sources,
                        const source_line& where);
  void exit(int rank);

 private:
  struct thread_state {
    meeting* held = nullptr;  // Its latest meeting
    source_line where;        // Where it last waited
  };

  struct warp_state {
    unsigned exited = 0, at_block_barrier = 0;  // Sets of lanes
    unsigned used = 0, open = 0;                // Sets of rooms
    std::array<meeting, warp_size> rooms{};     // Enough, since a lane holds one at most
    std::array<thread_state, warp_size> lanes;
  };

  const thread_state& thread(int rank) const { return warps_[warp_of(rank)].lanes[lane_of(rank)]; }
  static void release(warp_state& warp, int lane);

  // The reports are in stalls.cpp.
  std::string call_of(int rank, arch::warp_operation operation, unsigned mask) const;
  std::string call_of(int rank) const;
  [[noreturn]] void report_mask(int rank, arch::warp_operation operation, unsigned mask, unsigned sources) const;
  [[noreturn]] void report_mixed(int rank, arch::warp_operation operation, const meeting& room) const;
  [[noreturn]] void report_divergence(int rank) const;
  template <class Visit>
  void for_each_absence(Visit visit) const;

  int threads_;
  std::vector<warp_state> warps_;
  int live_ = 0;
  int at_block_barrier_ = 0;
  int first_at_block_barrier_ = 0;
};

}  // namespace smalti::detail::sim
