// Launches a short kernel so that its start overlaps the end of the kernel before it, on GPUs that can.
#pragma once

#include <smalti/arch/overlap.hpp>
#include <smalti/host/device.hpp>
#include <smalti/host/run_batch.hpp>

namespace smalti::detail {

template <class Executor, class Kernel>
status launch_overlapping(Executor executor, long double blocks, const Kernel& kernel) {
  return launch_blocks(executor, blocks, kernel);
}

#ifdef __CUDACC__

template <class Kernel>
__global__ void __launch_bounds__(Kernel::max_threads) run_overlapping_kernel(const __grid_constant__ Kernel kernel) {
  arch::take_turn_in_stream();
  kernel();
}

template <class Kernel>
status launch_overlapping(device gpu, long double blocks, const Kernel& kernel) {
  if (blocks > INT_MAX) return {status_code::not_supported, "launch: the call needs over 2147483647 blocks. Split it."};
  cudaFuncAttributes code{};
  if (status found = from_cuda(cudaFuncGetAttributes(&code, run_overlapping_kernel<Kernel>)); !found.ok()) return found;
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const bool waits_itself = code.ptxVersion >= arch::least_overlapping_sm;  // Older code may run on a newer GPU.
  const cudaLaunchConfig_t config{dim3(static_cast<unsigned>(blocks)),
                                  dim3(Kernel::max_threads),
                                  Kernel::shared_bytes,
                                  gpu.stream,
                                  &overlap,
                                  waits_itself ? 1U : 0U};
  return from_cuda(cudaLaunchKernelEx(&config, run_overlapping_kernel<Kernel>, kernel));
}

#endif

}  // namespace smalti::detail
