// What the examples share: the choice between the GPU and the simulator, and memory for either.
#pragma once

#include <cstdio>
#include <memory>
#include <smalti/host.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

#ifdef SMALTI_HAS_SIMULATOR
#include <smalti/sim.hpp>
#endif

namespace sm = smalti;

inline void require(const sm::status& status) {
  if (!status.ok()) throw std::runtime_error(status.message());
}

/// An array that the executor's kernels can reach. The simulator's is plain host memory.
template <class T, class Executor>
class buffer {
 public:
  explicit buffer(std::vector<T> values) : values_(std::move(values)) {}

  T* data() { return values_.data(); }
  std::vector<T> read() const { return values_; }

 private:
  std::vector<T> values_;
};

#ifdef __CUDACC__
inline void require(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

template <class T>
class buffer<T, sm::device> {
 public:
  explicit buffer(const std::vector<T>& values) : size_(values.size()) {
    T* memory = nullptr;
    require(cudaMalloc(&memory, size_ * sizeof(T)));
    memory_.reset(memory);
    require(cudaMemcpy(memory, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  T* data() { return memory_.get(); }

  /// Waits for the calls on the default stream.
  std::vector<T> read() const {
    std::vector<T> values(size_);
    require(cudaMemcpy(values.data(), memory_.get(), size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t size_;
  std::unique_ptr<T, cudaError_t (*)(void*)> memory_{nullptr, cudaFree};
};
#endif

template <class T, class Executor>
buffer<T, Executor> upload(Executor /*executor*/, std::vector<T> values) {
  return buffer<T, Executor>(std::move(values));
}

/// Calls example(executor), which returns whether its answer is right, and gives the program's exit status.
template <class Example>
int run_example([[maybe_unused]] Example example) {
  try {
#ifdef __CUDACC__
    if (cudaDeviceProp gpu{}; cudaGetDeviceProperties(&gpu, 0) == cudaSuccess) {
      std::printf("Running on %s.\n", gpu.name);
      return example(sm::device{}) ? 0 : 1;
    }
#endif
#ifdef SMALTI_HAS_SIMULATOR
    std::puts("No GPU, or built without CUDA: running the same kernels in the CPU simulator.");
    return example(sm::simulator{}) ? 0 : 1;
#else
    constexpr int skipped = 77;
    std::puts("Skipped: there is no GPU, and this build has no simulator.");
    return skipped;
#endif
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
