// How many problems a batched call is planned for.
#pragma once

#include <smalti/core/config.hpp>

namespace smalti {

enum class regime {
  by_count,  // Whichever of the others the batch is
  few,       // Too few to fill the GPU, so that the time is that of one
  full,
};

namespace detail {

inline constexpr index_t very_few_problems = 32;  // A large product then spreads over several blocks.
inline constexpr index_t few_problems = 256;
inline constexpr index_t many_problems = index_t{1} << 20;

/// The count that a batch is planned as.
constexpr index_t planned_count(regime pinned, index_t count = many_problems) {
  return pinned == regime::few ? few_problems : pinned == regime::full ? many_problems : count;
}

}  // namespace detail
}  // namespace smalti
