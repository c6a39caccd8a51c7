// How a batched call is laid out on the GPU: measured choices, and the rules that extend them to other shapes.
#pragma once

#include <smalti/scope/placement.hpp>

namespace smalti::detail {

enum class staging {
  none,    // Each team reads and writes global memory itself
  inputs,  // What is only read passes through shared memory
  all,
};

constexpr bool is_staged(staging staged, bool is_written) {
  return staged == staging::all || (staged == staging::inputs && !is_written);
}

/// What a team keeps in shared memory of its own.
enum class relaying {
  none,
  lines,      // The pivot rows of LU
  triangles,  // The matrix of pivoted LDL^T
};

/// Stored tables list these members in this order, and in the words below.
struct batch_plan {
  int rows = 0, cols = 0;  // The grid that works on one item. With no rows, a general kernel does the work.
  int threads = 0;         // In a block
  staging staged = staging::none;
  int min_blocks = 0;  // If not 0, limits the registers so that so many blocks share a multiprocessor
  relaying relays = relaying::none;
};

namespace plan_words {
inline constexpr auto direct = staging::none;
inline constexpr auto inputs = staging::inputs;
inline constexpr auto staged = staging::all;
inline constexpr auto unrelayed = relaying::none;
inline constexpr auto relayed = relaying::lines;
inline constexpr auto folded = relaying::triangles;
}  // namespace plan_words

/// A product that is too large to stage whole: a block sums one piece of C, from slices of A and B.
struct panel_plan {
  int rows, cols, depth;  // The piece is rows x cols, and a slice is `depth` deep.
  int down, across;       // The block's threads, or for the tensor cores its warps
  int stages;             // The slices in flight
  int min_blocks;
};

template <class Plan>
struct measured {
  int largest;  // The plan serves sizes up to this one, and was measured at it.
  Plan plan;
};

}  // namespace smalti::detail
