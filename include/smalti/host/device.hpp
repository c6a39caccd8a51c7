// The GPU as an executor.
#pragma once

#include <smalti/host/launch.hpp>

#ifdef __CUDACC__
#include <cuda_runtime.h>
#else
struct CUstream_st;
#endif

namespace smalti {

/// The current GPU. Calls are queued on `stream` (a cudaStream_t) and never wait for it.
struct device {
  using executor_tag = void;

  CUstream_st* stream = nullptr;
  smalti::regime regime = smalti::regime::by_count;  // Naming one makes a batched call's bits the same for every count.
};

#ifdef __CUDACC__

namespace detail {

template <class Kernel>
__global__ void run_kernel(const __grid_constant__ Kernel kernel) {
  kernel();
}

/// ptxas warns if it is asked for more blocks than a multiprocessor holds, and some GPUs hold fewer than an H100.
template <class Kernel>
inline constexpr int resident_blocks_of =
#if __CUDA_ARCH__ == 750
    min(min_blocks_of<Kernel>, min(16, 1024 / max_threads_of<Kernel>));
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ / 100 == 10
    min_blocks_of<Kernel>;
#else
    min(min_blocks_of<Kernel>, min(16, 1536 / max_threads_of<Kernel>));
#endif

template <class Kernel>
__global__ void __launch_bounds__(max_threads_of<Kernel>, resident_blocks_of<Kernel>)
    run_bounded_kernel(const __grid_constant__ Kernel kernel) {
  kernel();
}

inline dim3 to_dim3(dims shape) { return dim3(shape.x, shape.y, shape.z); }

inline status from_cuda(cudaError_t error) {
  if (error == cudaSuccess) return {};
  cudaGetLastError();  // The status carries the error, so the caller's next CUDA check must not see it again.
  return {status_code::cuda_error, std::string("launch: CUDA reports ") + cudaGetErrorString(error) + "."};
}

/// Lets the kernel use all of a block's shared memory. The value never varies, so host threads cannot undo each other.
inline status unlock_shared_memory(const void* entry, std::size_t needed) {
  int gpu = 0;
  int per_block = 0;
  cudaFuncAttributes attributes{};
  cudaError_t error = cudaGetDevice(&gpu);
  if (error == cudaSuccess) error = cudaDeviceGetAttribute(&per_block, cudaDevAttrMaxSharedMemoryPerBlockOptin, gpu);
  if (error == cudaSuccess) error = cudaFuncGetAttributes(&attributes, entry);
  if (error != cudaSuccess) return from_cuda(error);
  const int available = per_block - static_cast<int>(attributes.sharedSizeBytes);
  if (status fits = check_shared_bytes(needed, available); !fits.ok()) return fits;
  if (attributes.maxDynamicSharedSizeBytes == available) return {};
  return from_cuda(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, available));
}

/// A user's kernel may have static shared memory of its own, so none of its dynamic memory is `surely_granted`.
inline status launch_entry(device gpu, const launch_config& config, const void* entry, void* kernel,
                           std::size_t surely_granted) {
  if (config.shared_bytes > surely_granted) {
    if (status unlocked = unlock_shared_memory(entry, config.shared_bytes); !unlocked.ok()) return unlocked;
  }
  const cudaError_t error =
      cudaLaunchKernel(entry, to_dim3(config.grid), to_dim3(config.block), &kernel, config.shared_bytes, gpu.stream);
  if (error != cudaErrorLaunchOutOfResources) return from_cuda(error);
  cudaGetLastError();
  return {status_code::not_supported,
          "launch: the kernel uses too many registers for a block of " + std::to_string(config.block.count()) +
              " threads. Use fewer threads, or give it a static constexpr int max_threads."};
}

}  // namespace detail

/// Runs kernel() in every thread of the launch. The kernel is a trivially copyable functor whose const operator() is
/// SMALTI_HOST_DEVICE.
template <class Kernel>
status launch(device gpu, const launch_config& config, Kernel kernel) {
  if (status valid = detail::check_launch(config, detail::max_threads_of<Kernel>); !valid.ok()) return valid;
  if (config.grid.count() == 0) return {};
  void (*entry)(Kernel) = nullptr;
  if constexpr (detail::max_threads_of<Kernel> != 0) {
    entry = detail::run_bounded_kernel<Kernel>;
  } else {
    entry = detail::run_kernel<Kernel>;
  }
  return detail::launch_entry(gpu, config, reinterpret_cast<const void*>(entry), &kernel,
                              detail::is_own_kernel<Kernel> ? detail::default_shared_bytes : 0);
}

#else

namespace detail {

/// A call may have several kernels, which all share this one error.
template <bool HasKernels>
status refuse_without_nvcc() {
#ifdef SMALTI_HAS_RUNTIME
  static_assert(
      HasKernels,
      "smalti: sm::device needs nvcc for this call. libsmalti holds only the calls of docs/run_time_sizes.md, "
      "on sizes such as sm::matrix(p, rows, cols). Otherwise compile this file as CUDA.");
#else
  static_assert(HasKernels,
                "smalti: sm::device needs nvcc. Compile this file as CUDA, use sm::simulator, or for run-time sizes "
                "link smalti::runtime.");
#endif
  return {};
}

}  // namespace detail

template <class Kernel>
status launch(device /*gpu*/, const launch_config& /*config*/, Kernel /*kernel*/) {
  return detail::refuse_without_nvcc<sizeof(Kernel) == 0>();
}

#endif

}  // namespace smalti
