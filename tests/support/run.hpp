// Runs kernels and host calls on an executor that is chosen at run time.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <smalti/host.hpp>
#ifdef SMALTI_HAS_SIMULATOR
#include <smalti/sim.hpp>
#endif

#include "support/executor.hpp"

// One program may link files built by g++ with files built by nvcc, and each kind needs its own definitions.
#ifdef __CUDACC__
#define SMALTI_TEST_COMPILER with_cuda
#else
#define SMALTI_TEST_COMPILER without_cuda
#endif

namespace support {
inline namespace SMALTI_TEST_COMPILER {

#ifdef __CUDACC__

/// Throws on an error, which fails the running test.
inline void require(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(std::string("CUDA reports ") + cudaGetErrorString(error));
}

/// What record(gpu) queues, as a CUDA graph. It replays on another stream than the one that captured it.
class captured_graph {
 public:
  template <class Record>
  explicit captured_graph(Record record) {
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    record(sm::device{stream});
    require(cudaStreamEndCapture(stream, &graph));
    require(cudaGraphInstantiate(&ready_, graph));
    require(cudaGraphDestroy(graph));
    require(cudaStreamDestroy(stream));
  }
  captured_graph(const captured_graph&) = delete;
  captured_graph& operator=(const captured_graph&) = delete;
  ~captured_graph() { cudaGraphExecDestroy(ready_); }

  /// It is complete on return.
  void replay() const {
    require(cudaGraphLaunch(ready_, nullptr));
    require(cudaStreamSynchronize(nullptr));
  }

 private:
  cudaGraphExec_t ready_ = nullptr;
};

inline executor gpu_executor() {
  static const memory_space space{
      [](std::size_t bytes) {
        void* data = nullptr;
        require(cudaMalloc(&data, bytes));
        return data;
      },
      [](void* data) { cudaFree(data); },
      [](void* to, const void* from, std::size_t bytes) {
        require(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
        require(cudaStreamSynchronize(nullptr));  // A small upload returns before it lands.
      },
  };
  return {target::gpu, &space, []() -> std::string {
            int count = 0;
            const cudaError_t error = cudaGetDeviceCount(&count);
            return error == cudaSuccess ? "" : std::string("There is no GPU: ") + cudaGetErrorString(error) + ".";
          }};
}

#else

inline executor gpu_executor() {
  return {target::gpu, &host_memory(), []() -> std::string { return "This file was not compiled as CUDA."; }};
}

#endif

/// The executors of this build. There is always one, so that a test that cannot run says so.
inline std::vector<executor> executors() {
  std::vector<executor> all;
#ifdef SMALTI_HAS_SIMULATOR
  all = {{target::forward}, {target::backward}, {target::random}};
#endif
#if defined(__CUDACC__) || !defined(SMALTI_HAS_SIMULATOR)
  all.push_back(gpu_executor());
#endif
  return all;
}

/// Returns the status of call(sm::device), once the work has finished.
template <class Call>
sm::status run_on_gpu([[maybe_unused]] Call call, [[maybe_unused]] sm::regime regime = sm::regime::by_count) {
#ifdef __CUDACC__
  sm::status queued = call(sm::device{nullptr, regime});
  require(cudaDeviceSynchronize());
  return queued;
#else
  throw std::logic_error("This file was not compiled as CUDA.");
#endif
}

/// The same, of call(sm::device) or call(sm::simulator).
template <class Call>
sm::status run_on(const executor& where, Call call) {
#ifdef SMALTI_HAS_SIMULATOR
  if (!where.is_gpu()) {
    sm::simulator simulator;
    if (where.kind == target::backward) simulator.order = sm::schedule::backward;
    if (where.kind == target::random) simulator.order = sm::schedule::random;
    simulator.seed = 1;
    simulator.regime = where.regime;
    return call(simulator);
  }
#endif
  return run_on_gpu(call, where.regime);
}

/// sm::launch, which also waits for the kernel.
template <class Kernel>
sm::status run(const executor& where, const sm::launch_config& config, Kernel kernel) {
  return run_on(where, [&](auto chosen) { return sm::launch(chosen, config, kernel); });
}

}  // namespace SMALTI_TEST_COMPILER
}  // namespace support
