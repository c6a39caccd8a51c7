// The plans of ldlt and ldlt_solve with pivots, measured on sm_90. Without pivots they follow those of Cholesky.
#pragma once

#include <smalti/tuning/planner.hpp>

namespace smalti::detail {

/// What a crew copies into its relays for itself, from operands that are not staged.
enum class copies { none, vector, both };

/// A batch_plan for a crew.
struct crew_plan {
  int rows = 0, cols = 0, threads = 0;
  staging staged = staging::none;
  copies copied = copies::none;
  int min_blocks = 0;
};

namespace sm90 {

inline constexpr auto folded = copies::both;

// Each entry is {n, {grid rows, grid columns, threads, staging, copies, min_blocks}}.
// clang-format off
inline constexpr measured<crew_plan> ldlt_f32[] = {
    {8, {1, 1, 64, staged}},
    {12, {1, 1, 32, staged}},
    {18, {4, 1, 64, staged}},
    {24, {4, 2, 64, direct, folded}},
    {32, {4, 2, 64, direct, folded, 10}},
    {48, {8, 4, 64, direct, folded, 12}},
    {64, {8, 4, 64, direct, folded, 10}},
    {96, {8, 8, 64, direct, folded, 10}},
    {128, {16, 8, 128, direct, folded, 5}},
};

inline constexpr measured<crew_plan> ldlt_f64[] = {
    {8, {1, 1, 32, staged}},
    {14, {4, 1, 64, staged, copies::none, 8}},
    {18, {4, 1, 64, direct, folded, 8}},
    {24, {4, 2, 64, direct, folded, 8}},
    {48, {8, 4, 64, direct, folded, 8}},
    {64, {8, 8, 64, direct, folded, 8}},
    {128, {16, 8, 128, direct, folded, 3}},
};

inline constexpr measured<crew_plan> ldlt_solve_f32[] = {
    {8, {1, 1, 64, staged, copies::none, 10}},
    {12, {2, 1, 64, staged}},
    {15, {4, 1, 64, staged}},
    {16, {4, 1, 64, inputs, copies::vector}},  // Staged vectors of 64 bytes meet in the same banks.
    {18, {4, 1, 64, staged, copies::none, 12}},
    {24, {8, 1, 64, staged, copies::none, 12}},
    {37, {8, 1, 64, direct, folded, 12}},
    {48, {16, 1, 64, direct, folded}},
    {64, {16, 1, 64, direct, copies::vector, 24}},
    {128, {32, 1, 64, direct, copies::vector, 24}},
};

inline constexpr measured<crew_plan> ldlt_solve_f64[] = {
    {8, {1, 1, 32, staged}},
    {18, {4, 1, 32, staged}},
    {37, {8, 1, 32, direct, folded}},
    {64, {16, 1, 64, direct, copies::vector, 16}},
    {128, {32, 1, 64, direct, copies::vector, 16}},
};
// clang-format on

}  // namespace sm90

/// A crew holds little in registers, so a plan needs no widening. Past the tables, a general kernel does the work.
constexpr crew_plan plan_crews(workload work) {
  const int n = work.rows;
  const bool is_double = work.scalar_bytes > 4;
  const auto entry = work.kind == method::substitution
                         ? (is_double ? look_up(sm90::ldlt_solve_f64, n) : look_up(sm90::ldlt_solve_f32, n))
                         : (is_double ? look_up(sm90::ldlt_f64, n) : look_up(sm90::ldlt_f32, n));
  return n >= 1 && n <= entry.largest && work.cols == n ? entry.plan : crew_plan{};
}

}  // namespace smalti::detail
