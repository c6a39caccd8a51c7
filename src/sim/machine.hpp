// One launch: joins the scheduler, the meetings and the memory checks behind the hook that arch/ calls.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "copy_queue.hpp"
#include "meetings.hpp"
#include "memory_checker.hpp"
#include "scheduler.hpp"

namespace smalti::detail::sim {

/// While it exists it is the host thread's current_observer, and stands for whichever simulated thread is running.
class machine final : public arch::simulated_thread {
 public:
  machine(const simulator& options, const launch_config& config, const erased_kernel& kernel);
  ~machine();
  machine(const machine&) = delete;
  machine& operator=(const machine&) = delete;

  /// Runs every block. It throws the first `fault`, with block_index left at its block, or the kernel's own exception.
  void run();

  void observe(const void* address, int bytes, access kind, source_line where) override;
  void wrong_block_size(int named) override;
  void block_barrier(source_line where) override;
  const unsigned* meet(arch::warp_operation operation, unsigned mask, unsigned word, unsigned sources,
                       source_line where) override;
  void copy_async(void* to, const void* from, int bytes, source_line where) override;
  void commit_copies() override;
  void wait_for_copies(int pending) override;

 private:
  void run_thread() noexcept;
  void take_position();
  void wait();
  void keep_error();
  void leave_kernel();
  template <class Step>
  void guarded(Step step);

  erased_kernel kernel_;
  block_order blocks_;
  std::vector<dims> thread_indices_;
  shared_memory shared_;
  meetings meetings_;
  std::vector<copy_queue> copies_;
  std::optional<memory_checker> checker_;
  std::exception_ptr error_;
  int callers_exceptions_ = std::uncaught_exceptions();
  memory_observer* callers_observer_ = current_observer;
  scheduler scheduler_;
};

}  // namespace smalti::detail::sim
