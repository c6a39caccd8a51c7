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

/// For a product with an m x n result and a depth of k. No plan means that it needs panels.
constexpr batch_plan plan_product(int m, int n, int k, int scalar_bytes) {
  if (m < 1 || n < 1 || k < 1) return {};
  const int size = max(max(m, n), k);
  const auto entry = scalar_bytes > 4 ? look_up(sm90::product_f64, size) : look_up(sm90::product_f32, size);
  return size <= entry.largest ? entry.plan : batch_plan{};
}

/// Up to so many products, the time is that of one. So each gets a block to itself, or if it is large several.
inline constexpr int few_products = 256;
inline constexpr int very_few_products = 32;

/// For a few products that `usual` would serve in a full batch.
constexpr batch_plan plan_few_products(int m, int n, batch_plan usual) {
  const int size = min(m, n);
  if (size <= 12) return usual;
  return size <= 32 ? batch_plan{16, 8, 128, staging::inputs} : batch_plan{16, 16, 256, staging::inputs};
}

/// For a batch that fills the GPU. An extent that is `dynamic` counts as 64.
constexpr panel_plan plan_panels(int m, int n, int scalar_bytes) {
  const int size = m == dynamic || n == dynamic ? 64 : max(m, n);
  return (scalar_bytes > 4 ? look_up(sm90::panel_f64, size) : look_up(sm90::panel_f32, size)).plan;
}

/// For a few products, whose small pieces spread over more multiprocessors.
constexpr panel_plan plan_small_panels(int scalar_bytes) {
  return scalar_bytes > 4 ? panel_plan{32, 32, 32, 2, 2, 3, 0} : panel_plan{32, 32, 32, 8, 16, 4, 0};
}

}  // namespace smalti::detail
