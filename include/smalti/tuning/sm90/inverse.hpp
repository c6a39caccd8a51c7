// Plans for the inverse, chosen by measurement on sm_90 as those of tuning/sm90.hpp.
#pragma once

#include <smalti/tuning/planner.hpp>

namespace smalti::detail {
namespace sm90 {

// clang-format off
inline constexpr measured<batch_plan> inverse_f32[] = {
    {4, {1, 1, 64, staged}},
    {8, {4, 1, 64, staged}},
    {12, {4, 1, 32, staged}},
    {16, {8, 1, 64, staged}},
    {18, {8, 1, 32, staged}},
    {24, {8, 2, 64, direct, 0, relayed}},
    {32, {16, 2, 64, direct, 0, relayed}},
    {48, {16, 2, 64, direct, 8, relayed}},
    {64, {16, 4, 64, direct, 8, relayed}},
    {96, {32, 4, 128, direct, 3, relayed}},
    {128, {32, 8, 256, direct, 2, relayed}},
};

inline constexpr measured<batch_plan> inverse_f64[] = {
    {3, {1, 1, 64, staged}},
    {8, {4, 1, 64, staged}},
    {12, {4, 1, 32, staged, 0, relayed}},
    {16, {8, 1, 32, staged}},
    {24, {8, 2, 64, direct, 0, relayed}},
    {32, {16, 2, 64, direct, 0, relayed}},
    {37, {8, 4, 64, direct, 6, relayed}},
    {48, {16, 2, 64, direct, 1, relayed}},
    {64, {16, 4, 64, direct, 1, relayed}},
    {96, {32, 4, 128, direct, 1, relayed}},
    {128, {32, 8, 256, direct, 1, relayed}},
};
// clang-format on

}  // namespace sm90

constexpr batch_plan plan_inverse(workload work) {
  batch_plan plan = measured_for(work, sm90::inverse_f32, sm90::inverse_f64);
  if (work.rows > largest_measured) plan.min_blocks = 1;  // The last entry's register limit would spill.
  return fitted(plan, work);
}

/// It borrows the factorisation's plan. But its steps are longer, and past n = 64 a warp's share compiles slowly.
constexpr batch_plan plan_cholesky_inverse(workload work) {
  const batch_plan plan = plan_solver(work);
  const bool is_slow = work.rows > 64 && plan.rows * plan.cols == arch::warp_size;
  return is_slow ? fitted(widened(plan, grid_for(work, 2 * arch::warp_size)), work) : plan;
}

}  // namespace smalti::detail
