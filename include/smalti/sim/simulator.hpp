// The CPU as an executor.
#pragma once

#include <type_traits>

#include <smalti/host/launch.hpp>

namespace smalti {

/// Which of the threads that could run goes next. The blocks of a launch take their turns in the same manner.
enum class schedule { forward, backward, random };

/// Runs kernels on the calling host thread, and looks for faults in them. Its pointers are plain host pointers.
struct simulator {
  using executor_tag = void;

  schedule order = schedule::forward;
  unsigned seed = 0;   // Of schedule::random. The same seed gives the same run.
  bool checks = true;  // Whether to check memory accesses. Barriers and masks are always checked.
  smalti::regime regime = smalti::regime::by_count;  // As in sm::device
};

namespace detail::sim {

/// A kernel without its type, so that the simulator is compiled once.
struct erased_kernel {
  void (*call)(const void* functor);
  const void* functor;
  int max_threads;
  bool may_throw;
};

status run(const simulator& options, const launch_config& config, const erased_kernel& kernel);

}  // namespace detail::sim

/// Runs kernel() in every thread of the launch, and returns when all have finished. The first fault ends the launch
/// with status_code::kernel_fault. An exception from the kernel ends it too, and reaches the caller.
template <class Kernel>
status launch(simulator cpu, const launch_config& config, Kernel kernel) {
  const auto call = [](const void* functor) { (*static_cast<const Kernel*>(functor))(); };
  return detail::sim::run(cpu, config,
                          {call, &kernel, detail::max_threads_of<Kernel>, !std::is_nothrow_invocable_v<const Kernel&>});
}

}  // namespace smalti
