// NVIDIA's products. Each takes the default stream, sums as precisely as Smalti does, and throws job_failure.
#pragma once

#include <functional>
#include <vector>

#include "bench/gemm/product.hpp"

namespace bench::profiler {

struct contender {
  std::string name;
  std::function<void(const pointers&)> launch;
};

/// Each library's ways of doing the product, if it has any. C must be column-major.
std::vector<contender> cublas_contenders(const product& work);
std::vector<contender> cublaslt_contenders(const product& work);

/// The files that compile CUTLASS's kernels put themselves here. A build without its headers has none.
using peer_library = std::vector<contender> (*)(const product&);
inline std::vector<peer_library>& cutlass_libraries() {
  static std::vector<peer_library> all;
  return all;
}

}  // namespace bench::profiler
