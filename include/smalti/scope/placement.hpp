// Where a call's operands live while it works: on which grid, or in memory. These are fixed rules, not tuning tables,
// so that the bits of a call depend only on its scope and shape.
#pragma once

#include <smalti/scope/workload.hpp>

namespace smalti::detail {

/// What a block of this size can spare for operands. A block of unknown size may have 1024 threads, of 64 registers.
SMALTI_INLINE constexpr int register_budget(int threads) {
  constexpr int register_file = 65536;
  const int available = register_file / round_up(threads == dynamic ? 1024 : threads, 128);
  return min(int{most_operand_registers}, available * 3 / 4 - 20);
}

/// In a kernel with no launch bounds, ptxas takes several registers for each of the operands'. These budgets keep a
/// lone call within 64, as tests/scope/unbounded_block_test.cpp checks.
SMALTI_INLINE constexpr int unbounded_budget(workload work) {
  if (work.kind == method::substitution) return work.rows <= 16 ? 8 : 0;
  return work.kind == method::cholesky && work.scalar_bytes == 4 ? 16 : 11;
}

SMALTI_INLINE constexpr placement place_work(workload work, int members, bool is_block) {
  if (!is_bounded(work)) return {};
  const int budget = !is_block            ? most_operand_registers
                     : members == dynamic ? unbounded_budget(work)
                                          : register_budget(members);
  const auto if_it_fits = [&](int count, int registers) {
    const placement grid = grid_for(work, count);
    return fits(work, grid, min(registers, budget)) ? grid : placement{};
  };
  if (members != dynamic && members < arch::warp_size) return is_block ? placement{} : if_it_fits(members, budget);

  // A small problem is done soonest by one thread, with no communication, and the next sizes by one warp.
  const bool is_iterative = work.kind == method::rotations || work.kind == method::tournament;
  const int longest_alone = is_iterative ? 3 : work.kind == method::pivoted_lu ? 8 : 12;
  if (work.rows <= longest_alone && work.sides <= 1 && if_it_fits(1, 96).in_registers()) return {1, 1};
  const bool has_more_warps = members >= 2 * arch::warp_size && members % arch::warp_size == 0;
  const placement one_warp = if_it_fits(arch::warp_size, has_more_warps ? 48 : budget);
  return one_warp.in_registers() || !has_more_warps ? one_warp : if_it_fits(floor_power_of_two(members), budget);
}

/// The grid over which a scope spreads its tiles.
template <class Scope>
SMALTI_INLINE constexpr placement tile_placement() {
  if constexpr (Scope::is_grid) {
    return {Scope::rows, Scope::cols};
  } else {
    return square_grid(floor_power_of_two(Scope::static_size));
  }
}

/// A block that turned out to have fewer threads than a warp.
struct partial_warp : block<> {};

/// Tiles among a call's operands fix its grid, and so does a scope that is a grid.
template <class Scope, class... Operands>
SMALTI_INLINE constexpr placement placement_of(workload work) {
  if (Scope::is_grid || (Operands::is_tile || ...)) return tile_placement<Scope>();
  return is_same<Scope, partial_warp> ? placement{} : place_work(work, Scope::static_size, Scope::is_block);
}

/// For one of several phases that pass their results through memory. Each may arrange a grid's members anew.
template <class Scope>
SMALTI_INLINE constexpr placement phase_placement(workload work) {
  return Scope::is_grid ? grid_for(work, Scope::static_size) : placement_of<Scope>(work);
}

/// Runs body(team) on a Rows x Cols grid of the scope's members, or with Rows == 0 on the scope itself, and ends the
/// call. If Reports, the body returns an info that every member must get; otherwise it returns nothing.
template <int Rows, int Cols, bool Reports, class Scope, class Body>
SMALTI_INLINE int run_on(Scope scope, Body body) {
  int info = 0;
  const auto run = [&](auto team) SMALTI_INLINE_LAMBDA {
    if constexpr (Reports) {
      info = body(team);
    } else {
      body(team);
    }
  };
  if constexpr (Rows == 0) {
    run(synced(scope));
  } else if constexpr (Scope::is_block && Rows * Cols <= arch::warp_size && Scope::static_size != arch::warp_size) {
    if constexpr (Scope::static_size == dynamic) {
      if (scope.size() < arch::warp_size) {
        run(partial_warp{});
        finish(scope);
        return info;
      }
    }
    if (scope.rank() < arch::warp_size) run(grid_in<grid<Rows, Cols>>(scope));
    if constexpr (Reports) return broadcast(scope, info, 0);  // Its barrier publishes the results too.
  } else {
    run(grid_in<grid<Rows, Cols>>(synced(scope)));
  }
  finish(scope);
  return info;
}

}  // namespace smalti::detail
