// Pages of host memory for the results that a call waits for.
#pragma once

#include <mutex>
#include <vector>

#include <smalti/host/resources.hpp>

#ifdef __CUDACC__

namespace smalti::detail {

/// Host memory that a kernel can write, which spares a copy. It is registered rather than allocated by CUDA, so that
/// cudaDeviceReset cannot free it. Pages are used again, and never freed.
class mapped_page {
 public:
  static constexpr std::size_t size = 4096;

  mapped_page() {
    const std::lock_guard<std::mutex> lock(shelf().mutex);
    if (shelf().idle.empty()) shelf().idle.push_back(new page);
    page_ = shelf().idle.back();
    shelf().idle.pop_back();
  }

  mapped_page(const mapped_page&) = delete;
  mapped_page& operator=(const mapped_page&) = delete;

  ~mapped_page() {
    const std::lock_guard<std::mutex> lock(shelf().mutex);
    shelf().idle.push_back(page_);
  }

  const void* on_host() const { return page_; }

  /// Null if the system maps no host memory.
  void* on_device() const {
    cudaPointerAttributes found{};  // Unlike cudaHostGetDevicePointer, this takes a new page without an error.
    const status mapped = from_cuda(despite_capture([&] {
      cudaError_t error = cudaPointerGetAttributes(&found, page_);
      if (error != cudaSuccess || found.type == cudaMemoryTypeHost) return error;
      error = cudaHostRegister(page_, size, cudaHostRegisterPortable | cudaHostRegisterMapped);
      return error == cudaSuccess ? cudaHostGetDevicePointer(&found.devicePointer, page_, 0) : error;
    }));
    return mapped.ok() ? found.devicePointer : nullptr;
  }

 private:
  struct alignas(size) page {
    unsigned char bytes[size];
  };

  struct page_shelf {
    std::mutex mutex;
    std::vector<page*> idle;
  };

  /// It outlives the static objects whose destructors may make calls.
  static page_shelf& shelf() {
    static auto* const only = new page_shelf;
    return *only;
  }

  page* page_;
};

}  // namespace smalti::detail

#endif
