// How many items and launches a timing gets, so that a slow call does not make the whole run slow.
#pragma once

#include "bench/job.hpp"

namespace bench {

/// A launch of a full batch that would take longer gets fewer items.
inline constexpr double launch_budget_ns = 3e6;

/// A launch that takes longer than the first is timed three times, and than the second only once.
inline constexpr double slow_ns = 1e6;
inline constexpr double very_slow_ns = 20e6;

/// The fewest items on which the job may be timed: enough to keep the GPU full.
int fewest_items(const job& work);

struct pace {
  int items;
  int launches;
};

/// The pace of a call that took `trial_ns` for the fewest items.
pace pace_for(const job& work, double trial_ns);

}  // namespace bench
