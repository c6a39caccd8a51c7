// Where the results of a reduction go: to device memory, or on request to the host's.
#pragma once

#include <cstring>

#include <smalti/core/complex.hpp>
#include <smalti/host/mapped_page.hpp>
#include <smalti/host/names.hpp>

namespace smalti {

/// Make one with `on_host`.
template <class T>
struct host_results {
  T* address;
};

/// In place of a reduction's pointer to device memory: the call waits for its stream, and writes to host memory.
template <class T>
host_results<detail::own_element<T>> on_host(T* results) {
  return {detail::own_pointer(results)};
}

namespace detail {

/// A pointer, bare or in sm::on_host.
template <class T>
struct results_at : pointer_to<T> {
  bool is_on_host = false;

  using pointer_to<T>::pointer_to;
  results_at(host_results<T> given) : pointer_to<T>(given.address), is_on_host(true) {}
};

template <class Results, class T>
inline constexpr bool holds = std::is_convertible_v<Results, results_at<T>>;

/// Calls run(memory) with memory that kernels can write, waits, and copies it to the host.
template <class Simulator, class Run>
status fetch(Simulator executor, operation routine, void* to, std::size_t bytes, Run run) {
  scratch_memory<Simulator> memory(executor, routine);
  if (status taken = memory.reserve(bytes); !taken.ok()) return taken;
  void* const results = memory.template take<unsigned char>(static_cast<double>(bytes));
  status verdict = run(results);
  if (verdict.ok()) std::memcpy(to, results, bytes);
  return verdict;
}

#ifdef __CUDACC__

template <class Run>
status fetch(device gpu, operation routine, void* to, std::size_t bytes, Run run) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  if (status known = from_cuda(cudaStreamIsCapturing(gpu.stream, &capture)); !known.ok()) return known;
  if (capture != cudaStreamCaptureStatusNone) {
    return {status_code::not_supported,
            std::string(name_of(routine)) + ": sm::on_host waits, which a graph cannot capture. Pass device memory."};
  }
  const mapped_page page;
  void* const mapped = bytes <= mapped_page::size ? page.on_device() : nullptr;
  scratch_memory<device> memory(gpu, routine);
  if (status taken = memory.reserve(mapped == nullptr ? bytes : 0); !taken.ok()) return taken;
  void* const results = mapped == nullptr ? memory.take<unsigned char>(static_cast<double>(bytes)) : mapped;
  if (status queued = run(results); !queued.ok()) return queued;
  const cudaError_t error = despite_capture([&] {
    const cudaError_t copied =
        mapped == nullptr ? cudaMemcpyAsync(to, results, bytes, cudaMemcpyDeviceToHost, gpu.stream) : cudaSuccess;
    return copied == cudaSuccess ? cudaStreamSynchronize(gpu.stream) : copied;
  });
  if (error == cudaSuccess && mapped != nullptr) std::memcpy(to, page.on_host(), bytes);
  return from_cuda(error);
}

#endif

/// Calls run(T* results) with memory that kernels can write, and sees that `count` results arrive.
template <class Executor, class T, class Run>
status deliver(Executor executor, operation routine, results_at<T> results, index_t count, Run run) {
  if (!results.is_on_host) return run(results.address);
  const auto typed = [&](void* memory) { return run(static_cast<T*>(memory)); };
  return fetch(executor, routine, results.address, static_cast<std::size_t>(count) * sizeof(T), typed);
}

}  // namespace detail
}  // namespace smalti
