// The Hopper kernel. Its blocks are persistent, and their producers run ahead of the consumers from piece to piece.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/overlap.hpp>
#include <smalti/gemm/hopper/output.hpp>
#include <smalti/gemm/hopper/producer.hpp>
#include <smalti/gemm/kernel.hpp>

namespace smalti::detail::matmul::hopper {

/// A cluster has one block or two, which are neighbours in the grid.
template <class Shape, class Epilogue>
struct kernel {
  task<boxed_factor, boxed_factor, Epilogue> job;
  boxed_output C;

  SMALTI_DETAIL_DEVICE_INLINE void operator()() const {
    auto* memory = shared_memory<unsigned char>();
    memory += (0U - arch::to_shared_address(memory)) % arch::swizzle_bytes;
    const ring<Shape> stages(arch::uniform(arch::to_shared_address(memory)), cluster_blocks());
    const int warp = arch::uniform(thread_index().x / arch::warp_size);
    set_up(stages, warp);

    if (warp >= Shape::consumer_warps) {
      if constexpr (moves_registers) arch::shrink_registers<40>();
      if (warp == Shape::consumer_warps) run_producer<Shape::rows, 0>(stages, job.A, &piece::row);
      if (warp == Shape::consumer_warps + 1) run_producer<Shape::cols, Shape::a_bytes>(stages, job.B, &piece::col);
    } else {
      if constexpr (moves_registers) arch::grow_registers<232>();
      run_consumer(stages, memory, warp);
    }
  }

 private:
  /// Three warpgroups start with 168 registers a thread, which is too few for the consumers and wasted on the rest.
  static constexpr bool moves_registers = Shape::threads == 3 * arch::warpgroup_size;

  SMALTI_DETAIL_DEVICE_INLINE int cluster_blocks() const { return job.work.cluster_rows * job.work.cluster_cols; }
  SMALTI_DETAIL_DEVICE_INLINE int rank_in_cluster() const { return block_index().x & (cluster_blocks() - 1); }

  /// All of this overlaps the end of the previous kernel.
  SMALTI_DETAIL_DEVICE_INLINE void set_up(const ring<Shape>& stages, int warp) const {
    if (warp == 0 && arch::is_elected()) stages.initialize();
    if (warp == 1 && arch::is_elected()) {
      arch::prefetch(job.A.map);
      arch::prefetch(job.B.map);
      if (C.is_written) arch::prefetch(C.map);
    }
    arch::block_barrier();
    if (cluster_blocks() > 1) arch::cluster_barrier();
  }

  template <class Function>
  SMALTI_DETAIL_DEVICE_INLINE void for_each_piece(Function f) const {
    const int shift = cluster_blocks() - 1;
    const int down = job.work.cluster_rows > 1 ? rank_in_cluster() : 0;
    unsigned number = block_index().x >> shift;
    piece where = job.work.in_batch(number, down, rank_in_cluster() - down);
    arch::take_turn_in_stream();
    while (true) {
      f(where);
      number += grid_shape().x >> shift;
      if (number >= static_cast<unsigned>(job.work.pieces)) return;
      where = job.work.in_batch(number, down, rank_in_cluster() - down);
    }
  }

  template <int Lines, int Offset>
  SMALTI_DETAIL_DEVICE_INLINE void run_producer(const ring<Shape>& stages, const boxed_factor& factor,
                                                int piece::*first) const {
    if (!arch::is_elected()) return;
    producer<Shape, Lines, Offset> self(stages, factor, rank_in_cluster());
    for_each_piece([&](const piece& where) SMALTI_INLINE_LAMBDA { self.load(where, where.*first); });
    self.drain();
  }

  SMALTI_DETAIL_DEVICE_INLINE void run_consumer(const ring<Shape>& stages, unsigned char* memory, int warp) const {
    consumer<Shape> self(stages, warp);
    output_boxes<Shape> boxes(memory, warp);
    for_each_piece([&](const piece& where) SMALTI_INLINE_LAMBDA {
      if (C.is_prefetched) prefetch_output<Shape, typename Epilogue::output>(C.map, where, warp);
      const warp_sums<Shape> sums = self.multiply(job.A, job.B, where);
      if constexpr (fills_boxes<Shape, typename Epilogue::output>) {
        if (C.is_written) return boxes.send(C.map, job.out, where, sums);
      }
      boxes.for_each_strip(where, sums, [&](auto& strip, int number) SMALTI_INLINE_LAMBDA {
        if (job.completes(where, number, strip)) job.out.store(where, strip);
      });
    });
    boxes.drain();
  }
};

}  // namespace smalti::detail::matmul::hopper
