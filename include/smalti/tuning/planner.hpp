// Picks the plan of a batched call from the table, and widens it for shapes that the table has not seen.
#pragma once

#include <smalti/tuning/sm90.hpp>

namespace smalti::detail {

inline constexpr int largest_team = 256;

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

/// The plan on as much larger a grid as the work needs. No plan means that it fits none.
constexpr batch_plan fitted(batch_plan plan, workload work) {
  if (!is_bounded(work)) return {};
  if (work.sides > 1) plan.min_blocks = 0;
  for (int members = plan.rows * plan.cols; !fits(work, {plan.rows, plan.cols}, most_operand_registers);) {
    members *= 2;
    if (members > largest_team) return {};
    plan = widened(plan, grid_for(work, members));
  }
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

}  // namespace smalti::detail
