// The fixture of the tests that run libsmalti's kernels.
#pragma once

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <smalti/runtime/call.hpp>

namespace batched {

class needs_gpu : public testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    if (!smalti::detail::runtime::has_gpu_support() || cudaGetDeviceCount(&count) != cudaSuccess || count == 0) {
      GTEST_SKIP() << "It needs a GPU, and a libsmalti with its kernels.";
    }
  }
};

}  // namespace batched
