#include "bench/gemm/race.hpp"

#include <algorithm>
#include <cmath>

namespace bench::profiler {

std::vector<double> race(int contenders, double budget_ns, const stopwatch& time) {
  std::vector<int> launches(contenders);
  double longest_turn = turn_ns;
  for (int each = 0; each < contenders; ++each) {
    const double trial = std::max(time(each, 1), 1.0);
    launches[each] = static_cast<int>(std::clamp<double>(std::round(turn_ns / trial), 1, most_launches));
    longest_turn = std::max(longest_turn, trial * launches[each]);
  }
  const int rounds = 2 * std::max(2, static_cast<int>(budget_ns / longest_turn / 2));
  std::vector<std::vector<double>> times(contenders);
  for (int round = 0; round < rounds; ++round) {
    for (int turn = 0; turn < contenders; ++turn) {
      const int each = round % 2 == 0 ? turn : contenders - 1 - turn;
      times[each].push_back(time(each, launches[each]) / launches[each]);
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& each : times) {
    std::sort(each.begin(), each.end());
    medians.push_back((each[rounds / 2 - 1] + each[rounds / 2]) / 2);
  }
  return medians;
}

}  // namespace bench::profiler
