// Plans for products with a vector and for substitutions, chosen by measurement on sm_90 as those of tuning/sm90.hpp.
#pragma once

#include <smalti/tuning/planner.hpp>

namespace smalti::detail {
namespace sm90 {

// clang-format off
inline constexpr measured<batch_plan> gemv_f32[] = {
    {4, {1, 1, 128, staged}},
    {6, {2, 1, 128, staged}},
    {7, {2, 1, 64, staged}},
    {8, {4, 1, 128, staged}},
    {12, {4, 1, 64, staged}},
    {24, {8, 1, 64, staged}},
    {32, {16, 1, 64, staged}},
    {37, {32, 1, 256, staged}},
    {48, {32, 1, 64, staged}},
    {64, {32, 2, 64, staged}},
    {96, {32, 4, 128, staged}},
    {128, {32, 4, 128, direct}},
};

inline constexpr measured<batch_plan> gemv_f64[] = {
    {4, {1, 1, 128, staged}},
    {6, {2, 1, 128, staged}},
    {7, {2, 1, 64, staged}},
    {8, {4, 1, 128, staged}},
    {12, {4, 1, 64, staged}},
    {24, {8, 1, 64, staged}},
    {32, {32, 1, 128, direct}},
    {48, {32, 1, 64, staged}},
    {64, {32, 2, 64, staged}},
    {128, {32, 4, 128, direct}},
};

inline constexpr measured<batch_plan> substitution_f32[] = {
    {4, {1, 1, 128, staged}},
    {6, {2, 1, 128, staged}},
    {7, {2, 1, 64, staged}},
    {8, {4, 1, 128, staged}},
    {12, {4, 1, 64, staged}},
    {24, {8, 1, 64, staged}},
    {32, {16, 1, 64, staged}},
    {37, {32, 1, 128, staged}},
    {64, {32, 1, 64, staged}},
    {96, {32, 1, 32, staged}},
    {128, {32, 1, 128, direct}},
};

inline constexpr measured<batch_plan> substitution_f64[] = {
    {4, {1, 1, 128, staged}},
    {6, {2, 1, 128, staged}},
    {7, {2, 1, 64, staged}},
    {8, {4, 1, 128, staged}},
    {12, {4, 1, 64, staged}},
    {24, {8, 1, 64, staged}},
    {32, {16, 1, 64, staged}},
    {48, {32, 1, 64, staged}},
    {128, {32, 1, 128, direct}},
};

// For a solve with a triangle and then with its transpose, from 25 on.
inline constexpr measured<batch_plan> two_substitutions_f64[] = {
    {32, {32, 1, 128, staged}},
    {64, {32, 1, 32, staged}},
};

// For one right-hand side, from 33 to 37. A block's 8 float or 4 double matrices fill whole sectors even at an odd
// order. Otherwise every other block would start inside a sector, and ask the L2 cache for each one twice.
inline constexpr batch_plan whole_sectors_f32{16, 1, 128, staged};
inline constexpr batch_plan whole_sectors_f64{32, 1, 128, staged};

// For as many right-hand sides as rows, from 17 on. A wide grid leaves a member few columns, each of which takes a
// shuffle at every step.

inline constexpr measured<batch_plan> many_sides_f32[] = {
    {40, {2, 8, 64, staged, 1}},
    {64, {4, 16, 64, staged, 1}},
    {96, {8, 16, 128, inputs, 1}},
    {128, {8, 16, 128, direct, 1}},
};

inline constexpr measured<batch_plan> many_sides_f64[] = {
    {20, {2, 8, 64, staged, 1}},
    {40, {4, 8, 64, staged, 1}},
    {64, {4, 16, 64, inputs, 1}},
    {96, {8, 16, 128, direct, 1}},
    {128, {8, 32, 256, direct, 1}},
};
// clang-format on

}  // namespace sm90

/// For a product or an update that touches each of so many elements once. Any shape takes the plan of a square of that
/// area. No plan means that the matrix is large, or of run-time size.
constexpr batch_plan plan_rows(index_t elements, int scalar_bytes) {
  constexpr int largest = 128;
  if (elements < 1 || elements > largest * largest) return {};
  int side = 1;
  while (side * side < elements) ++side;
  return measured_for({method::substitution, side, side, 1, scalar_bytes}, sm90::gemv_f32, sm90::gemv_f64);
}

/// Each element of a symmetric matrix is read twice. Unstaged, a larger team has fewer matrices in the cache at once.
constexpr batch_plan plan_mirrored_rows(index_t elements, int scalar_bytes) {
  const batch_plan plan = plan_rows(elements, scalar_bytes);
  return plan.staged == staging::none && plan.cols > 1 ? widened(plan, {32, 8}) : plan;
}

/// A triangle of doubles, of order 65 to 96, is done sooner by half of gemv's 128 members.
constexpr batch_plan plan_triangle_rows(index_t elements, int scalar_bytes) {
  const bool is_halved = scalar_bytes == 8 && elements > index_t{64} * 64 && elements <= index_t{96} * 96;
  return is_halved ? batch_plan{32, 2, 128, staging::none} : plan_rows(elements, scalar_bytes);
}

constexpr bool takes_whole_sectors(workload work) {
  return work.sides == 1 && !work.is_complex && work.rows == work.cols && work.rows > 32 && work.rows <= 37;
}

/// For a substitution. More right-hand sides get more members: up to a warp, until the problem is large both ways.
constexpr batch_plan plan_substitution(workload work) {
  if (!is_bounded(work)) return {};
  if (min(work.rows, work.sides) > 16) {
    const batch_plan plan = measured_for(work, sm90::many_sides_f32, sm90::many_sides_f64);
    const bool is_measured = !work.is_complex && fits(work, {plan.rows, plan.cols}, most_operand_registers);
    return is_measured ? plan : fitted(plan, work);
  }
  if (takes_whole_sectors(work)) return work.scalar_bytes > 4 ? sm90::whole_sectors_f64 : sm90::whole_sectors_f32;
  const batch_plan plan = measured_for(work, sm90::substitution_f32, sm90::substitution_f64);
  if (work.sides <= 1) return fitted(plan, work);
  const int members = min(plan.rows * square_grid(floor_power_of_two(work.sides)).cols, int{arch::warp_size});
  return fitted(widened(plan, grid_for(work, members)), work);
}

constexpr batch_plan plan_two_substitutions(workload work) {
  if (takes_whole_sectors(work)) return plan_substitution(work);
  const bool is_measured = work.scalar_bytes == 8 && work.sides == 1 && work.rows > 24 && work.rows <= 64;
  return is_measured ? look_up(sm90::two_substitutions_f64, work.rows).plan : plan_substitution(work);
}

}  // namespace smalti::detail
