#include "scheduler.hpp"

#include <memory>
#include <new>

namespace smalti::detail::sim {
namespace {

/// The stack allocator of a fiber whose stack belongs to a lease.
struct leased {
  void deallocate(boost::context::stack_context& /*stack*/) noexcept {}
};

/// Drops a fiber without the unwinding that its destructor would force.
void forget(boost::context::fiber& fiber) { new (&fiber) boost::context::fiber; }

}  // namespace

scheduler::scheduler(const simulator& options, int threads, std::function<void()> body)
    : threads_(threads), body_(std::move(body)), ready_(options), stacks_(threads), fiber_of_(threads) {
  fibers_.reserve(threads);
  idle_.reserve(threads);
}

scheduler::~scheduler() { finish(); }

void scheduler::run_block() {
  wake_all();
  jump_to(choose_next());
}

void scheduler::finish() {
  stop();
  for (context& fiber : fibers_) {
    if (fiber.suspended) jump_to(fiber);
    forget(fiber.suspended);  // It has ended, unless it was abandoned.
  }
}

void scheduler::wake_all() {
  for (int warp = 0; warp < warps_for(threads_); ++warp) wake(warp, lanes_of(warp, threads_));
}

void scheduler::abandon() {
  for (;;) jump_to(host_);
}

scheduler::context& scheduler::idle_fiber() {
  if (!idle_.empty()) {
    context& fiber = *idle_.back();
    idle_.pop_back();
    return fiber;
  }
  const boost::context::stack_context stack = stacks_.take();
  context& fiber = fibers_.emplace_back();
  fiber.stack_bottom = reinterpret_cast<std::uintptr_t>(stack.sp) - stack.size;
  fiber.stack_bytes = stack.size;
  fiber.suspended =
      boost::context::fiber(std::allocator_arg, boost::context::preallocated(stack.sp, stack.size, stack), leased{},
                            [this](boost::context::fiber&& origin) { return serve(std::move(origin)); });
  return fiber;
}

boost::context::fiber scheduler::serve(boost::context::fiber&& origin) {
  previous_->suspended = std::move(origin);
  while (!stopped_) {
    body_();
    if (stopped_) break;
    fiber_of_[rank_] = nullptr;
    idle_.push_back(running_);  // If the next thread is a new one, it takes this fiber and no jump is needed.
    wait();
  }
  previous_ = std::exchange(running_, &host_);
  return std::move(host_.suspended);
}

}  // namespace smalti::detail::sim
