// Loads and launches a compiled cuBLASDx or cuSOLVERDx peer.
#pragma once

#include <memory>
#include <vector>

#include "bench/dx/peers.hpp"
#include "bench/gpu/workbench.hpp"

namespace bench {

class dx_kernel {
 public:
  /// Throws if the variant did not compile, or does not fit this GPU.
  explicit dx_kernel(const dx::variant& compiled);

  /// A kernel for latency also writes the cycles of each of its threads.
  void launch(const device_batch& x, long long* cycles = nullptr) const;

  int threads() const { return shape_.lanes * shape_.groups; }

 private:
  /// As in dx/kernels/harness.cuh.
  struct launch_shape {
    int lanes, groups, items, shared_bytes;
  };

  std::shared_ptr<CUlib_st> library_;
  cudaKernel_t kernel_ = nullptr;
  launch_shape shape_{};
};

/// Each variant, for throughput.
std::vector<contender> dx_contenders(const std::vector<dx::variant>& variants);

}  // namespace bench
