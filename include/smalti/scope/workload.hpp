// What each kind of algorithm holds in registers, and the shape of grid that suits it.
#pragma once

#include <smalti/scope/grid.hpp>

namespace smalti::detail {

enum class method {
  cholesky,      // Holds a triangle and the right-hand sides
  pivoted_lu,    // Holds the matrix and the right-hand sides
  substitution,  // Holds the right-hand sides, and reads the triangle from memory
  householder,   // Holds the matrix, and sums down its columns
  rotations,     // Holds whole rows, whose neighbouring elements it mixes
  tournament,    // Holds the columns, and brings every two of them together
};

struct workload {
  method kind{};
  int rows = 0, cols = 0, sides = 0;  // The matrix's extents and the number of right-hand sides. Each may be `dynamic`.
  int scalar_bytes = 0;
  bool is_complex = false;  // Only the planners of batches look at it.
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

/// How many of a tournament's `count` players each of so many seats holds. Several seats all need an even number.
SMALTI_INLINE constexpr int players_a_seat(int count, int seats) {
  return seats == 1 ? count : 2 * ceil_div(count, 2 * seats);
}

/// The grid with the fewest instructions in a tournament. A grid row is a seat, and its members share out the elements.
SMALTI_INLINE constexpr placement tournament_grid(workload work, int members) {
  placement best{1, 1};
  index_t least = 0;
  for (int rows = 1; rows <= min(members, int{arch::warp_size}); rows *= 2) {
    for (int cols = 1; cols <= rows && rows * cols <= min(members, 256); cols *= 2) {
      const index_t players = players_a_seat(work.cols, rows);
      const index_t length = ceil_div(work.rows, cols);
      const index_t match = 3 * length + 30 + 8 * (cols - 1) + (rows * cols > arch::warp_size ? 40 : 0);
      const index_t cost = (players * rows - 1) * players / 2 * match + (rows - 1) * players * (length + 3);
      if (least != 0 && cost >= least) continue;
      best = {rows, cols};
      least = cost;
    }
  }
  return best;
}

SMALTI_INLINE constexpr placement grid_for(workload work, int members) {
  const placement square = square_grid(members);
  if (work.kind == method::cholesky) return square;
  if (work.kind == method::rotations) return {min(members, ceil_power_of_two(work.rows)), 1};
  if (work.kind == method::tournament) return tournament_grid(work, members);
  if (work.kind == method::householder) {
    placement grid = square;
    while (grid.cols > 1 && grid.rows < arch::warp_size && work.rows * grid.cols > 2 * work.cols * grid.rows) {
      grid = {grid.rows * 2, grid.cols / 2};
    }
    return grid;
  }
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
  if (work.kind == method::householder) slots += rows * (cols + 1);
  if (work.kind == method::rotations) slots += rows * (cols + 2);
  if (work.kind == method::tournament)
    slots += players_a_seat(work.cols, grid.rows) * (ceil_div(work.rows, grid.cols) + 2);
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
  if (needed > registers || work.kind == method::rotations) return needed <= registers;
  if (work.kind == method::tournament) {
    const int partial_sums = grid.members() / arch::warp_size * grid.rows;
    return players_a_seat(work.cols, grid.rows) <= 16 && partial_sums * work.scalar_bytes <= arch::block_scratch_bytes;
  }
  const int steps = work.kind == method::householder ? min(work.rows, work.cols) : work.rows;
  const int line_bytes = round_up(max(work.rows, work.cols), grid.rows) * work.scalar_bytes;
  return needed * ceil_div(steps, min(grid.rows, grid.cols)) <= most_unrolled_updates &&
         line_bytes <= arch::block_scratch_bytes;
}

}  // namespace smalti::detail
