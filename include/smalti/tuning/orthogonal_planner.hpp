// The plans of the batched calls that work by reflections and rotations.
#pragma once

#include <smalti/tuning/planner.hpp>
#include <smalti/tuning/sm90/orthogonal.hpp>

namespace smalti::detail {

/// The plan of a square matrix with about as many elements, on a grid of the work's own shape.
template <int Singles, int Doubles>
constexpr batch_plan plan_by_area(workload work, const measured<batch_plan> (&singles)[Singles],
                                  const measured<batch_plan> (&doubles)[Doubles],
                                  int registers = most_operand_registers) {
  if (!is_bounded(work)) return {};
  int side = 1;
  while (side * side < work.rows * work.cols) ++side;
  const batch_plan plan = measured_for({work.kind, side, side, 0, work.scalar_bytes}, singles, doubles);
  return fitted(work.rows == work.cols ? plan : widened(plan, grid_for(work, plan.rows * plan.cols)), work, registers);
}

constexpr workload as_tall(workload work) {
  if (!is_bounded(work) || work.rows >= work.cols) return work;
  return {work.kind, work.cols, work.rows, work.sides, work.scalar_bytes, work.is_complex};
}

constexpr batch_plan plan_qr(workload work) { return plan_by_area(work, sm90::qr_f32, sm90::qr_f64); }

constexpr batch_plan plan_least_squares(workload work) {
  return plan_by_area(as_tall(work), sm90::least_squares_f32, sm90::least_squares_f64);
}

/// For the eigensolver, whose members all repeat the work on the band. A few spills cost it less than twice the
/// members do, and far less than working in memory.
inline constexpr int crowded_registers = 200;

/// The plan with enough members for a phase of another kind too.
constexpr batch_plan with_phase(batch_plan plan, workload work, method kind, int registers = most_operand_registers) {
  if (plan.rows == 0) return plan;
  const workload phase{kind, work.rows, work.cols, 0, work.scalar_bytes};
  const int members = plan.rows * plan.cols;
  if (members >= work.rows && kind == method::rotations) registers = crowded_registers;  // More cannot shorten a row.
  if (fits(phase, grid_for(phase, members), registers)) return plan;
  if (members >= largest_team) return {};
  plan = widened(plan, grid_for(work, 2 * members));
  if (2 * members > arch::warp_size) plan.threads = 2 * members;  // Its barriers and its scratch are the block's.
  return with_phase(plan, work, kind, registers);
}

constexpr batch_plan plan_eigen(workload work) {
  if (!work.is_complex && work.scalar_bytes == 8 && work.rows > 96 && work.rows <= 128) return sm90::spilling_eigen_f64;
  const bool is_measured = !work.is_complex && work.rows <= 48;
  const int registers = is_measured ? crowded_registers : most_operand_registers;
  return with_phase(plan_by_area(work, sm90::eigen_f32, sm90::eigen_f64, registers), work, method::rotations,
                    registers);
}

constexpr batch_plan plan_svd(workload work) {
  return with_phase(plan_by_area(as_tall(work), sm90::svd_f32, sm90::svd_f64), as_tall(work), method::tournament);
}

}  // namespace smalti::detail
