// The reports of `meetings`: why some thread would wait for ever.
#include <iomanip>
#include <sstream>

#include "meetings.hpp"

namespace smalti::detail::sim {
namespace {

constexpr const char* wrong_mask = "wrong mask";
constexpr const char* divergent_barrier = "divergent barrier";
constexpr const char* all_must_call = "Every member of a scope must make each of its calls.";

const char* name_of(arch::warp_operation operation) {
  if (operation == arch::warp_operation::barrier) return "a warp barrier";
  if (operation == arch::warp_operation::shuffle) return "a shuffle";
  return operation == arch::warp_operation::vote ? "a vote" : "a warp reduction";
}

std::string lane_name(unsigned lanes) { return "lane " + std::to_string(lowest(lanes)); }

}  // namespace

std::string meetings::call_of(int rank, arch::warp_operation operation, unsigned mask) const {
  std::ostringstream digits;
  digits.imbue(std::locale::classic());
  digits << std::hex << std::setfill('0') << std::setw(8) << mask;
  return thread_name(rank) + " is in " + name_of(operation) + " with mask 0x" + digits.str() + " at " +
         line_name(thread(rank).where);
}

std::string meetings::call_of(int rank) const {
  if ((warps_[warp_of(rank)].at_block_barrier & bit(lane_of(rank))) != 0) {
    return thread_name(rank) + " is in a block barrier at " + line_name(thread(rank).where);
  }
  return call_of(rank, thread(rank).held->operation, thread(rank).held->mask);
}

void meetings::report_mask(int rank, arch::warp_operation operation, unsigned mask, unsigned sources) const {
  const std::string call = call_of(rank, operation, mask);
  const unsigned own = bit(lane_of(rank));
  if ((mask & own) == 0) throw fault(wrong_mask, call + ", which leaves out its own " + lane_name(own));
  if ((sources & ~mask) != 0) {
    throw fault(wrong_mask, call + ", which leaves out its source, " + lane_name(sources & ~mask));
  }
  throw fault(wrong_mask, call + ", but its warp has no " + lane_name(mask & ~lanes_of(warp_of(rank), threads_)),
              "The block, which is the second of the launch's {grid, block}, must hold whole scopes.");
}

void meetings::report_mixed(int rank, arch::warp_operation operation, const meeting& room) const {
  const int other = warp_of(rank) * warp_size + lowest(room.arrived);
  throw fault(wrong_mask, call_of(rank, operation, room.mask) + ", but " + call_of(other));
}

void meetings::report_divergence(int rank) const {
  throw fault(divergent_barrier, call_of(rank) + ", but " + call_of(first_at_block_barrier_));
}

/// Calls visit(warp, waiter, absent) for each lane that an open meeting lacks, with the ranks of one lane that has come
/// and of the one that has not.
template <class Visit>
void meetings::for_each_absence(Visit visit) const {
  int first = 0;
  for (const warp_state& warp : warps_) {
    for_each_bit(warp.open, [&](int number) {
      const meeting& room = warp.rooms[number];
      for_each_bit(room.mask & ~room.arrived,
                   [&](int lane) { visit(warp, first + lowest(room.arrived), first + lane); });
    });
    first += warp_size;
  }
}

void meetings::end_block() const {
  if (live_ == 0) return;

  // A stuck meeting also holds up the block barrier, so meetings come first, and their most specific causes first.
  for_each_absence([&](const warp_state& warp, int waiter, int absent) {
    const unsigned lane = bit(lane_of(absent));
    if ((warp.exited & lane) != 0) {
      throw fault(wrong_mask, call_of(waiter) + ", but " + thread_name(absent) + " has exited without coming",
                  all_must_call);
    }
    if ((warp.at_block_barrier & lane) == 0 && (thread(absent).held->mask & thread(waiter).held->arrived) != 0) {
      throw fault(wrong_mask, call_of(waiter) + ", but " + call_of(absent));
    }
  });
  for_each_absence([&](const warp_state& /*warp*/, int waiter, int absent) {
    throw fault("deadlock", call_of(waiter) + " and waits for " + thread_name(absent) + ", but " + call_of(absent));
  });

  int warp = 0;
  while (warps_[warp].exited == 0) ++warp;
  const int exited = warp * warp_size + lowest(warps_[warp].exited);
  throw fault(divergent_barrier,
              call_of(first_at_block_barrier_) + ", but " + thread_name(exited) + " has exited without coming",
              all_must_call);
}

}  // namespace smalti::detail::sim
