// The C API's streams. A graph holds only what was queued on the stream that it captures.
#include <cuda_runtime_api.h>
#include <gmock/gmock.h>

#include <numeric>
#include <vector>

#include "runtime/support.hpp"

namespace {

using testing::ElementsAre;

class CApiStreams : public runtime_support::initialised {};

TEST_F(CApiStreams, AGraphHoldsTheAsyncTransfersAndTheKernels) {
  if (!on_gpu()) GTEST_SKIP() << "The simulator ignores streams.";
  void *pinned = nullptr, *memory = nullptr;
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaMallocHost(&pinned, 8 * sizeof(float)), cudaSuccess);
  ASSERT_EQ(smalti_alloc(4, sizeof(float), &memory), SMALTI_STATUS_SUCCESS);
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  auto *const host = static_cast<float*>(pinned), *const x = static_cast<float*>(memory), *const y = x + 2;

  cudaGraph_t graph = nullptr;
  smalti_set_kernel_stream(stream);
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  smalti_set_vector_async(2, sizeof(float), host, 1, x, 1, stream);
  smalti_set_matrix_async(2, 1, sizeof(float), host + 2, 2, y, 2, stream);
  smalti_saxpy(2, 10, x, 1, y, 1);
  smalti_get_vector_async(2, sizeof(float), y, 1, host + 4, 1, stream);
  smalti_get_matrix_async(1, 2, sizeof(float), x, 2, host + 6, 1, stream);
  EXPECT_EQ(smalti_get_error(), SMALTI_STATUS_SUCCESS) << smalti_get_error_message();
  EXPECT_EQ(smalti_sdot(2, x, 1, y, 1), 0);
  EXPECT_EQ(smalti_get_error(), SMALTI_STATUS_NOT_SUPPORTED);
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);

  cudaGraphExec_t replay = nullptr;
  ASSERT_EQ(cudaGraphInstantiate(&replay, graph, 0), cudaSuccess);
  std::iota(host, host + 8, 1.0F);
  ASSERT_EQ(cudaGraphLaunch(replay, stream), cudaSuccess);
  EXPECT_EQ(smalti_sdot(2, x, 1, y, 1), 13 + 2 * 24);  // It waits for the kernel stream.
  EXPECT_THAT(std::vector(host, host + 8), ElementsAre(1, 2, 3, 4, 13, 24, 1, 13));

  EXPECT_EQ(smalti_free(memory), SMALTI_STATUS_SUCCESS);
  EXPECT_EQ(smalti_shutdown(), SMALTI_STATUS_SUCCESS);
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
  cudaFreeHost(pinned);
}

}  // namespace
