// The fixture for what exists only on sm_90a.
#pragma once

#include <smalti/arch/cluster.hpp>

#include "arch/per_thread.hpp"

namespace support {

/// Skips unless the GPU runs code that was compiled for sm_90a.
class on_hopper : public on_executor {
 public:
  struct probe {
    SMALTI_HOST_DEVICE int operator()(int /*thread*/) const { return arch::has_hopper ? 1 : 0; }
  };

 protected:
  void SetUp() override {
    on_executor::SetUp();
    if (IsSkipped()) return;
    if (per_thread::results<int>(where(), {1, 1}, probe{})[0] == 0)
      GTEST_SKIP() << "This needs an sm_90a build and GPU.";
  }
};

#ifdef __CUDACC__
/// Launches one cluster.
template <class Kernel, class... Arguments>
void run_cluster(unsigned blocks, unsigned threads, Kernel kernel, const Arguments&... arguments) {
  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {blocks, 1, 1};
  const cudaLaunchConfig_t config{blocks, threads, 0, nullptr, &cluster, 1};
  require(cudaLaunchKernelEx(&config, kernel, arguments...));
}
#endif

}  // namespace support

#define SMALTI_HOPPER_SUITE(Suite)            \
  class Suite : public support::on_hopper {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(support::gpu_executor()), testing::PrintToStringParamName())

/// Stands for a file's tests where a host compiler builds it. They then show as skipped.
#define SMALTI_HOPPER_STAND_IN(Suite) \
  TEST(Suite, NeedsNvcc) { GTEST_SKIP() << "The simulator has no model of Hopper's own instructions."; }
