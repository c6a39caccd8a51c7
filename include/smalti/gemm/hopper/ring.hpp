// The ring of stages through which the producers hand tiles of A and B to the consumers.
#pragma once

#include <smalti/gemm/hopper/shape.hpp>

namespace smalti::detail::matmul::hopper {

/// One thread's place in the ring. A stage is full once both producers' bytes have landed. It is free once every
/// consumer warp of the cluster has released it, since a producer writes to its neighbour's stage too.
template <class Shape>
class ring {
 public:
  SMALTI_DETAIL_DEVICE_INLINE ring(arch::shared_address memory, int cluster_blocks)
      : memory_(memory), cluster_blocks_(cluster_blocks) {}

  /// One thread calls it, before a barrier of the whole cluster.
  SMALTI_DETAIL_DEVICE_INLINE void initialize() const {
    for (int stage = 0; stage < Shape::stages; ++stage) {
      full(stage).initialize(2);
      free(stage).initialize(Shape::consumer_warps * cluster_blocks_);
    }
    arch::publish_mbarriers();
  }

  SMALTI_DETAIL_DEVICE_INLINE int stage() const { return stage_; }
  SMALTI_DETAIL_DEVICE_INLINE arch::shared_address address() const { return memory_ + stage_ * Shape::stage_bytes; }

  SMALTI_DETAIL_DEVICE_INLINE void advance() {
    if (++stage_ == Shape::stages) {
      stage_ = 0;
      lap_ ^= 1;
    }
  }

  /// A producer waits for its stage, and gets the barrier that its loads must name.
  SMALTI_DETAIL_DEVICE_INLINE arch::mbarrier acquire(int bytes) const {
    free(stage_).wait(lap_ ^ 1);
    full(stage_).arrive_expecting(bytes);
    return full(stage_);
  }

  /// A producer keeps its block alive for as long as a neighbour may still release a stage.
  SMALTI_DETAIL_DEVICE_INLINE void drain() {
    for (int left = cluster_blocks_ > 1 ? Shape::stages : 0; left > 0; --left, advance()) free(stage_).wait(lap_ ^ 1);
  }

  SMALTI_DETAIL_DEVICE_INLINE void wait_until_full() const { full(stage_).wait(lap_); }

  /// A whole consumer warp calls it.
  SMALTI_DETAIL_DEVICE_INLINE void release(int stage) const {
    if (arch::lane() < cluster_blocks_) free(stage).arrive_in(arch::lane());
  }

 private:
  SMALTI_DETAIL_DEVICE_INLINE arch::mbarrier full(int stage) const {
    return {memory_ + Shape::barriers_offset + stage * arch::mbarrier::bytes};
  }
  SMALTI_DETAIL_DEVICE_INLINE arch::mbarrier free(int stage) const { return full(Shape::stages + stage); }

  arch::shared_address memory_;
  int cluster_blocks_;
  int stage_ = 0;
  int lap_ = 0;  // Its parity
};

}  // namespace smalti::detail::matmul::hopper
