// What was found out about a contender.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "tune/contenders.hpp"

namespace tune {

/// A timing whose repeats differ by more is taken again, and decides nothing.
inline constexpr double noisy_spread = 0.05;
inline constexpr double calm_spread = 0.03;

struct timing {
  trial of;
  double ns;      // For each problem: the median of the repeats
  double spread;  // Their interquartile range, over the median
};

/// Takes the times of the repeats in ascending order.
inline timing timing_from(trial of, const std::vector<double>& sorted_ns) {
  const std::size_t count = sorted_ns.size();
  const double median = sorted_ns[count / 2];
  return {of, median, (sorted_ns[count - 1 - count / 4] - sorted_ns[count / 4]) / median};
}

/// The calmest of a few attempts. A row rests on some 30 timings and one noisy one voids it, so that gets more.
template <class Attempt>
timing calmest(Attempt attempt) {
  timing best = attempt();
  for (int i = 1; i < 7 && best.spread > (i < 3 ? calm_spread : noisy_spread); ++i) {
    const timing again = attempt();
    if (again.spread < best.spread) best = again;
  }
  return best;
}

struct outcome {
  contender who;
  std::vector<timing> timings;  // In the order of trials_of. There are none if it cannot win.
  std::string failure;          // Why it has none, unless it only broke the block's contract

  bool is_timed() const { return !timings.empty(); }
};

/// In the order of contenders_of.
using outcomes = std::vector<outcome>;

/// The indices of a plan's or a vendor's timings.
enum regime_index : std::size_t { few, full };

inline const outcome* find_timed(const outcomes& all, const contender& who) {
  const auto found = std::find_if(all.begin(), all.end(), [&](const outcome& x) { return x.who.name() == who.name(); });
  return found != all.end() && found->is_timed() ? &*found : nullptr;
}

}  // namespace tune
