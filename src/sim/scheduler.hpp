// Runs the threads of a block as fibers of the calling host thread.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include <boost/context/fiber.hpp>

#include "order.hpp"
#include "stacks.hpp"

namespace smalti::detail::sim {

/// A thread gets a fiber when it starts and passes it on when it ends, so threads that never wait share a single one.
/// Fibers jump straight to each other, and back to the host only when no thread can run.
class scheduler {
 public:
  /// `body` is the life of one thread. It must not throw.
  scheduler(const simulator& options, int threads, std::function<void()> body);
  ~scheduler();
  scheduler(const scheduler&) = delete;
  scheduler& operator=(const scheduler&) = delete;

  /// From the host: starts every thread, and returns when none can run.
  void run_block();
  /// From the host: stops, and resumes each waiting thread once so that it can unwind.
  void finish();

  /// The running thread.
  int rank() const { return rank_; }
  bool on_own_stack(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - running_->stack_bottom < running_->stack_bytes;
  }

  void wake(int warp, unsigned lanes) { ready_.add(warp, lanes); }
  void wake_all();

  /// Returns when the running thread has been woken and its turn has come, or after stop(). After a switch the
  /// processor mispredicts every return, so the frames between it and the kernel are inlined.
  [[gnu::always_inline]] void wait() {
    context& next = choose_next();
    if (&next != running_) jump_to(next);
  }

  /// No further thread will start.
  void stop() { stopped_ = true; }
  bool stopped() const { return stopped_; }
  /// After stop(): leaves the running thread for good, without unwinding it.
  [[noreturn]] void abandon();

 private:
  struct context {
    boost::context::fiber suspended;
    std::uintptr_t stack_bottom = 0;
    std::size_t stack_bytes = 0;
  };

  context& choose_next() {
    rank_ = ready_.take();
    if (rank_ == ready_set::none) return host_;
    if (fiber_of_[rank_] == nullptr) fiber_of_[rank_] = &idle_fiber();
    return *fiber_of_[rank_];
  }

  [[gnu::always_inline]] void jump_to(context& next) {
    previous_ = std::exchange(running_, &next);
    boost::context::fiber origin = std::move(next.suspended).resume();
    previous_->suspended = std::move(origin);
  }

  context& idle_fiber();
  boost::context::fiber serve(boost::context::fiber&& origin);

  int threads_;
  std::function<void()> body_;
  ready_set ready_;
  stack_lease stacks_;
  context host_;
  std::vector<context> fibers_;  // Reserved in full, so pointers into it stay valid.
  std::vector<context*> idle_, fiber_of_;
  context* running_ = &host_;
  context* previous_ = nullptr;
  int rank_ = ready_set::none;
  bool stopped_ = false;
};

}  // namespace smalti::detail::sim
