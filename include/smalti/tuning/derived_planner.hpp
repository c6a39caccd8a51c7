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

/// The grid holds A, and later the transpose of R.
constexpr batch_plan plan_least_norm(workload work) {
  const batch_plan plan = plan_by_area(work, sm90::pivoted_qr_f32, sm90::pivoted_qr_f64);
  if (plan.rows == 0) return plan;
  return fitted(plan, {work.kind, work.cols, min(work.rows, work.cols), work.sides, work.scalar_bytes});
}

/// H is larger than a wide A.
constexpr batch_plan plan_polar(workload work) {
  batch_plan plan = plan_svd(work);
  if (plan.rows * plan.cols == 1) plan.threads = arch::warp_size;  // More items would be too many to stage.
  return with_phase(plan, {method::cholesky, work.cols, work.cols, 0, work.scalar_bytes}, method::cholesky);
}

}  // namespace smalti::detail
