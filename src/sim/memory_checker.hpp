// Checks each observed access: its alignment and bounds, whether it reads what was never written, and races.
#pragma once

#include <memory>
#include <string>

#include "fault.hpp"
#include "order.hpp"
#include "references.hpp"
#include "shadow.hpp"
#include "shared_memory.hpp"

namespace smalti::detail::sim {

/// Every check throws a `fault`. `rank` is always the running thread.
class memory_checker {
 public:
  memory_checker(int threads, const shared_memory& shared, const block_order& blocks)
      : shared_(shared), blocks_(blocks), clocks_(threads) {}

  void begin_block();
  void end_block() const;
  void block_barrier();
  void warp_barrier(int warp, unsigned mask) { clocks_.warp_barrier(warp, mask); }

  /// `is_private` says that no other thread can reach the address.
  void observe(int rank, const memory_access& use, access kind, bool is_private);

  /// Called before the thread lets another run.
  void close_references(int rank) {
    if (!references_.empty()) close_all_references(rank);
  }

  /// From its start until it lands, nothing may touch a copy's target.
  void start_copy(int rank, const memory_access& to, const memory_access& from);
  void land_copy(int rank, const memory_access& to, const memory_access& from, bool source_changed);

 private:
  /// An access that is being checked.
  struct attempt {
    const memory_access& use;
    const shared_region* region;  // Null for global memory
    int rank;
    access kind;
  };

  void close_all_references(int rank);
  void check_address(const attempt& now) const;
  void record(const attempt& now);
  void record_read(const attempt& now, stamp mine);
  void record_atomic(const attempt& now, stamp mine);
  void join_readers(shadow_memory& shadow, cell& place, const attempt& now, stamp mine) const;
  void check_after_atomics(const attempt& now);
  void record_write(const attempt& now, stamp mine);
  void check_after_write(const attempt& now, stamp write) const;
  bool ordered(stamp earlier, const attempt& now) const;
  attempt attempt_of(int rank, const memory_access& use, access kind) const {
    return {use, shared_.region_of(use.address), rank, kind};
  }
  stamp stamp_of(const attempt& now) { return {clocks_.now(), now.rank, sites_.number_of(now.use.where)}; }

  // The reports are in memory_reports.cpp.
  [[noreturn]] static void report(const char* kind, const attempt& now, const std::string& rest = {},
                                  const char* remedy = nullptr);
  [[noreturn]] void report_out_of_bounds(const attempt& now) const;
  [[noreturn]] static void report_unwritten(const attempt& now);
  [[noreturn]] static void report_misaligned(const attempt& now);
  [[noreturn]] void report_race(const attempt& now, stamp earlier, access earlier_kind) const;
  [[noreturn]] void report_copy_in_flight(const attempt& now, stamp copy) const;

  const shared_memory& shared_;
  const block_order& blocks_;
  clocks clocks_;
  site_table sites_;
  shadow_memory shadow_;
  std::unique_ptr<shadow_memory> atomics_;  // From the first atomic access on. They go together as reads do.
  open_references references_;
};

}  // namespace smalti::detail::sim
