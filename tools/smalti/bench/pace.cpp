#include "bench/pace.hpp"

#include <algorithm>

namespace bench {

int fewest_items(const job& work) {
  if (!work.may_shrink) return work.count;
  std::size_t elements = 0;
  for (const operand& each : work.operands()) elements = std::max(elements, each.elements());
  if (elements <= 16 * 16) return std::min(work.count, 65536);
  return std::min(work.count, elements <= 64 * 64 ? 8192 : 1024);
}

pace pace_for(const job& work, double trial_ns) {
  const int fewest = fewest_items(work);
  if (trial_ns > very_slow_ns) return {fewest, 1};
  const double item_ns = std::max(trial_ns, 1.0) / fewest;
  const auto items = static_cast<int>(std::clamp<double>(launch_budget_ns / item_ns, fewest, work.count));
  if (item_ns * items > slow_ns) return {items, 3};
  // Short launches vary more, and cost less to repeat.
  return {items, work.floor_bytes() * items < (std::size_t{64} << 20) ? 21 : 5};
}

}  // namespace bench
