#include "bench/gpu/runtime.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>

namespace bench {
namespace {

class event {
 public:
  event() {
    cudaEvent_t handle = nullptr;
    check(cudaEventCreate(&handle));
    handle_.reset(handle);
  }

  void record() const { check(cudaEventRecord(handle_.get())); }

  double ns_since(const event& start) const {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start.handle_.get(), handle_.get()));
    return 1e6 * milliseconds;
  }

 private:
  std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)> handle_{nullptr, cudaEventDestroy};
};

/// Holds the stream back while it lives, then waits for it to drain. Otherwise a long restore would hide the host's
/// share of a launch and a short one would not, and small batches would measure the host.
class stream_gate {
 public:
  stream_gate() { check(cudaLaunchHostFunc(nullptr, wait, &open_)); }
  stream_gate(const stream_gate&) = delete;
  stream_gate& operator=(const stream_gate&) = delete;

  ~stream_gate() {
    open_ = true;
    cudaStreamSynchronize(nullptr);  // An error here persists, and the next checked call reports it.
  }

 private:
  /// The deadline frees a host that is itself waiting, for a full queue or inside a vendor's call.
  static void wait(void* open) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
    while (!*static_cast<std::atomic<bool>*>(open) && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::yield();
    }
  }

  std::atomic<bool> open_{false};
};

cudaDeviceProp gpu_properties() {
  int gpu = 0;
  if (const cudaError_t error = cudaGetDevice(&gpu); error != cudaSuccess) {
    throw std::runtime_error(fmt::format("found no usable NVIDIA GPU ({}).", cudaGetErrorString(error)));
  }
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, gpu));
  return properties;
}

}  // namespace

void check(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(fmt::format("CUDA reports {}.", cudaGetErrorString(error)));
}

bool recover() {
  cudaGetLastError();
  return cudaDeviceSynchronize() == cudaSuccess;
}

std::string gpu_name() { return gpu_properties().name; }

int gpu_sm() {
  const cudaDeviceProp properties = gpu_properties();
  return 10 * properties.major + properties.minor;
}

void device_buffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  memory_.reset();
  capacity_ = 0;
  void* memory = nullptr;
  if (const cudaError_t error = cudaMalloc(&memory, bytes); error != cudaSuccess) {
    throw std::runtime_error(
        fmt::format("cannot allocate {} more bytes on the GPU ({}).", bytes, cudaGetErrorString(error)));
  }
  memory_.reset(memory);
  capacity_ = bytes;
}

void device_buffer::poison(std::size_t bytes) {
  reserve(bytes);
  if (bytes > 0) check(cudaMemsetAsync(get(), 0xFF, bytes));
}

void copy_on_device(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice));
}

std::vector<double> sorted_ns(int repeats, const std::function<void()>& restore, const std::function<void()>& work) {
  struct interval {
    event start, stop;
  };
  const std::vector<interval> runs(repeats);
  {
    const stream_gate gate;
    for (const interval& run : runs) {
      restore();
      run.start.record();
      work();
      run.stop.record();
    }
  }
  check(cudaStreamSynchronize(nullptr));
  std::vector<double> times(repeats);
  std::transform(runs.begin(), runs.end(), times.begin(),
                 [](const interval& run) { return run.stop.ns_since(run.start); });
  std::sort(times.begin(), times.end());
  return times;
}

double median_ns(int repeats, const std::function<void()>& restore, const std::function<void()>& work) {
  return sorted_ns(repeats, restore, work)[repeats / 2];
}

double copy_rate() {
  constexpr std::size_t bytes = std::size_t{256} << 20;
  device_buffer from;
  device_buffer to;
  from.poison(bytes);
  to.reserve(bytes);
  const auto copy = [&] { copy_on_device(to.get(), from.get(), bytes); };
  // As the first work of a run it also has to raise the GPU's clocks, hence the many repeats.
  return 2.0 * bytes / median_ns(101, copy, copy);
}

}  // namespace bench
