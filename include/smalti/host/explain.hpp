// The advisor's choices in words.
#pragma once

#include <array>
#include <cstdio>
#include <string>

#include <smalti/host/names.hpp>
#include <smalti/tuning/advisor.hpp>

namespace smalti {
namespace detail {

template <class... Values>
std::string formatted(const char* format, Values... values) {
  std::string text(std::snprintf(nullptr, 0, format, values...), ' ');
  std::snprintf(text.data(), text.size() + 1, format, values...);
  return text;
}

inline std::string describe(problem p) {
  const auto extent = [](int n) { return n == dynamic ? "dynamic" : std::to_string(n); };
  const bool is_double = p.scalar_bytes > (p.is_complex ? 8 : 4);
  std::string text = std::string(name_of(p.op)) + (p.is_complex ? ", complex " : ", ") +
                     (is_double ? "double, " : "float, ") + extent(p.rows) + " x " + extent(p.cols);
  return p.sides == 0 ? text : text + " with " + extent(p.sides) + (p.sides == 1 ? " column" : " columns");
}

inline std::string describe(const plan& advice) {
  if (advice.scope == scope_kind::device) return "the device-wide gemm, whose tiling sm::plan_gemm gives";
  const std::array<std::string, 6> scopes{"a thread",
                                          formatted("%d lanes", advice.lanes),
                                          "a warp",
                                          "a block",
                                          formatted("%d blocks", advice.blocks_per_problem),
                                          "an nvidia::block"};
  return formatted("%s for each problem, %d to a block of %d threads, %d bytes of shared memory, %s",
                   scopes.at(static_cast<int>(advice.scope)).c_str(), advice.problems_per_block, advice.block_threads,
                   advice.shared_bytes, advice.uses_vendor() ? "vendor code" : "native code");
}

/// Why the table has no word on a problem.
inline std::string why_unmeasured(tuning_table table, problem p) {
  if (table.count == 0) return "no table applies to the target";
  if (!is_usual(p)) return "tables hold only real, square problems of static size, with one right-hand side";
  return "the table has no row for it";
}

inline std::string why_planned(tuning_table table, problem p, index_t count, const plan& advice) {
  if (advice.scope == scope_kind::device) return "the tiling of a large product depends on the GPU and the operands";
  const table_row row = serving_row(table, p, count);
  if (row.size != serving_row(table, p).size) return "it is the built-in plan, since so few products are not measured";
  if (advice.measured_size == 0) return "it is the built-in plan, since " + why_unmeasured(table, p);
  const float native_ns = measured_in(row, count).ns;
  const float vendor_ns = vendor_ns_in(row, count);
  std::string text = formatted("it was the best plan measured at size %d on %s: %.3g ns a problem", row.size,
                               table.origin.gpu, advice.uses_vendor() ? vendor_ns : native_ns);
  if (advice.uses_vendor()) return text + formatted(", against %.3g for native code", native_ns);
  return vendor_ns > 0 ? text + formatted(", against %.3g for the vendor's", vendor_ns) : text;
}

inline std::string explain_tuned(tuning_table table, problem p) {
  const table_row row = exact_row(table, p);
  if (row.size == 0) return "the whole block, since " + why_unmeasured(table, p);
  if (row.body.lanes == 0) return "the whole block, since no other body was both never slower and sometimes faster";
  const std::string body = row.body.lanes == 1                 ? "thread 0"
                           : row.body.lanes == arch::warp_size ? "warp 0"
                                                               : formatted("the first %d lanes", row.body.lanes);
  return body + formatted(", which was up to %.3g times as fast as the whole block", row.body.gain);
}

inline std::string explain_from(tuning_table table, problem p, index_t count, libraries allowed = libraries::native) {
  const plan advice = advise_from(table, p, count, allowed);
  return describe(p) + (count <= few_problems ? ", few problems" : ", a full batch") +
         "\n  plan:  " + describe(advice) + "\n  why:   " + why_planned(table, p, count, advice) +
         "\n  tuned: " + explain_tuned(table, p) + "\n";
}

inline std::string explain_from(tuning_table table, problem p, regime batch, libraries allowed = libraries::native) {
  return explain_from(table, p, planned_count(batch), allowed);
}

}  // namespace detail

/// What sm::advise and sm::tuned choose for a problem, and why, as lines of text. `batch` is a regime or a count.
template <class Batch = regime, int Target = detail::target>
std::string explain(problem p, Batch batch = regime::full, libraries allowed = libraries::native) {
  static_assert(target_sm<Target>() == detail::target);
  return detail::explain_from(detail::built_table, p, batch, allowed);
}

}  // namespace smalti
