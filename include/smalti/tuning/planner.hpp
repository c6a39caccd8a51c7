// Picks the plan of a batched call from the table, and widens it for shapes that the table has not seen.
#pragma once

#include <smalti/tuning/sm90.hpp>

namespace smalti::detail {

inline constexpr int largest_team = 256;
inline constexpr int largest_measured = 128;

/// The first entry that serves `size`, or the last.
template <class Plan, int Count>
constexpr measured<Plan> look_up(const measured<Plan> (&table)[Count], int size) {
  for (const measured<Plan>& entry : table) {
    if (size <= entry.largest) return entry;
  }
  return table[Count - 1];
}

/// The plan on another grid. Its register limit and its relay were measured for the old one, and are dropped.
constexpr batch_plan widened(batch_plan plan, placement grid) {
  return {grid.rows, grid.cols, max(plan.threads, grid.members()), plan.staged, 0};
}

/// Whether work that was never measured would take ten seconds or more to compile on this grid. That time grows with
/// a member's slots, times the loops of the sweep.
constexpr bool compiles_slowly(workload work, placement grid) {
  constexpr int most_updates = 3000;
  if (!work.is_complex && work.rows <= largest_measured && work.sides <= 1) return false;
  const bool holds_matrix = work.kind != method::substitution;
  const int across = (holds_matrix ? ceil_div(work.cols, grid.cols) : 0) + ceil_div(work.sides, grid.cols);
  const int loops = ceil_div(min(work.rows, work.cols), holds_matrix ? grid.cols : grid.rows);
  return (work.is_complex ? 3 : 1) * ceil_div(work.rows, grid.rows) * across * loops > most_updates;
}

/// The plan on as much larger a grid as the work needs. No plan means that it fits none.
constexpr batch_plan fitted(batch_plan plan, workload work, int registers = most_operand_registers) {
  if (!is_bounded(work)) return {};
  if (work.sides > 1) plan.min_blocks = 0;
  for (int members = 2 * plan.rows * plan.cols; members <= largest_team; members *= 2) {
    const placement grid{plan.rows, plan.cols};
    if (fits(work, grid, registers) && !compiles_slowly(work, grid)) break;
    plan = widened(plan, grid_for(work, members));
  }
  if (!fits(work, {plan.rows, plan.cols}, registers)) return {};
  if (plan.rows * plan.cols > arch::warp_size) plan.threads = plan.rows * plan.cols;
  return plan;
}

/// The entry for the work's size, from the table for 4-byte scalars or from that for wider ones.
template <int Singles, int Doubles>
constexpr batch_plan measured_for(workload work, const measured<batch_plan> (&singles)[Singles],
                                  const measured<batch_plan> (&doubles)[Doubles]) {
  const int size = max(work.rows, work.cols);
  batch_plan plan = (work.scalar_bytes > 4 ? look_up(doubles, size) : look_up(singles, size)).plan;
  if (work.scalar_bytes > 8) plan.min_blocks = 0;
  return plan;
}

/// For Cholesky and LU.
constexpr batch_plan plan_solver(workload work) {
  return fitted(work.kind == method::pivoted_lu ? measured_for(work, sm90::lu_f32, sm90::lu_f64)
                                                : measured_for(work, sm90::cholesky_f32, sm90::cholesky_f64),
                work);
}

/// With no search for a pivot, a squarer grid pays.
constexpr batch_plan plan_unpivoted_lu(workload work) {
  const bool is_usual = !work.is_complex && work.rows == work.cols && (work.sides == 0 || work.sides == 1);
  const bool is_measured = is_usual && work.rows > 16 && work.rows <= 64;
  return is_measured ? measured_for(work, sm90::unpivoted_lu_f32, sm90::unpivoted_lu_f64) : plan_solver(work);
}

}  // namespace smalti::detail
