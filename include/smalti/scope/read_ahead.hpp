// Brings a large matrix into the cache before a sweep consults it column by column.
//
// Many right-hand sides fill a multiprocessor's registers with a few warps, which cannot hide a trip to memory at every
// step. A prefetch instruction gains half as much as a load does, since it stops at the L2 cache.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/arch/schedule.hpp>
#include <smalti/arch/warp.hpp>
#include <smalti/core/matrix.hpp>

namespace smalti::detail {

/// Loads one element of each sector that a matrix stores, if it is large and the team is to hold many Sides.
template <class Sides, class Team, class Matrix>
SMALTI_INLINE void read_ahead([[maybe_unused]] Team team, [[maybe_unused]] Matrix given) {
  constexpr bool is_large = Matrix::static_rows > 64 && Sides::static_cols > 16 && Team::static_size > arch::warp_size;
  if constexpr (is_large && Team::is_grid && Matrix::is_static && !Matrix::is_tile && !is_compact<Matrix>) {
    using T = typename Matrix::scalar;
    using stored = decltype(column_major(given));
    const stored A = column_major(given);
    constexpr int sector = arch::sector_bytes / sizeof(T);
    constexpr unsigned down = ceil_div(int{stored::static_rows}, sector);
    constexpr int inmost = (stored::form & form::lower) != 0 ? sector - 1 : 0;
    int zeros = 0;
    SMALTI_DETAIL_UNROLL_BY(16)
    for (unsigned round = 0; round < down * stored::static_cols; round += Team::static_size) {
      const unsigned number = round + team.rank();
      const int i = min(static_cast<int>(number % down) * sector + inmost, A.rows() - 1);
      const int j = static_cast<int>(number / down);
      const bool is_stored = j < A.cols() && form::stores(stored::form, i, j);
      zeros += (is_stored ? A.load(i, j) : T(0)) == T(0) ? 1 : 0;
    }
    // Unused, the loads would be dropped. The use is the same in every lane, so the warp is still known to be whole.
    arch::scheduling_fence(team.max_in_step(zeros));
  }
}

}  // namespace smalti::detail
