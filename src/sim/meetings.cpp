#include "meetings.hpp"

#include <cstring>

namespace smalti::detail::sim {
namespace {

bool same_line(source_line a, source_line b) {
  return a.line == b.line && (a.file == b.file || std::strcmp(a.file, b.file) == 0);
}

}  // namespace

void meetings::begin_block() {
  live_ = threads_;
  for (warp_state& warp : warps_) warp.exited = 0;
}

bool meetings::arrive_at_block_barrier(int rank, source_line where) {
  warp_state& warp = warps_[warp_of(rank)];
  warp.lanes[lane_of(rank)].where = where;
  warp.at_block_barrier |= bit(lane_of(rank));
  if (at_block_barrier_++ == 0) first_at_block_barrier_ = rank;
  if (!same_line(where, thread(first_at_block_barrier_).where)) report_divergence(rank);
  if (at_block_barrier_ < threads_) return false;
  at_block_barrier_ = 0;
  for (warp_state& each : warps_) each.at_block_barrier = 0;
  return true;
}

const meeting& meetings::arrive(int rank, arch::warp_operation operation, unsigned mask, unsigned word,
                                unsigned sources, const source_line& where) {
  warp_state& warp = warps_[warp_of(rank)];
  const int lane = lane_of(rank);
  warp.lanes[lane].where = {where.file, where.line};  // One wide load would stall on the caller's two stores.
  if (((bit(lane) | sources) & ~mask) != 0 || (mask & ~lanes_of(warp_of(rank), threads_)) != 0) {
    report_mask(rank, operation, mask, sources);
  }
  release(warp, lane);

  unsigned candidates = warp.open;
  while (candidates != 0 && warp.rooms[lowest(candidates)].mask != mask) candidates &= candidates - 1;
  const int number = lowest(candidates != 0 ? candidates : ~warp.used);
  meeting& room = warp.rooms[number];
  if (candidates == 0) {
    warp.used |= bit(number);
    warp.open |= bit(number);
    room.operation = operation;
    room.mask = room.holders = mask;
    room.arrived = 0;
  }
  if (room.operation != operation) report_mixed(rank, operation, room);

  room.words[lane] = word;
  room.arrived |= bit(lane);
  if (room.complete()) warp.open &= ~bit(number);
  warp.lanes[lane].held = &room;
  return room;
}

void meetings::exit(int rank) {
  warp_state& warp = warps_[warp_of(rank)];
  release(warp, lane_of(rank));
  warp.exited |= bit(lane_of(rank));
  --live_;
}

void meetings::release(warp_state& warp, int lane) {
  meeting* room = warp.lanes[lane].held;
  if (room == nullptr) return;
  warp.lanes[lane].held = nullptr;
  room->holders &= ~bit(lane);
  if (room->holders == 0) warp.used &= ~bit(static_cast<int>(room - warp.rooms.data()));
}

}  // namespace smalti::detail::sim
