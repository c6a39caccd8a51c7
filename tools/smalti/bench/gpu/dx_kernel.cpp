#include "bench/gpu/dx_kernel.hpp"

#include <fmt/core.h>

namespace bench {

dx_kernel::dx_kernel(const dx::variant& compiled) {
  if (!compiled.error.empty()) throw job_failure(compiled.error);
  cudaLibrary_t library = nullptr;
  if (cudaLibraryLoadFromFile(&library, compiled.cubin.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0) !=
      cudaSuccess) {
    throw job_failure(fmt::format("cannot load {}. Delete it to have it compiled again.", compiled.cubin.string()));
  }
  library_.reset(library, cudaLibraryUnload);
  check(cudaLibraryGetKernel(&kernel_, library, "kernel"));
  void* shape = nullptr;
  check(cudaLibraryGetGlobal(&shape, nullptr, library, "shape"));
  check(cudaMemcpy(&shape_, shape, sizeof shape_, cudaMemcpyDeviceToHost));
  if (cudaFuncSetAttribute(kernel_, cudaFuncAttributeMaxDynamicSharedMemorySize, shape_.shared_bytes) != cudaSuccess) {
    throw job_failure(fmt::format("this GPU cannot give it {} bytes of shared memory.", shape_.shared_bytes));
  }
}

void dx_kernel::launch(const device_batch& x, long long* cycles) const {
  /// As in dx/kernels/staging.cuh.
  struct {
    per_slot<void*> data;
    int* info;
    long long* cycles;
    int count;
  } arguments{x.data, x.info, cycles, x.count};
  void* pointer = &arguments;
  const dim3 blocks((x.count + shape_.items - 1) / shape_.items);
  check(cudaLaunchKernel(kernel_, blocks, dim3(shape_.lanes, shape_.groups), &pointer, shape_.shared_bytes, x.stream));
}

std::vector<contender> dx_contenders(const std::vector<dx::variant>& variants) {
  std::vector<contender> all;
  all.reserve(variants.size());
  for (const dx::variant& each : variants) {
    all.push_back({each.name, [each](const device_batch& x) {
                     return prepared_call{[kernel = dx_kernel(each), x] { kernel.launch(x); }};
                   }});
  }
  return all;
}

}  // namespace bench
