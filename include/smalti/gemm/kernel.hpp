// Joins a main loop, a schedule and an epilogue.
#pragma once

#include <smalti/arch/position.hpp>
#include <smalti/gemm/epilogue.hpp>
#include <smalti/gemm/split_k.hpp>

namespace smalti::detail::matmul {

/// All that a kernel is told. Left and Right are factors.
template <class Left, class Right, class Epilogue>
struct task {
  using left = Left;
  using right = Right;
  using epilogue_type = Epilogue;

  Left A;
  Right B;
  tile_schedule work;
  partial_sums<typename Epilogue::sum> partials;
  Epilogue out;

  /// Whether the sums of a piece are now the totals of its tile. See partial_sums::complete.
  template <class Sums>
  SMALTI_INLINE bool completes(const piece& where, int warp, Sums& sums) const {
    return partials.data == nullptr || partials.complete(where, work.splits.value(), warp, sums);
  }
};

/// The kernel of a portable main loop. All threads call Loop::multiply(A, B, piece), which returns their sums. It may
/// use the first tiling.shared_bytes of shared memory, which are free when it is called.
template <class Loop, class Task>
struct tile_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = Loop::tiling.threads;
  static constexpr int min_blocks = Loop::tiling.blocks_per_sm;
  static constexpr int shared_bytes = Loop::tiling.shared_bytes;
  static constexpr bool is_persistent = Loop::tiling.is_persistent;

  Task task;

  SMALTI_INLINE void operator()() const {
    SMALTI_DETAIL_NO_UNROLL
    for (int number = block_index().x;; number += grid_shape().x) {
      const piece where = task.work[number];
      auto sums = Loop::multiply(task.A, task.B, where);
      if (task.completes(where, thread_index().x / arch::warp_size, sums)) task.out.store(where, sums);
      if (!is_persistent || grid_shape().x >= task.work.pieces - number) return;
      arch::block_barrier();
    }
  }
};

}  // namespace smalti::detail::matmul
