// Launches a kernel so that its start overlaps the end of the kernel before it, on GPUs that can. Such a launch also
// takes less of the host's time.
#pragma once

#include <smalti/arch/overlap.hpp>
#include <smalti/host/device.hpp>
#include <smalti/host/run_batch.hpp>

namespace smalti::detail {

/// The shared memory needs no unlocking.
template <class Executor, class Kernel>
status launch_overlapping(Executor executor, const launch_config& config, const Kernel& kernel) {
  return launch(executor, config, kernel);
}

#ifdef __CUDACC__

template <class Kernel>
__global__ void __launch_bounds__(Kernel::max_threads, resident_blocks_of<Kernel>)
    run_overlapping_kernel(const __grid_constant__ Kernel kernel) {
  arch::take_turn_in_stream();
  kernel();
}

/// The launch may overlap only if the kernel `waits` for its turn.
inline status launch_in_turn(device gpu, const launch_config& config, const void* entry, const void* kernel,
                             bool waits) {
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t settings{
      to_dim3(config.grid), to_dim3(config.block), config.shared_bytes, gpu.stream, &overlap, waits ? 1U : 0U};
  void* argument = const_cast<void*>(kernel);
  return from_cuda(cudaLaunchKernelExC(&settings, entry, &argument));
}

/// Whether a kernel waits for its turn, on the GPU that last ran it. Older code may run on a newer GPU, and does not.
struct turn_taking {
  int gpu = -1;
  bool waits = false;

  status refresh(const void* entry) {
    int current = 0;
    if (status found = from_cuda(cudaGetDevice(&current)); !found.ok() || current == gpu) return found;
    cudaFuncAttributes code{};
    if (status found = from_cuda(cudaFuncGetAttributes(&code, entry)); !found.ok()) return found;
    *this = {current, code.ptxVersion >= arch::least_overlapping_sm};
    return {};
  }
};

template <class Kernel>
status launch_overlapping(device gpu, const launch_config& config, const Kernel& kernel) {
  thread_local turn_taking known;
  const auto* const entry = reinterpret_cast<const void*>(run_overlapping_kernel<Kernel>);
  if (status valid = check_launch(config, Kernel::max_threads); !valid.ok() || config.grid.count() == 0) return valid;
  if (status found = known.refresh(entry); !found.ok()) return found;
  return launch_in_turn(gpu, config, entry, &kernel, known.waits);
}

#endif

/// With the kernel's own threads and shared memory.
template <class Executor, class Kernel>
status launch_overlapping(Executor executor, long double blocks, const Kernel& kernel) {
  static_assert(Kernel::shared_bytes <= default_shared_bytes, "smalti: this launch unlocks no shared memory.");
  if (blocks > INT_MAX) return too_many_blocks();
  return launch_overlapping(executor,
                            launch_config{static_cast<int>(blocks), Kernel::max_threads, Kernel::shared_bytes}, kernel);
}

}  // namespace smalti::detail
