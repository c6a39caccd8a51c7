// Launches a kernel in clusters, where the executor has them. The templates over any executor serve the simulator.
#pragma once

#include <algorithm>
#include <climits>

#include <smalti/arch/peers.hpp>
#include <smalti/host/device.hpp>

namespace smalti::detail {

/// What one of the library's kernels may ask of an executor.
struct kernel_room {
  std::size_t shared_bytes = std::size_t{227} * 1024;
  int cluster_blocks = 1;
};

template <class Kernel, class Simulator>
status find_room(Simulator /*executor*/, kernel_room& /*room*/) {
  return {};
}

template <class Simulator, class Kernel>
status launch_together(Simulator executor, const launch_config& config, int /*cluster_blocks*/, Kernel kernel) {
  return launch(executor, config, kernel);
}

#ifdef __CUDACC__

template <class Kernel>
const void* bounded_entry() {
  return reinterpret_cast<const void*>(&run_bounded_kernel<Kernel>);
}

/// It also unlocks that shared memory for the kernel, which the query and a launch in clusters both need.
template <class Kernel>
status find_room(device /*executor*/, kernel_room& room) {
  const void* const entry = bounded_entry<Kernel>();
  if (status unlocked = unlock_shared_memory(entry, 0); !unlocked.ok()) return unlocked;
  cudaFuncAttributes code{};
  if (status found = from_cuda(cudaFuncGetAttributes(&code, entry)); !found.ok()) return found;
  room = {static_cast<std::size_t>(code.maxDynamicSharedSizeBytes), 1};
  if (code.ptxVersion < arch::least_cluster_sm) return {};  // Older code may run on a newer GPU.
  int blocks = 0;
  const cudaLaunchConfig_t largest{dim3(arch::most_peers), dim3(Kernel::max_threads), room.shared_bytes, {}, {}, 0};
  const cudaError_t error = cudaOccupancyMaxPotentialClusterSize(&blocks, entry, &largest);
  room.cluster_blocks = std::clamp(blocks, 1, arch::most_peers);
  return from_cuda(error);
}

template <class Kernel>
status launch_together(device gpu, const launch_config& config, int cluster_blocks, Kernel kernel) {
  if (cluster_blocks == 1) return launch(gpu, config, kernel);
  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {static_cast<unsigned>(cluster_blocks), 1, 1};
  const cudaLaunchConfig_t whole{
      dim3(config.grid.x), dim3(config.block.x), config.shared_bytes, gpu.stream, &cluster, 1};
  void* argument = &kernel;
  return from_cuda(cudaLaunchKernelExC(&whole, bounded_entry<Kernel>(), &argument));
}

#endif

/// Launches `clusters` clusters of `cluster_blocks` neighbouring blocks, within the room that find_room gave.
template <class Executor, class Kernel>
status launch_clusters(Executor executor, index_t clusters, int cluster_blocks, int threads, std::size_t shared_bytes,
                       const Kernel& kernel) {
  if (clusters > INT_MAX / cluster_blocks) return too_many_blocks();
  const launch_config config{static_cast<int>(clusters) * cluster_blocks, threads, shared_bytes};
  return launch_together(executor, config, cluster_blocks, kernel);
}

}  // namespace smalti::detail
