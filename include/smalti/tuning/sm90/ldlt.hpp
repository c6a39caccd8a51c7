// The plans of ldlt and ldlt_solve with pivots, measured on sm_90. Without pivots they follow those of Cholesky.
#pragma once

#include <smalti/tuning/planner.hpp>

namespace smalti::detail {
namespace sm90 {

// clang-format off
inline constexpr measured<batch_plan> ldlt_f32[] = {
    {8, {1, 1, 64, staged}},
    {18, {2, 2, 64, direct, 0, relayed}},
    {32, {4, 2, 32, direct, 0, relayed}},
    {64, {8, 4, 32, direct, 0, relayed}},
    {128, {16, 8, 128, direct, 0, relayed}},
};

inline constexpr measured<batch_plan> ldlt_f64[] = {
    {8, {1, 1, 64, staged}},
    {18, {2, 2, 32, direct, 0, relayed}},
    {32, {4, 4, 32, direct, 0, relayed}},
    {64, {8, 4, 32, direct, 0, relayed}},
    {128, {16, 8, 128, direct, 0, relayed}},
};

inline constexpr measured<batch_plan> ldlt_solve_f32[] = {
    {8, {1, 1, 64, staged}},
    {18, {4, 1, 64, direct, 0, relayed}},
    {37, {8, 1, 32, direct, 0, relayed}},
    {128, {16, 1, 64, direct, 0, relayed}},
};

inline constexpr measured<batch_plan> ldlt_solve_f64[] = {
    {8, {1, 1, 64, staged}},
    {18, {4, 1, 32, direct, 0, relayed}},
    {128, {16, 1, 64, direct, 0, relayed}},
};
// clang-format on

}  // namespace sm90

/// A crew holds little in registers, so a plan needs no widening. Past the tables, a general kernel does the work.
constexpr batch_plan plan_pivoted_ldlt(workload work) {
  constexpr int largest = 128;
  if (work.rows < 1 || work.rows > largest || work.cols != work.rows) return {};
  return work.kind == method::substitution ? measured_for(work, sm90::ldlt_solve_f32, sm90::ldlt_solve_f64)
                                           : measured_for(work, sm90::ldlt_f32, sm90::ldlt_f64);
}

}  // namespace smalti::detail
