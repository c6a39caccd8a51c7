#include "machine.hpp"

namespace smalti::detail::sim {
namespace {

/// Unwinds a thread of a launch that has failed. It is no std::exception, so that a kernel's handlers pass it by.
struct launch_ended {};

int threads_of(const launch_config& config) { return static_cast<int>(config.block.count()); }

}  // namespace

machine::machine(const simulator& options, const launch_config& config, const erased_kernel& kernel)
    : kernel_(kernel),
      blocks_(options, config.grid),
      shared_{{"dynamic shared memory", config.shared_bytes}, {"block scratch", arch::block_scratch_bytes}},
      meetings_(threads_of(config)),
      copies_(threads_of(config)),
      scheduler_(options, threads_of(config), [this] { run_thread(); }) {
  grid_shape = config.grid;
  block_shape = config.block;
  dynamic_shared = shared_.dynamic.data();
  block_scratch = shared_.scratch.data();
  for (int number = 0; number < threads_of(config); ++number) {
    const int row = number / block_shape.x;
    thread_indices_.emplace_back(number % block_shape.x, row % block_shape.y, row / block_shape.y);
  }
  if (options.checks) checker_.emplace(threads_of(config), shared_, blocks_);
  current_observer = this;
}

machine::~machine() {
  scheduler_.finish();
  current_observer = callers_observer_;
}

void machine::run() {
  for (index_t turn = 0; turn < grid_shape.count(); ++turn) {
    block_index = blocks_[turn];
    shared_.dynamic.poison();
    shared_.scratch.poison();
    meetings_.begin_block();
    if (checker_) checker_->begin_block();
    scheduler_.run_block();
    try {
      if (!error_) meetings_.end_block();
      if (!error_ && checker_) checker_->end_block();
    } catch (const fault&) {
      keep_error();
    }
    if (!error_) continue;
    scheduler_.finish();  // Before the exception is in flight, which leave_kernel() would take for a thread's own.
    std::rethrow_exception(error_);
  }
}

void machine::run_thread() noexcept {
  take_position();
  copies_[rank].clear();
  try {
    kernel_.call(kernel_.functor);
    if (scheduler_.stopped()) return;
    if (checker_) checker_->close_references(rank);
    meetings_.exit(rank);
  } catch (...) {
    keep_error();
  }
}

inline void machine::take_position() {
  rank = scheduler_.rank();
  thread_index = thread_indices_[rank];
}

[[gnu::always_inline]] inline void machine::wait() {
  scheduler_.wait();
  if (!scheduler_.stopped()) take_position();
}

void machine::keep_error() {
  if (!scheduler_.stopped()) error_ = std::current_exception();
  scheduler_.stop();
}

void machine::leave_kernel() {
  if (!kernel_.may_throw) scheduler_.abandon();  // Throwing through noexcept would end the process.
  // A destructor that runs during the unwinding may still call a primitive, which then does nothing.
  if (std::uncaught_exceptions() == callers_exceptions_) throw launch_ended{};
}

/// Takes a step for the kernel, and returns to it only if the launch is still sound.
template <class Step>
[[gnu::always_inline]] inline void machine::guarded(Step step) {
  try {
    if (!scheduler_.stopped()) step();
  } catch (...) {
    keep_error();
  }
  if (scheduler_.stopped()) leave_kernel();
}

void machine::observe(const void* address, int bytes, access kind, source_line where) {
  if (!checker_) return;
  guarded([&] { checker_->observe(rank, {address, bytes, where}, kind, scheduler_.on_own_stack(address)); });
}

void machine::wrong_block_size(int named) {
  guarded([&] {
    throw fault("wrong block size", thread_name(rank) + " uses sm::block<" + std::to_string(named) +
                                        ">, but the block has " + std::to_string(block_shape.count()) + " threads");
  });
}

void machine::block_barrier(source_line where) {
  guarded([&] {
    if (checker_) checker_->close_references(rank);
    if (meetings_.arrive_at_block_barrier(rank, where)) {
      if (checker_) checker_->block_barrier();
      scheduler_.wake_all();
    }
    wait();
  });
}

const unsigned* machine::meet(arch::warp_operation operation, unsigned mask, unsigned word, unsigned sources,
                              source_line where) {
  static constexpr meeting cancelled{};
  const meeting* room = &cancelled;
  guarded([&] {
    if (checker_) checker_->close_references(rank);
    room = &meetings_.arrive(rank, operation, mask, word, sources, where);
    if (room->complete()) {
      if (checker_ && operation == arch::warp_operation::barrier) checker_->warp_barrier(warp_of(rank), mask);
      scheduler_.wake(warp_of(rank), mask);
    }
    wait();
  });
  return room->words.data();
}

void machine::copy_async(void* to, const void* from, int bytes, source_line where) {
  guarded([&] {
    if (bytes != 4 && bytes != 8 && bytes != arch::widest_access) {
      throw fault("wrong asynchronous copy", thread_name(rank) + " copies " + std::to_string(bytes) + " bytes at " +
                                                 line_name(where) + ", but the size must be 4, 8 or 16");
    }
    if (checker_) checker_->start_copy(rank, {to, bytes, where}, {from, bytes, where});
    copies_[rank].start(to, {from, bytes, where});
  });
}

void machine::commit_copies() { copies_[rank].commit(); }

void machine::wait_for_copies(int pending) {
  guarded([&] {
    if (checker_) checker_->close_references(rank);
    copies_[rank].wait(pending, [&](const memory_access& to, const memory_access& from, bool source_changed) {
      if (checker_) checker_->land_copy(rank, to, from, source_changed);
    });
  });
}

}  // namespace smalti::detail::sim
