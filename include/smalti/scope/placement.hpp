// Where a call's operands live while it works: on which grid, or in memory. These are fixed rules, not tuning tables,
// so that the bits of a call depend only on its scope and shape.
#pragma once

#include <smalti/scope/grid.hpp>

namespace smalti::detail {

enum class method {
  cholesky,      // Holds a triangle and the right-hand sides
  pivoted_lu,    // Holds the matrix and the right-hand sides
  substitution,  // Holds the right-hand sides, and reads the triangle from memory
};

struct workload {
  method kind;
  int rows, cols, sides;  // The matrix's extents and the number of right-hand sides. Each may be `dynamic`.
  int scalar_bytes;
};

/// The `sides` of a workload. Right-hand sides of run-time length cannot go into registers, however few they are.
template <class Sides>
inline constexpr int static_sides = Sides::is_static ? Sides::static_cols : dynamic;

/// The shape of a grid. No rows means that the work is done in memory.
struct placement {
  int rows = 0, cols = 0;

  SMALTI_INLINE constexpr int members() const { return rows * cols; }
  SMALTI_INLINE constexpr bool in_registers() const { return rows != 0; }
};

/// The squarest grid of so many members, a power of two.
SMALTI_INLINE constexpr placement square_grid(int members) {
  int cols = 1;
  while (4 * cols * cols <= members) cols *= 2;
  return {members / cols, cols};
}

SMALTI_INLINE constexpr placement grid_for(workload work, int members) {
  const placement square = square_grid(members);
  if (work.kind == method::cholesky) return square;
  if (work.kind == method::substitution) {
    const int cols = min(square.cols, floor_power_of_two(work.sides));
    return {min(members / cols, int{arch::warp_size}), cols};
  }
  // Finding the pivot row among a member's own costs an instruction for each, so LU wants few rows in a member.
  const int rows = max(square.rows, min(min(members, int{arch::warp_size}), ceil_power_of_two(work.rows) / 2));
  return {rows, members / rows};
}

/// The registers that one member needs for the operands.
SMALTI_INLINE constexpr int registers_for(workload work, placement grid) {
  const int rows = ceil_div(work.rows, grid.rows);
  const int cols = ceil_div(work.cols, grid.cols);
  int slots = rows * ceil_div(work.sides, grid.cols);
  if (work.kind == method::substitution) slots += rows;
  if (work.kind == method::pivoted_lu) slots += rows * (cols + 1);
  if (work.kind == method::cholesky) {
    for (int r = 0; r < rows; ++r) slots += min(cols, (r + 1) * grid.rows / grid.cols);
  }
  return slots * work.scalar_bytes / 4;
}

inline constexpr int most_operand_registers = 170;
inline constexpr int longest_register_side = 256;

SMALTI_INLINE constexpr bool is_bounded(workload work) {
  const auto bounded = [](int extent, int least) { return extent >= least && extent <= longest_register_side; };
  return bounded(work.rows, 1) && bounded(work.cols, 1) && bounded(work.sides, 0);
}

/// Whether the grid can hold the work in so many registers a member, in code of a sensible length.
SMALTI_INLINE constexpr bool fits(workload work, placement grid, int registers) {
  constexpr int most_unrolled_updates = 6000;
  const int needed = registers_for(work, grid);
  const int line_bytes = round_up(max(work.rows, work.cols), grid.rows) * work.scalar_bytes;
  return needed <= registers && needed * ceil_div(work.rows, grid.cols) <= most_unrolled_updates &&
         line_bytes <= arch::block_scratch_bytes;
}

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
  const int longest_alone = work.kind == method::pivoted_lu ? 4 : 12;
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
