// The Hopper kernel. Its blocks are persistent, and their producer runs ahead of the consumers from piece to piece.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/gemm/hopper/output.hpp>
#include <smalti/gemm/hopper/producer.hpp>
#include <smalti/gemm/kernel.hpp>

namespace smalti::detail::matmul::hopper {

/// A cluster has one block or two, which are neighbours in the grid.
template <class Shape, class Epilogue>
struct kernel {
  task<boxed_factor, boxed_factor, Epilogue> job;
  boxed_output C;

  SMALTI_DEVICE_INLINE void operator()() const {
    auto* memory = shared_memory<unsigned char>();
    memory += (0U - arch::to_shared_address(memory)) % arch::swizzle_bytes;
    const ring<Shape> stages(arch::to_shared_address(memory), cluster_blocks());
    const int warp = arch::uniform_warp_rank();
    set_up(stages, warp);

    if (warp >= Shape::consumer_warps) {
      if constexpr (moves_registers) arch::shrink_registers<40>();
      if (warp == Shape::consumer_warps && arch::is_elected()) run_producer(stages);
    } else {
      if constexpr (moves_registers) arch::grow_registers<232>();
      run_consumer({stages, warp}, {memory, warp});
    }
  }

 private:
  /// Three warpgroups start with 168 registers a thread, which is too few for the consumers and wasted on the producer.
  static constexpr bool moves_registers = Shape::threads == 3 * arch::warpgroup_size;

  SMALTI_DEVICE_INLINE int cluster_blocks() const { return job.work.cluster_rows * job.work.cluster_cols; }
  SMALTI_DEVICE_INLINE int rank_in_cluster() const { return block_index().x & (cluster_blocks() - 1); }

  /// All of this overlaps the end of the previous kernel.
  SMALTI_DEVICE_INLINE void set_up(const ring<Shape>& stages, int warp) const {
    if (warp == 0 && arch::is_elected()) stages.initialize();
    if (warp == 1 && arch::is_elected()) {
      arch::prefetch(job.A.map);
      arch::prefetch(job.B.map);
      if (C.is_usable) arch::prefetch(C.map);
    }
    arch::block_barrier();
    if (cluster_blocks() > 1) arch::cluster_barrier();
    arch::admit_next_kernel();
  }

  template <class Function>
  SMALTI_DEVICE_INLINE void for_each_piece(Function f) const {
    const int shift = cluster_blocks() - 1;
    const int down = job.work.cluster_rows > 1 ? rank_in_cluster() : 0;
    unsigned number = block_index().x >> shift;
    piece where = job.work.in_batch(number, down, rank_in_cluster() - down);
    arch::wait_for_previous_kernel();
    while (true) {
      f(where);
      number += grid_shape().x >> shift;
      if (number >= static_cast<unsigned>(job.work.pieces)) return;
      where = job.work.in_batch(number, down, rank_in_cluster() - down);
    }
  }

  SMALTI_DEVICE_INLINE void run_producer(ring<Shape> stages) const {
    for_each_piece([&](const piece& where)
                       SMALTI_INLINE_LAMBDA { produce(stages, job.A, job.B, where, rank_in_cluster()); });
    stages.drain();
  }

  SMALTI_DEVICE_INLINE void run_consumer(consumer<Shape> self, output_boxes<Shape> boxes) const {
    for_each_piece([&](const piece& where) SMALTI_INLINE_LAMBDA {
      const warp_sums<Shape> sums = self.multiply(job.A, job.B, where);
      if constexpr (fills_boxes<Shape, typename Epilogue::output>) {
        if (C.is_usable) return boxes.send(C.map, job.out, where, sums);
      }
      boxes.for_each_strip(where, sums, [&](auto& strip, int number) SMALTI_INLINE_LAMBDA {
        if (job.completes(where, number, strip)) job.out.store(where, strip);
      });
    });
    boxes.drain();
  }
};

}  // namespace smalti::detail::matmul::hopper
