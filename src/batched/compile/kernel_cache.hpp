// Turns generated source into a kernel: from memory, from disk, or by NVRTC. All of it is safe from many threads.
//
// A source defines `extern "C" __global__ void smalti_kernel(...)`. It may include any <smalti/...> header that needs
// no standard library, and <cuda_fp16.h> or <cuda_bf16.h> for types that convert to and from float. It sees the
// library's own SMALTI_TARGET_SM and tuning table.
#pragma once

#include <cstddef>
#include <string>

namespace smalti::detail::runtime {

inline constexpr const char* kernel_name = "smalti_kernel";

enum class kernel_origin { none, compiled, disk, memory };

/// Machine code for one architecture.
struct found_image {
  const std::string* cubin = nullptr;  // It lives as long as the process.
  kernel_origin origin = kernel_origin::none;
  std::string reason;  // Why there is none, as a sentence. NVRTC's log follows it on further lines.
};

/// The code for an architecture such as 90. It needs no GPU. A failure is remembered too, so asking again is cheap.
found_image find_image(const std::string& source, int architecture);

/// A kernel that is loaded on a GPU.
struct found_kernel {
  /// For cudaLaunchKernel. It lives as long as the process, so a caller may keep it for that GPU, and so may a graph.
  const void* entry = nullptr;
  kernel_origin origin = kernel_origin::none;
  std::string reason;                // As above
  int max_threads = 0;               // In a block, given the kernel's registers and bounds
  std::size_t max_shared_bytes = 0;  // Dynamic shared memory. All of it is already unlocked.
};

/// The kernel for the calling thread's current GPU. It may be called while a stream is being captured. A hit in memory
/// costs a copy and a comparison of the source. Only a build with CUDA has this function.
found_kernel find_kernel(const std::string& source);

}  // namespace smalti::detail::runtime
