// The portable main loop: one pipeline, under which warps sum on the tensor cores or on the CUDA cores.
#pragma once

#include <smalti/gemm/portable/pipeline.hpp>
#include <smalti/gemm/portable/slice_copier.hpp>
#include <smalti/gemm/portable/tile_sums.hpp>

namespace smalti::detail::matmul {

/// How a block is put together from its warps.
struct block_plan {
  const char* name;
  int down, across;  // The warps of a team, which covers the tile
  int teams;         // They share out the k of each slice.
  int steps;         // Of one warp in one slice
  int copy_steps;    // The copies of a later slice are spread over so many of them.
  int stages;
  int blocks_per_sm;
  bool is_aligned;  // It copies 16 bytes at a time. Otherwise it copies words, and so reads more operands in place.
  float teraflops, piece_ns;
};

/// Choice has a type `warp` and a block_plan `plan`. ThroughRegisters makes any GPU copy as sm_75 must.
template <class Arithmetic, class Choice, bool ThroughRegisters = false>
class portable_loop {
  using warp = typename Choice::warp;
  using T = typename Arithmetic::left;
  static constexpr block_plan plan = Choice::plan;
  static constexpr int down = plan.down, across = plan.across, teams = plan.teams;
  static constexpr int steps = plan.steps, copy_steps = plan.copy_steps, stages = plan.stages;
  static constexpr int rows = down * warp::rows, cols = across * warp::cols, depth = teams * steps * warp::step_depth;
  static constexpr int threads = teams * down * across * arch::warp_size;
  static constexpr int alignment = plan.is_aligned ? arch::widest_access : word_bytes<T>;

  template <class Factor, int Extent>
  using slice = typename warp::template slice<Factor, Extent, depth>;
  template <class Factor, int Extent>
  using copier =
      slice_copier<slice<Factor, Extent>, threads, alignment, ThroughRegisters || !arch::copies_asynchronously>;
  using sums = tile_sums<typename Arithmetic::sum, rows, cols, threads, teams>;

  /// An MN-major slice is never the larger.
  template <int Extent>
  static constexpr int slice_bytes = slice<factor<T, major::k>, Extent>::bytes;
  static constexpr int stage_bytes = slice_bytes<rows> + slice_bytes<cols>;

  static constexpr gemm_tiling described() {
    gemm_tiling result{plan.name, rows, cols, depth, threads, stages, max(stages * stage_bytes, sums::bytes)};
    result.blocks_per_sm = plan.blocks_per_sm;
    result.least_sm = warp::least_sm;
    result.is_persistent = false;  // Several blocks share a multiprocessor, and each hides the others' start and end.
    result.alignment = alignment;
    result.reads_mn_major = warp::reads_mn_major;
    result.teraflops = plan.teraflops;
    result.piece_ns = plan.piece_ns;
    return result;
  }

 public:
  static constexpr gemm_tiling tiling = described();

  template <class Left, class Right>
  SMALTI_INLINE static sums multiply(const Left& A, const Right& B, const piece& where) {
    const auto seat = static_cast<unsigned>(thread_index().x) % threads / arch::warp_size;
    const int i = seat % down * warp::rows;
    const int j = seat / down % across * warp::cols;
    const int team = seat / (down * across);

    // Each step is added while the next one loads, so a slice's last step also covers the barrier after it.
    warp sum;
    typename warp::fragments loaded{};
    stream(A, B, where, [&](int s, auto in_each_step) SMALTI_INLINE_LAMBDA {
      const auto a = slice<Left, rows>(left_stage(s)).moved(i, team * (depth / teams));
      const auto b = slice<Right, cols>(right_stage(s)).moved(j, team * (depth / teams));
      repeat<steps>([&](int step) SMALTI_INLINE_LAMBDA {
        const auto next = warp::load(a, b, step);
        in_each_step(step);
        sum.add(loaded);
        loaded = next;
      });
    });
    sum.add(loaded);
    return sums(sum, team, i, j);
  }

 private:
  SMALTI_INLINE static char* left_stage(unsigned s) { return shared_memory<char>() + s % stages * stage_bytes; }
  SMALTI_INLINE static char* right_stage(unsigned s) { return left_stage(s) + slice_bytes<rows>; }

  /// Calls use(s, in_each_step) for each slice of the piece. The turns that fetch whole slices have a loop of their
  /// own, with no test in it: the assembler would turn a branch into predicates, and issue both sides.
  template <class Left, class Right, class Use>
  SMALTI_INLINE static void stream(const Left& A, const Right& B, const piece& where, Use use) {
    copier<Left, rows> left(A[where.item], where.row, where.size.m, where.first_k);
    copier<Right, cols> right(B[where.item], where.col, where.size.n, where.first_k);
    const int k = where.last_k - where.first_k;
    const int slices = stretches_in(k, depth);
    const int whole_turns = left.is_inside() && right.is_inside() ? max(k / depth - (stages - 1), 0) : 0;

    const auto fetch = [&](int s) SMALTI_INLINE_LAMBDA {
      if (s >= slices) return;
      left.fetch(left_stage(s), k - s * depth);
      right.fetch(right_stage(s), k - s * depth);
    };
    const auto land = [&](int s) SMALTI_INLINE_LAMBDA {
      left.land(left_stage(s));
      right.land(right_stage(s));
    };
    stream_slices<stages>(1 - stages, 0, [&](int /*s*/, int next) SMALTI_INLINE_LAMBDA {
      fetch(next);
      if (next < slices) land(next);
    });
    stream_slices<stages>(0, whole_turns, [&](int s, int next) SMALTI_INLINE_LAMBDA {
      use(s, [&](int step) SMALTI_INLINE_LAMBDA {
        left.fetch_whole(left_stage(next), step, copy_steps);
        right.fetch_whole(right_stage(next), step, copy_steps);
      });
      land(next);
    });
    stream_slices<stages>(whole_turns, slices, [&](int s, int next) SMALTI_INLINE_LAMBDA {
      fetch(next);
      use(s, [](int /*step*/) {});
      if (next < slices) land(next);
    });
  }
};

}  // namespace smalti::detail::matmul
