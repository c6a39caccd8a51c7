// The CUDA runtime, with owners and exceptions. All work goes to the default stream.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

void check(cudaError_t error);

/// Waits for the GPU after an error, and returns whether it can still be used.
bool recover();

/// The name of the current GPU. Throws if there is none.
std::string gpu_name();

/// Its architecture, such as 90.
int gpu_sm();

/// Device memory that only grows.
class device_buffer {
 public:
  /// Growing loses the contents.
  void reserve(std::size_t bytes);

  template <class T = std::byte>
  T* get() const {
    return static_cast<T*>(memory_.get());
  }

  template <class T>
  void upload(const std::vector<T>& values) {
    if (values.empty()) return;
    reserve(values.size() * sizeof(T));
    check(cudaMemcpy(get(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  }

  /// Waits for the GPU, and returns `count` values from number `first` on.
  template <class T>
  std::vector<T> download(std::size_t count, std::size_t first = 0) const {
    std::vector<T> values(count);
    if (count > 0) check(cudaMemcpy(values.data(), get<T>() + first, count * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

  /// Sets all bits, which reads as NaN or as -1.
  void poison(std::size_t bytes);

 private:
  std::unique_ptr<void, cudaError_t (*)(void*)> memory_{nullptr, cudaFree};
  std::size_t capacity_ = 0;
};

void copy_on_device(void* to, const void* from, std::size_t bytes);

/// The GPU times of `work` in nanoseconds, in ascending order. `restore` runs untimed before each launch.
std::vector<double> sorted_ns(int repeats, const std::function<void()>& restore, const std::function<void()>& work);

double median_ns(int repeats, const std::function<void()>& restore, const std::function<void()>& work);

/// The bytes read plus the bytes written, per nanosecond, by a copy of 256 MiB.
double copy_rate();

}  // namespace bench
