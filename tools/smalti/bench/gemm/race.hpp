// Times calls against each other. A GPU at its power limit slows as it works, so they take short turns.
#pragma once

#include <functional>
#include <vector>

namespace bench::profiler {

/// The nanoseconds that a contender takes for so many launches, back to back.
using stopwatch = std::function<double(int contender, int launches)>;

/// A turn is about this long, or one launch. That is long beside an event, and short beside a change of the clock.
inline constexpr double turn_ns = 2e6;

/// The queue of launches holds so many while the stream waits.
inline constexpr int most_launches = 128;

/// The median nanoseconds of a launch of each contender. The slowest runs for about `budget_ns`, and all have as many
/// turns: at least four. Each round reverses the order of the one before, so that a drift favours none.
std::vector<double> race(int contenders, double budget_ns, const stopwatch& time);

}  // namespace bench::profiler
