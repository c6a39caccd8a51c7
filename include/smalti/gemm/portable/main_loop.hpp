// The portable main loop: one pipeline, under which warps sum on the tensor cores or on the CUDA cores.
#pragma once

#include <smalti/gemm/portable/pipeline.hpp>
#include <smalti/gemm/portable/slice_copier.hpp>
#include <smalti/gemm/portable/tile_sums.hpp>

namespace smalti::detail::matmul {

/// How a block is put together from warps that each sum Warp::rows x Warp::cols elements.
struct block_plan {
  const char* name;
  int down, across;  // The warps of a team, which covers the tile
  int teams;         // They share out the k of each slice.
  int steps;         // Of one warp in one slice
  int stages;
  int blocks_per_sm;
  bool is_aligned;  // It copies 16 bytes at a time. Otherwise it copies words, and so reads more operands in place.
  float teraflops, piece_ns;
  bool through_registers = false;  // As it must on sm_75
  int parts = 1;
};

/// Choice has a type `warp`, and a block_plan `plan`.
template <class Arithmetic, class Choice>
class portable_loop {
  using warp = typename Choice::warp;
  using T = typename Arithmetic::left;
  static constexpr block_plan plan = Choice::plan;
  static constexpr int down = plan.down, across = plan.across, teams = plan.teams;
  static constexpr int steps = plan.steps, stages = plan.stages;
  static constexpr int rows = down * warp::rows, cols = across * warp::cols, depth = teams * steps * warp::step_depth;
  static constexpr int members = down * across * arch::warp_size;
  static constexpr int alignment = plan.is_aligned ? arch::widest_access : word_bytes<T>;
  static constexpr bool through_registers = plan.through_registers || !arch::copies_asynchronously;
  static constexpr int parts = plan.parts;

  template <class Factor, int Extent>
  using slice = typename warp::template slice<Factor, Extent, depth>;
  template <class Factor, int Extent>
  using copier = slice_copier<slice<Factor, Extent>, teams * members, alignment, through_registers>;

  using sums = tile_sums<typename Arithmetic::sum, rows, cols, warp::sums_padding, teams * members, teams>;

  /// Room for either major index
  template <int Extent>
  static constexpr int slice_bytes = max(slice<factor<T, major::k>, Extent>::bytes,
                                         slice<factor<T, warp::reads_mn_major ? major::mn : major::k>, Extent>::bytes);
  static constexpr int stage_bytes = slice_bytes<rows> + slice_bytes<cols>;

  static constexpr gemm_tiling described() {
    gemm_tiling result{plan.name, rows, cols, depth, teams * members, stages};
    result.shared_bytes = max(stages * stage_bytes, sums::bytes);
    result.blocks_per_sm = plan.blocks_per_sm;
    result.least_sm = warp::least_sm;
    result.is_persistent = false;
    result.alignment = alignment;
    result.reads_mn_major = warp::reads_mn_major;
    result.teraflops = plan.teraflops;
    result.piece_ns = plan.piece_ns;
    return result;
  }

  SMALTI_INLINE static char* left_stage(unsigned s) { return shared_memory<char>() + s % stages * stage_bytes; }
  SMALTI_INLINE static char* right_stage(unsigned s) { return left_stage(s) + slice_bytes<rows>; }

 public:
  static constexpr gemm_tiling tiling = described();

  template <class Left, class Right>
  SMALTI_INLINE static auto multiply(const Left& A, const Right& B, const piece& where) {
    copier<Left, rows> left(A[where.item], where.row, where.size.m, where.first_k);
    copier<Right, cols> right(B[where.item], where.col, where.size.n, where.first_k);
    const int k = where.last_k - where.first_k;
    const auto fetch = [&](int s) SMALTI_INLINE_LAMBDA {
      left.fetch(left_stage(s), k - s * depth);
      right.fetch(right_stage(s), k - s * depth);
    };
    const auto land = [&](int s) SMALTI_INLINE_LAMBDA {
      left.land(left_stage(s));
      right.land(right_stage(s));
    };

    const auto seat = static_cast<unsigned>(thread_index().x) / arch::warp_size;
    const int i = seat % down * warp::rows;
    const int j = seat / down % across * warp::cols;
    const int first_k = teams == 1 ? 0 : seat / (down * across) * steps * warp::step_depth;

    // Each step is added while the next one loads, so a slice's last step also covers the barrier after it.
    warp sum;
    typename warp::fragments loaded{};
    const int slices = tile_schedule::parts(k, depth);
    const auto use = [&](int s, auto between) SMALTI_INLINE_LAMBDA {
      const auto a = slice<Left, rows>(left_stage(s)).moved(i, first_k);
      const auto b = slice<Right, cols>(right_stage(s)).moved(j, first_k);
      repeat<steps>([&](int step) SMALTI_INLINE_LAMBDA {
        const auto next = warp::load(a, b, step);
        between(step);
        sum.add(loaded);
        loaded = next;
      });
    };
    stream_slices<stages>(1 - stages, 0, [&](int /*s*/, int next) SMALTI_INLINE_LAMBDA {
      if (next < slices) fetch(next);
      if (next < slices) land(next);
    });
    const int plain = left.is_inside() && right.is_inside() ? max(k / depth - (stages - 1), 0) : 0;
    stream_slices<stages>(0, plain, [&](int s, int next) SMALTI_INLINE_LAMBDA {
      use(s, [&](int step) SMALTI_INLINE_LAMBDA {
        left.fetch_whole(left_stage(next), step, parts);
        right.fetch_whole(right_stage(next), step, parts);
      });
      land(next);
    });
    stream_slices<stages>(plain, slices, [&](int s, int next) SMALTI_INLINE_LAMBDA {
      if (next < slices) fetch(next);
      use(s, [](int) {});
      if (next < slices) land(next);
    });
    sum.add(loaded);
    return sums(sum, teams == 1 ? 0 : seat / (down * across), i, j);
  }
};

}  // namespace smalti::detail::matmul
