#include "memory_checker.hpp"

#include <cstdint>

namespace smalti::detail::sim {

void memory_checker::begin_block() {
  shadow_.disperse_crowds();
  if (atomics_) atomics_->disperse_crowds();
  clocks_.begin_block();
}

void memory_checker::end_block() const {
  shared_.dynamic.check_red_zones();
  shared_.scratch.check_red_zones();
}

void memory_checker::block_barrier() {
  shadow_.disperse_crowds();
  if (atomics_) atomics_->disperse_crowds();
  clocks_.block_barrier();
}

inline void memory_checker::check_address(const attempt& now) const {
  constexpr std::uintptr_t null_page_bytes = 4096;
  constexpr unsigned widest_access = 16;
  const auto address = reinterpret_cast<std::uintptr_t>(now.use.address);
  const auto bytes = static_cast<unsigned>(now.use.bytes);
  if (address < null_page_bytes) report("null pointer", now);
  // Other sizes are structures, whose alignment is not known here.
  if ((address & (bytes - 1)) != 0 && widest_access % bytes == 0) report_misaligned(now);
  if (now.region != nullptr && !now.region->holds(now.use.address, now.use.bytes)) report_out_of_bounds(now);
}

inline bool memory_checker::ordered(stamp earlier, const attempt& now) const {
  // Each block has its own shared memory, but nothing orders two blocks in global memory.
  if (!clocks_.in_this_block(earlier.time())) return !earlier || now.region != nullptr;
  return clocks_.ordered(earlier.rank(), earlier.time(), now.rank);
}

inline void memory_checker::check_after_write(const attempt& now, stamp write) const {
  if (write.marked() && clocks_.in_this_block(write.time())) report_copy_in_flight(now, write);
  if (!ordered(write, now)) report_race(now, write, access::write);
}

inline void memory_checker::join_readers(shadow_memory& shadow, cell& place, const attempt& now, stamp mine) const {
  // A write that races with a read ordered before this one races with this one too. A read by an earlier block races
  // with every write to come. Either way one stamp is enough.
  if (!place.read.marked() && ordered(place.read, now)) {
    place.read = mine;
  } else if (place.read.marked() || clocks_.in_this_block(place.read.time())) {
    shadow.add_reader(place, mine);
  }
}

inline void memory_checker::check_after_atomics(const attempt& now) {
  if (!atomics_) return;
  atomics_->for_each_cell(now.use.address, now.use.bytes, [&](const cell& place) {
    atomics_->for_each_reader(place, [&](stamp atomic) {
      if (!ordered(atomic, now)) report_race(now, atomic, access::atomic);
    });
  });
}

inline void memory_checker::record_read(const attempt& now, stamp mine) {
  check_after_atomics(now);
  bool written = true;
  shadow_.for_each_cell(now.use.address, now.use.bytes, [&](cell& place) {
    check_after_write(now, place.write);
    written = written && clocks_.in_this_block(place.write.time());
    join_readers(shadow_, place, now, mine);
  });
  // Writes through raw pointers are not observed, but they remove the poison.
  if (now.region != nullptr && !written && shared_region::has_poison(now.use.address, now.use.bytes)) {
    report_unwritten(now);
  }
}

inline void memory_checker::record_write(const attempt& now, stamp mine) {
  check_after_atomics(now);
  shadow_.for_each_cell(now.use.address, now.use.bytes, [&](cell& place) {
    check_after_write(now, place.write);
    shadow_.take_readers(place, [&](stamp read) {
      if (!ordered(read, now)) report_race(now, read, access::read);
    });
    place.write = mine;
  });
}

void memory_checker::record_atomic(const attempt& now, stamp mine) {
  shadow_.for_each_cell(now.use.address, now.use.bytes, [&](const cell& place) {
    check_after_write(now, place.write);
    shadow_.for_each_reader(place, [&](stamp read) {
      if (!ordered(read, now)) report_race(now, read, access::read);
    });
  });
  if (now.region != nullptr && shared_region::has_poison(now.use.address, now.use.bytes)) {
    report_unwritten(now);
  }
  if (!atomics_) atomics_ = std::make_unique<shadow_memory>();
  atomics_->for_each_cell(now.use.address, now.use.bytes,
                          [&](cell& place) { join_readers(*atomics_, place, now, mine); });
}

inline void memory_checker::record(const attempt& now) {
  if (now.kind == access::write) {
    record_write(now, stamp_of(now));
  } else if (now.kind == access::atomic) {
    record_atomic(now, stamp_of(now));
  } else {
    record_read(now, stamp_of(now));
  }
}

[[gnu::flatten]] void memory_checker::observe(int rank, const memory_access& use, access kind, bool is_private) {
  const attempt now = attempt_of(rank, use, kind);
  check_address(now);
  if (is_private) return;
  if (!references_.empty()) {
    references_.close_at(use.address, [&](const memory_access& old, access was) {
      record({old, now.region, rank, was});
    });
  }
  if (kind == access::reference) {
    references_.open(use);
  } else {
    record(now);
  }
}

[[gnu::flatten]] void memory_checker::close_all_references(int rank) {
  references_.close_all([&](const memory_access& use, access kind) { record(attempt_of(rank, use, kind)); });
}

void memory_checker::start_copy(int rank, const memory_access& to, const memory_access& from) {
  close_references(rank);
  const attempt write = attempt_of(rank, to, access::write);
  const attempt read = attempt_of(rank, from, access::read);
  if (write.region == nullptr) report("wrong asynchronous copy", write, ", but the target must be shared memory");
  if (read.region != nullptr) report("wrong asynchronous copy", read, ", but the source must be global memory");
  check_address(write);
  check_address(read);
  record(read);
  record_write(write, stamp_of(write).with_mark());
}

void memory_checker::land_copy(int rank, const memory_access& to, const memory_access& from, bool source_changed) {
  const attempt read = attempt_of(rank, from, access::read);
  record(read);  // The GPU may read the source at any time up to now.
  if (source_changed) report("missing wait", read, " by an asynchronous copy, and it changed before the wait");
  const stamp landed = stamp_of(attempt_of(rank, to, access::write));
  shadow_.for_each_cell(to.address, to.bytes, [&](cell& place) { place.write = landed; });
}

}  // namespace smalti::detail::sim
