// What a run says: a line for each cell, the CSV of all timings, and the summary.
#pragma once

#include <cmath>
#include <ostream>

#include "bench/csv.hpp"
#include "tune/choice.hpp"

namespace tune {

inline const bench::row csv_header = {"op",      "type", "size",   "role",   "contender", "batch",
                                      "threads", "ns",   "spread", "remark", "gpu",       "format"};

/// A contender that was not timed has one line, with the reason.
inline std::vector<bench::row> csv_rows(const cell& where, const outcome& one, const std::string& gpu) {
  const auto line = [&](const bench::row& figures) {
    const char* const kind = one.who.plays == role::plan ? "plan" : one.who.plays == role::body ? "body" : "vendor";
    bench::row fields = {std::string(where.routine->name()), std::string(bench::name_of(where.type)),
                         std::to_string(where.size), kind, one.who.name()};
    fields.insert(fields.end(), figures.begin(), figures.end());
    fields.insert(fields.end(), {gpu, "1"});
    return fields;
  };
  if (!one.is_timed()) return {line({"", "", "", "", one.failure.empty() ? "cannot run 1024 threads" : one.failure})};
  std::vector<bench::row> rows;
  for (const timing& each : one.timings) {
    rows.push_back(line({std::to_string(each.of.count), each.of.threads == 0 ? "" : std::to_string(each.of.threads),
                         fmt::format("{:.5g}", each.ns), fmt::format("{:.4f}", each.spread), ""}));
  }
  return rows;
}

inline const char* name_of(regime_index regime) { return regime == few ? "few" : "full"; }

inline std::string describe(const table_row& row, const outcomes& all) {
  std::string text = contender{role::body, row.body.lanes}.name();
  if (row.body.lanes != 0) text += fmt::format(" {:.2f}x", row.body.gain);
  for (const regime_index regime : {few, full}) {
    const smalti::detail::measured_plan chosen = regime == few ? row.few : row.full;
    text += fmt::format("; {} {}", name_of(regime), contender{role::plan, 0, chosen.plan}.name());
    if (chosen.plan.rows != 0) text += fmt::format(" {:.2f}x", all.front().timings[regime].ns / chosen.ns);
  }
  if (row.vendor.threads != 0) text += fmt::format("; vendor {:.2f}x", row.vendor.gain);
  return text;
}

inline std::string describe(const verdict& x) {
  return fmt::format("{}, {}: {:.3f} (limit {:.2f}), {} over {}", x.where.label(), name_of(x.regime), x.ratio,
                     x.limit(), x.advised, x.best);
}

/// Returns whether all are within their limits.
inline bool summarise(const std::vector<verdict>& verdicts, std::ostream& out) {
  bool all_pass = true;
  for (const bool is_measured : {true, false}) {
    int count = 0;
    std::vector<verdict> misses;
    double log_sum = 0;
    const verdict* worst = nullptr;
    for (const verdict& each : verdicts) {
      if (each.is_measured != is_measured) continue;
      ++count;
      log_sum += std::log(each.ratio);
      if (worst == nullptr || each.ratio > worst->ratio) worst = &each;
      if (each.ratio > each.limit()) misses.push_back(each);
    }
    if (count == 0) continue;
    out << fmt::format(
        "At {} sizes, the advisor's plan is within {:.0f}% of the best contender in {} of {} cases: "
        "{:.3f} in geometric mean, and {:.3f} at worst.\n",
        is_measured ? "measured" : "unmeasured", 100 * (worst->limit() - 1), count - misses.size(), count,
        std::exp(log_sum / count), worst->ratio);
    for (const verdict& each : misses) out << "  " << describe(each) << '\n';
    all_pass = all_pass && misses.empty();
  }
  return all_pass;
}

}  // namespace tune
