// The rules that turn a cell's timings into a row, and that judge a table's advice by them.
#pragma once

#include <cmath>
#include <limits>
#include <smalti/tuning/advisor.hpp>

#include "tune/outcome.hpp"

namespace tune {

inline constexpr double body_margin = 1.05;
inline constexpr double plan_margin = 1.02;  // Well under the 1.05 of a check, whose timings have noise of their own

/// A body's greatest gain on the whole block at the deciding batch, or 0 if it is anywhere too much slower.
inline double gain_of(const outcome& body, const outcome& block) {
  double gain = 0;
  for (std::size_t i = 0; i < body.timings.size(); ++i) {
    if (body.timings[i].ns > body_margin * block.timings[i].ns) return 0;
    if (body.timings[i].of.count == deciding_batch) gain = std::max(gain, block.timings[i].ns / body.timings[i].ns);
  }
  return gain;
}

/// Of the bodies that may replace the block's, the quickest in geometric mean. Null if the block's stays.
inline const outcome* choose_body(const outcomes& all, const outcome& block) {
  const outcome* best = nullptr;
  double least = 0;
  for (const outcome& each : all) {
    if (each.who.plays != role::body || gain_of(each, block) <= body_margin) continue;
    double product = 1;
    for (std::size_t i = 0; i < each.timings.size(); ++i) product *= each.timings[i].ns / block.timings[i].ns;
    if (best != nullptr && product >= least) continue;
    best = &each;
    least = product;
  }
  return best;
}

inline const outcome& quickest_plan(const outcomes& all, regime_index regime) {
  const outcome* best = &all.front();
  for (const outcome& each : all) {
    if (each.who.plays == role::plan && each.is_timed() && each.timings[regime].ns < best->timings[regime].ns) {
      best = &each;
    }
  }
  return *best;
}

/// Each further plan costs users a kernel to compile. So the built-in plan stays unless it is clearly beaten, and after
/// it the one that is stored already.
inline const outcome& choose_plan(const outcomes& all, regime_index regime, const outcome& stored) {
  const auto beats = [regime](const outcome& one, const outcome& other) {
    const timing& x = one.timings[regime];
    const timing& y = other.timings[regime];
    return y.ns > x.ns * std::max({plan_margin, 1 + x.spread / 2, 1 + y.spread / 2});
  };
  const outcome& best = quickest_plan(all, regime);
  if (!beats(best, all.front())) return all.front();
  return beats(stored, all.front()) && !beats(best, stored) ? stored : best;
}

/// The built-in plan must have been timed. The row's spread is the worst of the timings that it rests on.
inline table_row choose_row(const cell& where, const outcomes& all) {
  table_row row{where.routine->op, where.problem().scalar_bytes, where.size, {0, 1}, {}, {}, {}, 0};
  const auto rest_on = [&row](const outcome& one) {
    for (const timing& each : one.timings) row.spread = std::max(row.spread, static_cast<float>(each.spread));
  };
  const auto ns_of = [](const outcome& one, regime_index regime) { return static_cast<float>(one.timings[regime].ns); };

  const outcome& for_full = choose_plan(all, full, all.front());
  const outcome& for_few = choose_plan(all, few, for_full);
  row.full = {for_full.who.plan, ns_of(for_full, full)};
  row.few = {for_few.who.plan, ns_of(for_few, few)};
  row.spread = static_cast<float>(std::max(for_full.timings[full].spread, for_few.timings[few].spread));
  rest_on(all.front());

  const outcome* const block = find_timed(all, {role::body, 0});
  if (const outcome* const body = block != nullptr ? choose_body(all, *block) : nullptr) {
    row.body = {body->who.lanes, static_cast<float>(gain_of(*body, *block))};
    rest_on(*body);
    rest_on(*block);
  }

  const outcome* const vendor = find_timed(all, {role::vendor});
  const outcome* const native = find_timed(all, {role::native_block});
  if (vendor != nullptr && native != nullptr) {
    // A full batch may only wait for memory, so the few problems count as much.
    const float gain =
        std::sqrt(ns_of(*native, few) / ns_of(*vendor, few) * ns_of(*native, full) / ns_of(*vendor, full));
    row.vendor = {vendor->timings[full].of.threads, gain, ns_of(*vendor, few), ns_of(*vendor, full)};
    rest_on(*vendor);
    rest_on(*native);
  }
  return row;
}

/// The worst spread of what a table has chosen already. Noise there must not unseat it.
inline float spread_of_stored(const cell& where, const outcomes& all, const table& known) {
  double worst = 0;
  for (const regime_index regime : {few, full}) {
    const contender plan = advised_contender(where, known, all.front().timings[regime].of.count);
    if (const outcome* const timed = find_timed(all, plan)) worst = std::max(worst, timed->timings[regime].spread);
  }
  const contender body = stored_body(where, known);
  for (const contender& who : {body, contender{role::body, 0}}) {
    const outcome* const timed = find_timed(all, who);
    if (body.lanes == 0 || timed == nullptr) continue;
    for (const timing& each : timed->timings) worst = std::max(worst, each.spread);
  }
  return static_cast<float>(worst);
}

/// How a table's advice for one regime fares against the best contender.
struct verdict {
  cell where;
  regime_index regime;
  bool is_measured;  // Whether the table has a row for this size
  std::string advised, best;
  double ratio;  // Of their times. It is infinite if the advised plan failed.

  double limit() const { return is_measured ? 1.05 : 1.15; }
};

/// The advice must be good among the native plans, and where the vendor was timed, with the vendor allowed too.
inline verdict judge(const cell& where, const outcomes& all, const table& known, regime_index regime) {
  namespace lib = smalti::detail;
  const int count = all.front().timings[regime].of.count;
  const auto compare = [&](const contender& who, const outcome& best) {
    const outcome* const advised = find_timed(all, who);
    const double ns = advised != nullptr ? advised->timings[regime].ns : std::numeric_limits<double>::infinity();
    const bool is_measured = lib::exact_row(known.view(), where.problem()).size != 0;
    return verdict{where, regime, is_measured, who.name(), best.who.name(), ns / best.timings[regime].ns};
  };
  const contender plan = advised_contender(where, known, count);
  const outcome& best = quickest_plan(all, regime);
  verdict native = compare(plan, best);
  const outcome* const vendor = find_timed(all, {role::vendor});
  if (vendor == nullptr) return native;
  const bool takes_vendor =
      lib::advise_from(known.view(), where.problem(), count, smalti::libraries::with_nvidia).uses_vendor();
  const bool vendor_is_best = vendor->timings[regime].ns < best.timings[regime].ns;
  const verdict any = compare(takes_vendor ? vendor->who : plan, vendor_is_best ? *vendor : best);
  return any.ratio > native.ratio ? any : native;
}

}  // namespace tune
