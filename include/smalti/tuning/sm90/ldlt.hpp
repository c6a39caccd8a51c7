// The plans of ldlt and ldlt_solve with pivots, measured on sm_90. Without pivots they follow those of Cholesky.
#pragma once

#include <smalti/tuning/planner.hpp>

namespace smalti::detail {
namespace sm90 {

// clang-format off
inline constexpr measured<batch_plan> ldlt_f32[] = {
    {8, {1, 1, 64, staged}},
    {12, {1, 1, 32, staged}},
    {20, {4, 1, 64, staged}},
    {24, {4, 1, 32, direct, 0, folded}},
    {32, {4, 2, 64, direct, 10, folded}},
    {48, {8, 4, 64, direct, 12, folded}},
    {64, {8, 4, 64, direct, 10, folded}},
    {96, {8, 8, 64, direct, 10, folded}},
    {128, {16, 8, 128, direct, 5, folded}},
};

inline constexpr measured<batch_plan> ldlt_f64[] = {
    {8, {1, 1, 32, staged}},
    {14, {4, 1, 64, staged, 8}},
    {18, {4, 1, 64, direct, 8, folded}},
    {24, {4, 2, 64, direct, 8, folded}},
    {48, {8, 4, 64, direct, 8, folded}},
    {64, {8, 8, 64, direct, 8, folded}},
    {128, {16, 8, 128, direct, 3, folded}},
};

inline constexpr measured<batch_plan> ldlt_solve_f32[] = {
    {8, {1, 1, 64, staged, 10}},
    {12, {2, 1, 64, staged}},
    {15, {4, 1, 64, staged}},
    {16, {4, 1, 64, inputs}},  // Staged vectors of 64 bytes meet in the same banks.
    {18, {4, 1, 64, staged, 12}},
    {24, {4, 1, 32, direct, 0, folded}},
    {32, {8, 1, 32, staged}},
    {48, {8, 1, 32, direct, 0, folded}},
    {64, {8, 1, 64, direct}},
    {96, {16, 1, 64, direct}},
    {128, {32, 1, 64, direct}},
};

inline constexpr measured<batch_plan> ldlt_solve_f64[] = {
    {8, {1, 1, 32, staged}},
    {18, {4, 1, 32, staged}},
    {24, {4, 1, 32, direct, 0, folded}},
    {37, {8, 1, 32, direct, 0, folded}},
    {48, {8, 1, 64, direct}},
    {96, {16, 1, 64, direct}},
    {128, {32, 1, 64, direct}},
};
// clang-format on

}  // namespace sm90

/// A crew holds little in registers, so a plan needs no widening. Past the tables, a general kernel does the work.
constexpr batch_plan plan_crews(workload work) {
  const int n = work.rows;
  const bool is_double = work.scalar_bytes > 4;
  const auto entry = work.kind == method::substitution
                         ? (is_double ? look_up(sm90::ldlt_solve_f64, n) : look_up(sm90::ldlt_solve_f32, n))
                         : (is_double ? look_up(sm90::ldlt_f64, n) : look_up(sm90::ldlt_f32, n));
  return n >= 1 && n <= entry.largest && work.cols == n ? entry.plan : batch_plan{};
}

}  // namespace smalti::detail
