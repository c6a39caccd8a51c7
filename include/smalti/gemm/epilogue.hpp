// Turns sums into elements of C.
//
// A thread's sums have one member, for_each_run(f). It calls f(i, j, run) with an arch::packet<Sum, Run>& for each run
// of adjacent rows that the thread holds. (i, j) is relative to the tile, and i is a multiple of Run.
#pragma once

#include <smalti/arch/convert.hpp>
#include <smalti/arch/load_early.hpp>
#include <smalti/gemm/operand.hpp>
#include <smalti/gemm/schedule.hpp>

namespace smalti::detail::matmul {

/// The type of alpha and beta, in which the epilogue works.
template <class Sum, class Output>
using epilogue_scalar =
    conditional<is_same<Sum, int> && is_same<Output, int>, int, conditional<is_one_of<Sum, int, half>, float, Sum>>;

/// The element that a step works on.
struct position {
  int item, i, j;
  bool has_terms;  // It has none if k or alpha is 0.
};

/// The steps of an epilogue that only has alpha and beta.
struct no_steps {
  /// Applies to alpha times the sum.
  template <class T>
  SMALTI_INLINE T scaled(T x, position /*at*/) const {
    return x;
  }

  /// Applies after beta C is added.
  template <class T>
  SMALTI_INLINE T finished(T x, position /*at*/) const {
    return x;
  }
};

template <class Sum, class Output, class Steps = no_steps>
struct epilogue {
  using sum = Sum;
  using output = Output;
  using scalar = epilogue_scalar<Sum, Output>;

  storage<Output> C;  // Its lines are columns.
  index_t row_stride = 1;
  scalar alpha, beta;
  Steps steps;

  SMALTI_INLINE bool reads_output() const { return beta != scalar(0); }

  /// The outputs for a run at (i, j) of the tile, if beta is 0. Past the edge of C they mean nothing, and do no harm.
  template <int Run>
  SMALTI_INLINE arch::packet<Output, Run> values(const piece& where, int i, int j,
                                                 const arch::packet<Sum, Run>& run) const {
    return combined<false>(where, i, j, run, {});
  }

  /// Writes the sums that lie inside C.
  template <class Sums>
  SMALTI_INLINE void store(const piece& where, Sums& sums) const {
    const lines<Output> whole = C[where.item];
    const lines<Output> tile{whole.address(where.col, where.row * row_stride), whole.leading};
    const int rows = where.size.m - where.row;
    const int cols = where.size.n - where.col;
    const bool adds_old = reads_output();
    bool is_wide = true;
    sums.for_each_run([&](int i, int j, const auto& run) SMALTI_INLINE_LAMBDA {
      // Old values are loaded far ahead of their use only if no test stands between the runs.
      is_wide = is_wide && takes_runs(tile, rows, run) && (!adds_old || (i < rows && j < cols));
    });
    if (!is_wide) {
      sums.for_each_run([&](int i, int j, const auto& run) SMALTI_INLINE_LAMBDA {
        if (j < cols) store_singly(where, tile, i, j, run);
      });
    } else if (adds_old) {
      sums.for_each_run([&](int i, int j, const auto& run)
                            SMALTI_INLINE_LAMBDA { store_run<true>(where, tile, i, j, run); });
    } else {
      sums.for_each_run([&](int i, int j, const auto& run) SMALTI_INLINE_LAMBDA {
        if (i < rows && j < cols) store_run<false>(where, tile, i, j, run);
      });
    }
  }

 private:
  /// Integers are scaled in 64 bits, so that they wrap or saturate only once, at the end.
  using wide = conditional<is_same<scalar, int>, index_t, scalar>;

  template <bool AddsOld, int Run>
  SMALTI_INLINE arch::packet<Output, Run> combined(const piece& where, int i, int j, const arch::packet<Sum, Run>& run,
                                                   const arch::packet<Output, Run>& old) const {
    wide results[Run];
    SMALTI_DETAIL_UNROLL
    for (int r = 0; r < Run; ++r) {
      const position at{where.item, where.row + min(i + r, where.size.m - 1 - where.row),
                        where.col + min(j, where.size.n - 1 - where.col), where.size.k > 0};
      wide x = steps.scaled(wide(alpha) * static_cast<wide>(run.values[r]), at);
      if constexpr (AddsOld) x += wide(beta) * static_cast<wide>(old.values[r]);
      results[r] = steps.finished(x, at);
    }
    return arch::converted<Output>(results);
  }

  /// Whether every run is aligned, and either all inside C or all outside.
  template <int Run>
  SMALTI_INLINE bool takes_runs(lines<Output> tile, int rows, const arch::packet<Sum, Run>& /*run*/) const {
    return row_stride == 1 && rows % Run == 0 && tile.leading % Run == 0 &&
           arch::is_aligned<Run * sizeof(Output)>(tile.data);
  }

  template <bool AddsOld, int Run>
  SMALTI_INLINE void store_run(const piece& where, lines<Output> tile, int i, int j,
                               const arch::packet<Sum, Run>& run) const {
    Output* const to = tile.address(j, i);
    arch::packet<Output, Run> old{};
    if constexpr (AddsOld) old = arch::load_early<Run>(to);
    arch::store_packet(to, combined<AddsOld>(where, i, j, run, old));
  }

  template <int Run>
  SMALTI_INLINE void store_singly(const piece& where, lines<Output> tile, int i, int j,
                                  const arch::packet<Sum, Run>& run) const {
    SMALTI_DETAIL_UNROLL
    for (int r = 0; r < Run; ++r) {
      if (i + r >= where.size.m - where.row) continue;
      Output* const to = tile.address(j, (i + r) * row_stride);
      const auto old = reads_output() ? arch::load_early<1>(to) : arch::packet<Output, 1>{};
      arch::store_packet(to, combined<true>(where, i + r, j, arch::packet<Sum, 1>{{run.values[r]}}, old));
    }
  }
};

}  // namespace smalti::detail::matmul
