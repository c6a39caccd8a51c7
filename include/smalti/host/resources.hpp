// What a device-wide call needs of its executor besides launches: a description, and memory for the length of the call.
// The templates serve the simulator, whose memory is the host's.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include <smalti/gemm/description.hpp>
#include <smalti/host/device.hpp>
#include <smalti/host/names.hpp>

namespace smalti::detail {

/// Few multiprocessors make a simulated block take several pieces, even of a small product.
template <class Simulator>
status describe_gpu(Simulator /*executor*/, matmul::gpu_description& gpu) {
#ifndef __CUDACC__
  if constexpr (is_same<Simulator, device>) return refuse_without_nvcc<sizeof(Simulator) == 0>();
#endif
  gpu.multiprocessors = 4;
  return {};
}

template <class Simulator>
status allocate(Simulator /*executor*/, std::size_t bytes, void*& memory) {
  memory = std::malloc(bytes);
  if (memory == nullptr) return {status_code::not_supported, "The host has too little memory."};
  std::memset(memory, 0xff, bytes);  // NaN, in case a kernel reads what none wrote
  return {};
}

template <class Simulator>
void release(Simulator /*executor*/, void* memory) {
  std::free(memory);
}

template <class Simulator>
status clear(Simulator /*executor*/, void* memory, std::size_t bytes) {
  std::memset(memory, 0, bytes);
  return {};
}

#ifdef __CUDACC__

inline status describe_gpu(device /*executor*/, matmul::gpu_description& gpu) {
  thread_local matmul::gpu_description last{-1};
  int number = 0;
  cudaError_t error = cudaGetDevice(&number);
  if (error == cudaSuccess && number != last.number) {
    const auto attribute = [&](cudaDeviceAttr which) {
      int value = 0;
      if (error == cudaSuccess) error = cudaDeviceGetAttribute(&value, which, number);
      return value;
    };
    const matmul::gpu_description found{
        number, 10 * attribute(cudaDevAttrComputeCapabilityMajor) + attribute(cudaDevAttrComputeCapabilityMinor),
        attribute(cudaDevAttrMultiProcessorCount), attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin),
        attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor)};
    if (error == cudaSuccess) last = found;
  }
  gpu = last;
  return from_cuda(error);
}

/// CUDA's default pool gives its memory back at every synchronisation, and takes milliseconds to get it again.
inline cudaError_t workspace_pool(cudaMemPool_t& pool) {
  static std::mutex mutex;
  static auto& pools = *new std::map<int, cudaMemPool_t>;  // Never destroyed, so that a call may outlive main().
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  cudaError_t error = cudaGetDevice(&properties.location.id);
  const std::lock_guard<std::mutex> lock(mutex);
  cudaMemPool_t& kept = pools[properties.location.id];
  if (error == cudaSuccess && kept == nullptr) {
    std::uint64_t kept_bytes = std::uint64_t{256} << 20;
    error = cudaMemPoolCreate(&pool, &properties);
    if (error == cudaSuccess) error = cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes);
    if (error == cudaSuccess) kept = pool;
  }
  pool = kept;
  return error;
}

/// While any stream is being captured, CUDA refuses the calls on a pool unless the thread says that they are safe.
template <class Call>
cudaError_t despite_capture(Call call) {
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  const cudaError_t error = call();
  cudaThreadExchangeStreamCaptureMode(&mode);
  return error;
}

inline status allocate(device gpu, std::size_t bytes, void*& memory) {
  return from_cuda(despite_capture([&] {
    cudaMemPool_t pool = nullptr;
    const cudaError_t error = workspace_pool(pool);
    return error == cudaSuccess ? cudaMallocFromPoolAsync(&memory, bytes, pool, gpu.stream) : error;
  }));
}

inline void release(device gpu, void* memory) {
  despite_capture([&] { return cudaFreeAsync(memory, gpu.stream); });
}

inline status clear(device gpu, void* memory, std::size_t bytes) {
  return from_cuda(cudaMemsetAsync(memory, 0, bytes, gpu.stream));
}

#endif

/// The caller's workspace, or else memory that is taken and given back in the order of the stream.
template <class Executor>
class scratch_memory {
 public:
  scratch_memory(Executor executor, operation routine) : executor_(executor), routine_(routine) {}
  scratch_memory(const scratch_memory&) = delete;
  scratch_memory& operator=(const scratch_memory&) = delete;
  ~scratch_memory() {
    if (owned_ != nullptr) release(executor_, owned_);
  }

  /// Call it once. The memory is aligned to 16 bytes at least. `remedy` joins the message of a failure.
  status reserve(std::size_t bytes, const char* remedy = "") {
    if (bytes == 0) return {};
    const status taken = allocate(executor_, bytes, owned_);
    next_ = static_cast<unsigned char*>(owned_);
    if (taken.ok()) return {};
    return {taken.code(), std::string(name_of(routine_)) + ": cannot allocate " + std::to_string(bytes) +
                              " bytes of scratch. " + remedy + taken.message()};
  }

  /// `bytes` includes the slack for the alignment.
  status reserve(const std::optional<workspace>& given, std::size_t bytes, std::size_t alignment) {
    if (bytes == 0) return {};
    status result = given ? status{} : reserve(bytes, "Pass an sm::workspace. ");
    if (given) next_ = static_cast<unsigned char*>(given->data);
    if (result.ok()) next_ += -reinterpret_cast<std::uintptr_t>(next_) % alignment;
    return result;
  }

  template <class T>
  T* take(double bytes) {
    if (bytes == 0) return nullptr;
    return reinterpret_cast<T*>(std::exchange(next_, next_ + static_cast<std::size_t>(bytes)));
  }

 private:
  Executor executor_;
  operation routine_;
  void* owned_ = nullptr;
  unsigned char* next_ = nullptr;
};

}  // namespace smalti::detail
