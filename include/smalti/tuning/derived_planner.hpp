// The plans of the batched calls that build on QR and on the singular values.
#pragma once

#include <smalti/tuning/orthogonal_planner.hpp>
#include <smalti/tuning/sm90/derived.hpp>

namespace smalti::detail {

constexpr batch_plan plan_pivoted_qr(workload work) {
  if (work.scalar_bytes == 8 && work.rows == work.cols && work.rows > 16 && work.rows <= 18) {
    return sm90::crowded_pivoted_qr_f64;
  }
  return plan_by_area(work, sm90::pivoted_qr_f32, sm90::pivoted_qr_f64);
}

/// One grid holds A, and later the transpose of R. It keeps A's shape: a tall one would give a member whole rows of A.
constexpr batch_plan plan_least_norm(workload work) {
  const workload turned{work.kind, work.cols, min(work.rows, work.cols), work.sides, work.scalar_bytes};
  batch_plan plan = plan_by_area(work, sm90::pivoted_qr_f32, sm90::pivoted_qr_f64);
  while (plan.rows != 0) {
    const batch_plan both = fitted(plan, turned);
    if (both.rows == plan.rows && both.cols == plan.cols) return both;
    const int members = 2 * plan.rows * plan.cols;
    plan = members > largest_team ? batch_plan{} : fitted(widened(plan, grid_for(work, members)), work);
  }
  return plan;
}

/// H is larger than a wide A.
constexpr batch_plan plan_polar(workload work) {
  batch_plan plan = plan_svd(work);
  if (plan.rows * plan.cols == 1) plan.threads = arch::warp_size;  // More items would be too many to stage.
  return with_phase(plan, {method::cholesky, work.cols, work.cols, 0, work.scalar_bytes}, method::cholesky);
}

}  // namespace smalti::detail
