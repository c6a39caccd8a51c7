// The reports of `memory_checker`.
#include "memory_checker.hpp"

namespace smalti::detail::sim {

void memory_checker::report(const char* kind, const attempt& now, const std::string& rest, const char* remedy) {
  const char* verb = " accesses ";
  if (now.kind == access::read) verb = " reads ";
  if (now.kind == access::write) verb = " writes ";
  if (now.kind == access::atomic) verb = " adds atomically to ";
  const std::string place = now.region != nullptr ? now.region->name_of(now.use.address) : "global memory";
  throw fault(kind, thread_name(now.rank) + verb + place + " at " + line_name(now.use.where) + rest, remedy);
}

void memory_checker::report_out_of_bounds(const attempt& now) const {
  const char* const remedy = "Check the index, and the third of the launch's {grid, block, shared_bytes}.";
  report("access out of bounds", now, {}, now.region == &shared_.dynamic ? remedy : nullptr);
}

void memory_checker::report_unwritten(const attempt& now) {
  report("read of unwritten shared memory", now, ", before any thread has written it",
         "If another thread writes it, sync() between the two.");
}

void memory_checker::report_misaligned(const attempt& now) {
  report("misaligned access", now, ", but the address is not a multiple of " + std::to_string(now.use.bytes));
}

void memory_checker::report_race(const attempt& now, stamp earlier, access earlier_kind) const {
  const char* verb = earlier_kind == access::write ? " wrote it at " : " read it at ";
  if (earlier_kind == access::atomic) verb = " added to it atomically at ";
  const std::string deed = verb + line_name(sites_[earlier.site()]);
  const std::string other = ", and " + thread_name(earlier.rank());
  if (clocks_.in_this_block(earlier.time())) report("race", now, other + deed + ", with no barrier between them");
  const std::string block = block_name(blocks_[clocks_.turn_at(earlier.time())], blocks_.grid());
  report("race", now, other + " of " + block + deed + ", and blocks run in no order");
}

void memory_checker::report_copy_in_flight(const attempt& now, stamp copy) const {
  report("missing wait", now,
         ", but " + thread_name(copy.rank()) + " has not waited for the copy to it that it started at " +
             line_name(sites_[copy.site()]));
}

}  // namespace smalti::detail::sim
