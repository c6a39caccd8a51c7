// Split-K: each piece leaves its sums in the workspace, and they are added in order of k. No block waits for another.
#pragma once

#include <smalti/arch/arrival.hpp>
#include <smalti/gemm/schedule.hpp>

namespace smalti::detail::matmul {

template <class Sum, int Run>
SMALTI_INLINE void add_run(arch::packet<Sum, Run>& total, const arch::packet<Sum, Run>& part) {
  using wide = conditional<is_same<Sum, half>, float, conditional<is_same<Sum, int>, unsigned, Sum>>;
  SMALTI_DETAIL_UNROLL
  for (int r = 0; r < Run; ++r) {
    total.values[r] = static_cast<Sum>(static_cast<wide>(total.values[r]) + static_cast<wide>(part.values[r]));
  }
}

/// The columns of a matrix of partial sums are padded to this many rows, so that every run is whole and aligned.
inline constexpr int partial_rows_multiple = 8;

/// The most parts that a tile may be handed over in. Each part belongs to one warp.
inline constexpr int counters_per_tile = 32;

/// A column-major matrix of sums for each split of each item.
template <class Sum>
struct partial_sums {
  Sum* data = nullptr;  // Null if k is not split
  index_t leading = 0, split_stride = 0, item_stride = 0;
  int* counters = nullptr;  // Zeros for a serial reduction. Null for a parallel one, which a second kernel does.

  /// Calls f(address in the first split, run) for each run inside C.
  template <class Sums, class Function>
  SMALTI_INLINE void for_each_inside(const piece& where, Sums& sums, Function f) const {
    Sum* const tile = data + (where.item * item_stride + where.col * leading + where.row);
    sums.for_each_run([&](int i, int j, auto& run) SMALTI_INLINE_LAMBDA {
      if (i < where.size.m - where.row && j < where.size.n - where.col) f(tile + (j * leading + i), run);
    });
  }

  /// Hands over a piece's sums. Returns true if they have become the tile's totals, which the caller must now store.
  /// Whole warps call it. Warps that hold the same part of a tile, in different pieces, give the same number.
  template <class Sums>
  SMALTI_INLINE bool complete(const piece& where, int splits, int warp, Sums& sums) const {
    for_each_inside(where, sums, [&](Sum* first, const auto& run) SMALTI_INLINE_LAMBDA {
      arch::store_packet(first + where.split * split_stride, run);
    });
    if (counters == nullptr) return false;
    if (arch::count_arrival(counters + (index_t{where.tile} * counters_per_tile + warp)) != splits - 1) return false;
    sums.for_each_run([](int, int, auto& run) SMALTI_INLINE_LAMBDA { run = {}; });
    SMALTI_DETAIL_NO_UNROLL
    for (int split = 0; split < splits; ++split) {
      for_each_inside(where, sums, [&](const Sum* first, auto& run) SMALTI_INLINE_LAMBDA {
        add_run(run, arch::load_handed_over<sizeof(run) / sizeof(Sum)>(first + split * split_stride));
      });
    }
    return true;
  }
};

}  // namespace smalti::detail::matmul
