// The hook for the simulator: on the host, each primitive of arch/ asks the running simulated thread.
#pragma once

#include <smalti/core/dims.hpp>
#include <smalti/core/observer.hpp>

#ifndef __CUDA_ARCH__
#include <exception>
#endif

namespace smalti::detail::arch {

inline constexpr int warp_size = 32;
inline constexpr unsigned full_mask = ~0U;

/// The static shared memory that all block-scope calls of one kernel share.
inline constexpr int block_scratch_bytes = 2048;

#ifndef __CUDA_ARCH__

/// Lanes that meet must agree on the kind of meeting. As on the GPU, only a barrier orders their memory accesses.
enum class warp_operation { barrier, shuffle, vote, reduce };

class simulated_thread : public memory_observer {
 public:
  dims thread_index, block_index, block_shape, grid_shape;
  int rank = 0;                    // thread_index, counted with x fastest
  void* dynamic_shared = nullptr;  // Aligned to 16 bytes
  void* block_scratch = nullptr;   // block_scratch_bytes of it, aligned to 16 bytes

  /// Reports a block scope that names another size than the launch has.
  virtual void wrong_block_size(int named) = 0;

  virtual void block_barrier(source_line where) = 0;

  /// Waits for every lane of `mask`, and returns the 32 words that they brought, valid until this thread's next call.
  /// The caller will read only those of `sources`, which must be in the mask.
  virtual const unsigned* meet(warp_operation operation, unsigned mask, unsigned word, unsigned sources,
                               source_line where) = 0;

  /// Starts a copy from global to shared memory. It lands when a wait covers its group.
  virtual void copy_async(void* to, const void* from, int bytes, source_line where) = 0;
  virtual void commit_copies() = 0;
  /// Completes all of this thread's committed groups but the newest `pending`.
  virtual void wait_for_copies(int pending) = 0;

 protected:
  ~simulated_thread() = default;
};

struct outside_kernel : std::exception {
  const char* what() const noexcept override {
    return "smalti: lanes, warps and blocks exist only inside a kernel. Use sm::thread{}, or sm::launch.";
  }
};

inline simulated_thread& simulated() {
  if (current_observer == nullptr) throw outside_kernel{};
  return static_cast<simulated_thread&>(*current_observer);
}

#endif

}  // namespace smalti::detail::arch
