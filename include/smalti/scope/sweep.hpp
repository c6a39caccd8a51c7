// The loop over the steps of an algorithm.
#pragma once

#include <smalti/arch/schedule.hpp>
#include <smalti/scope/grid.hpp>
#include <smalti/scope/span.hpp>

namespace smalti::detail {

enum class direction { forward, backward };

/// Up to so many steps, a sweep is unrolled in full.
inline constexpr int longest_unrolled_sweep = 16;

/// Calls body(k) for each index within the bounds of k.
template <direction Direction, class Step, class Body>
SMALTI_INLINE void sweep_within(Step k, Body& body) {
  SMALTI_DETAIL_NO_UNROLL
  for (int t = 0; t <= k.high - k.low; ++t) {
    k.index = Direction == direction::forward ? k.low + t : k.high - t;
    body(k);
  }
}

// nvcc gives up on unrolling a loop, and on inlining a lambda that has several callers, once either is large. So it
// gets short loops, each of which passes its own type of step and thereby has a copy of the (generic) body to itself.
SMALTI_INLINE constexpr int groups_in_a_loop([[maybe_unused]] int weight) {
#ifdef __CUDA_ARCH__
  return weight > 400 ? max(1280 / weight, 1) : max(640 / max(weight, 40), 4);
#else
  return 1 << 16;
#endif
}

template <int Loop, int Width>
struct step_of_loop : aligned<step, Width> {};

/// Calls body(k) for each of Count steps, with a loop for each group of Width.
template <direction Direction, int Count, int Width, int Weight, int Done = 0, class Body>
SMALTI_INLINE void sweep_groups(Body body) {
  constexpr int groups = ceil_div(Count, Width);
  constexpr int end = min(Done + groups_in_a_loop(Weight), groups);
  SMALTI_DETAIL_UNROLL
  for (int g = Done; g < end; ++g) {
    const int low = (Direction == direction::forward ? g : groups - 1 - g) * Width;
    const step_of_loop<Done, Width> first{{{low, low, min(low + Width, Count) - 1}}};
    if constexpr (Width == 1) {
      body(first);
    } else {
      sweep_within<Direction>(first, body);
    }
  }
  if constexpr (end < groups) sweep_groups<Direction, Count, Width, Weight, end>(body);
}

/// Width neighbouring steps differ only in which member holds the line, and name the same registers. A long sweep
/// leaves each such group as a loop, which keeps it within the instruction cache.
template <direction Direction, int Count, int Width, int Weight, class Body>
SMALTI_INLINE void sweep_grid(Body body) {
  sweep_groups<Direction, Count, (Count <= longest_unrolled_sweep ? 1 : Width), Weight>(body);
}

/// Calls body(k) for the steps 0 to count - 1, or the reverse. The body takes `auto`. On a grid, Count is the static
/// count, and Weight is that of all the matrices that the body touches.
template <direction Direction, int Count, int Weight, class Team, class Body>
SMALTI_INLINE void sweep(Team /*team*/, [[maybe_unused]] int count, Body body) {
  if constexpr (Team::is_grid) {
    sweep_grid<Direction, Count, Team::shorter_side, Weight>(body);
  } else {
    sweep_within<Direction>(step{0, 0, count - 1}, body);
  }
}

/// The sweep of a factorisation. In one stretch of code, ptxas puts off each column's updates until a step needs that
/// column, and their shuffles then wait for each other in turn. So here no two steps share a stretch.
template <int Count, int Weight, class Team, class Body>
SMALTI_INLINE void factor_sweep(Team team, int count, Body body) {
  if constexpr (!Team::is_grid || is_lone<Team>) {
    sweep<direction::forward, Count, Weight>(team, count, body);
  } else {
    constexpr bool has_loops = Count > longest_unrolled_sweep || Team::static_size >= arch::warp_size;
    sweep_groups<direction::forward, Count, (has_loops ? Team::cols : 1), Weight>([&](auto k) SMALTI_INLINE_LAMBDA {
      body(k);
      if (k.low == k.high) arch::scheduling_fence(k.index);
    });
  }
}

/// Past these bounds an unrolled sweep over the rows of B takes over ten seconds to compile. A complex one is slower
/// too.
template <int Count, class Team, class Sides>
SMALTI_INLINE constexpr bool is_too_long_unrolled() {
  if constexpr (Team::is_grid) {
    constexpr int parts = is_complex<typename Sides::scalar> ? 2 : 1;
    return parts * Count > 128 || Sides::weight / parts * ceil_div(Count, Team::shorter_side) > 4096;
  } else {
    return false;
  }
}

/// A sweep that applies the columns of A to the rows of B. While A is in memory, as many steps as the grid has rows
/// name the same registers, and so can be a loop. Unrolled, their loads and shuffles run ahead, which pays if the steps
/// are short. If A is in registers that takes half as many again, and so is done only where the call IsUrgent.
template <direction Direction, int Count, bool IsUrgent = false, class Matrix, class Sides, class Body>
SMALTI_INLINE void sweep_sides(const Matrix& /*A*/, const Sides& B, int count, Body body) {
  using Team = decltype(B.team());
  if constexpr (Matrix::weight == 0 && is_too_long_unrolled<Count, Team, Sides>()) {
    sweep_groups<Direction, Count, Team::rows, Sides::weight>(body);
  } else if constexpr (Team::is_grid && (Matrix::weight == 0 || IsUrgent) && Count <= 64 && Sides::weight <= 8) {
    sweep_groups<Direction, Count, 1, Matrix::weight + Sides::weight>(body);
  } else {
    sweep<Direction, Count, Matrix::weight + Sides::weight>(B.team(), count, body);
  }
}

/// A sweep for a kernel with several phases, whose warps would push each other's code out of the instruction cache. It
/// has only a few loops, and pays for that with selects, and with work on registers that a step has left behind.
template <direction Direction, int Count, int Weight, class Team, class Body>
SMALTI_INLINE void compact_sweep(Team team, int count, Body body) {
  constexpr int loops = 4;
  constexpr bool is_long = Count * (Weight + 60) > 1000;  // Roughly, the instructions of the unrolled sweep
  if constexpr (Team::is_grid && is_long) {
    sweep_groups<Direction, Count, round_up(ceil_div(Count, loops), int{Team::cols}), 4 * Weight>(body);
  } else {
    sweep<Direction, Count, 4 * Weight>(team, count, body);
  }
}

/// The fewest steps to a loop that keep `count` steps of about `length` instructions each in the instruction cache.
/// Past it, a kernel takes twice as long. Up to `free_width` steps share their code with no selects.
SMALTI_INLINE constexpr int cached_width(int count, int length, int free_width) {
  constexpr int cached_instructions = 7600;
  int width = count <= longest_unrolled_sweep && 2 * count * length <= cached_instructions ? 1 : free_width;
  while (width < count && ceil_div(count, width) * length > cached_instructions) width *= 2;
  return width;
}

/// A forward sweep of long steps, each of about Length instructions.
template <int Count, int Weight, int Length, class Team, class Body>
SMALTI_INLINE void cached_sweep(Team team, int count, Body body) {
  if constexpr (Team::is_grid) {
    sweep_groups<direction::forward, Count, cached_width(Count, Length, Team::shorter_side), Weight>(body);
  } else {
    sweep<direction::forward, Count, Weight>(team, count, body);
  }
}

}  // namespace smalti::detail
