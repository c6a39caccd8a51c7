#include "bench/gemm/instance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

namespace bench::profiler {
namespace {

words names_of(const std::vector<smalti::gemm_tiling>& tilings) {
  words names;
  for (const smalti::gemm_tiling& each : tilings) names.emplace_back(each.name);
  return names;
}

/// One list of patterns serves all the types, but it is a mistake if a pattern has no effect.
void check_patterns(const request& asked, const std::set<std::string>& tilings) {
  for (const std::string& pattern : asked.tilings) {
    if (pattern == "auto" || !matching({pattern}, words(tilings.begin(), tilings.end())).empty()) continue;
    std::string all;
    for (const std::string& name : tilings) all += ", " + name;
    throw std::runtime_error(
        fmt::format("no tiling of these types matches '{}'. Choose from auto, all{}.", pattern, all));
  }
}

std::string describe(const smalti::gemm_tiling& tiling) {
  return fmt::format("  {:<24}{:>4} x {:>3} x {:>4}{:>9}{:>8}{:>14}{:>5} x {}{:>7}\n", tiling.name, tiling.rows,
                     tiling.cols, tiling.depth, tiling.threads, tiling.stages, tiling.shared_bytes, tiling.cluster_rows,
                     tiling.cluster_cols, fmt::format("sm_{}", tiling.least_sm));
}

}  // namespace

decision instance::foresee(const product& work, const choice& pinned) const {
  // A plan reads nothing, and these addresses lie further apart than any operand is long.
  const auto address = [](std::uintptr_t place) { return reinterpret_cast<void*>(place << 40); };
  return plan(work, pinned, {address(1), address(2), address(3)});
}

std::vector<smalti::gemm_tiling> instance::tilings() const {
  return foresee({types, row_major, 4096, 4096, 4096}, {}).tilings;
}

const instance& find_instance(const catalogue& compiled, const product& work) {
  for (const instance& each : compiled) {
    if (each.types == work.types && each.row_major == work.row_major) return each;
  }
  throw std::runtime_error(fmt::format(
      "this build leaves out {0} in the layout {1}. See --list, or configure with -DSMALTI_BENCH_GEMM_TYPES={0} "
      "-DSMALTI_BENCH_GEMM_LAYOUTS={1}.",
      name_of(work.types), name_of(work.row_major)));
}

std::vector<trial> plan_trials(const request& asked, const catalogue& compiled, words& notes) {
  const std::vector<product> products = plan_products(asked);
  std::map<const instance*, std::vector<choice>> choices;
  std::set<std::string> tilings;
  for (const product& work : products) {
    const auto [entry, is_new] = choices.try_emplace(&find_instance(compiled, work));
    if (!is_new) continue;
    const words names = names_of(entry->first->tilings());
    tilings.insert(names.begin(), names.end());
    entry->second = plan_choices(asked, names);
  }
  check_patterns(asked, tilings);

  std::vector<trial> trials;
  for (const product& work : products) {
    const instance& ours = find_instance(compiled, work);
    if (choices[&ours].empty()) notes.push_back(work.label() + " is skipped: none of its tilings matches.");
    check_count(1.0 * trials.size() + choices[&ours].size());
    for (const choice& pinned : choices[&ours]) {
      const trial next{work, pinned, &ours};
      const smalti::status status = pinned.is_free() ? smalti::status{} : ours.foresee(work, pinned).status;
      if (status.ok()) {
        trials.push_back(next);
      } else {
        notes.push_back(fmt::format("{} is skipped: {}", next.label(), status.message()));
      }
    }
  }
  if (trials.empty()) throw std::runtime_error("nothing is left to run. " + notes.front());
  return trials;
}

std::string listing(const request& asked, const catalogue& compiled) {
  std::map<std::string, std::vector<const instance*>> by_type;
  for (const instance& each : compiled) by_type[name_of(each.types)].push_back(&each);
  std::set<std::string> types;
  for (const std::string& word : asked.types) types.insert(name_of(parse_signature(word)));
  for (const std::string& name : types) {
    if (by_type.count(name) > 0) continue;
    throw std::runtime_error(
        fmt::format("this build leaves out {0}. Configure with -DSMALTI_BENCH_GEMM_TYPES={0}.", name));
  }

  std::string text =
      fmt::format("  {:<24}{:>17}  threads  stages  shared bytes  cluster  needs\n", "tiling", "m x n x k");
  std::set<std::string> tilings;
  for (const auto& [name, instances] : by_type) {
    if (!types.empty() && types.count(name) == 0) continue;
    const std::vector<smalti::gemm_tiling> all = instances.front()->tilings();
    const words shown = matching(leaves_tiling_free(asked) ? words{"all"} : asked.tilings, names_of(all));
    std::string lines;
    for (const smalti::gemm_tiling& each : all) {
      tilings.insert(each.name);
      if (std::count(shown.begin(), shown.end(), each.name) > 0) lines += describe(each);
    }
    if (lines.empty()) continue;
    text += name + " in";
    for (const instance* each : instances) text += " " + name_of(each->row_major);
    text += "\n" + lines;
  }
  check_patterns(asked, tilings);
  return text;
}

}  // namespace bench::profiler
