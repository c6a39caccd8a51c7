// The text that nvcc compiles. No word of the user's gets into it.
#pragma once

#include <set>
#include <smalti/core/config.hpp>
#include <string>
#include <vector>

#include "tune/contenders.hpp"

namespace tune {

/// A contender of a cell. The number tells it from all others of a run.
struct unit {
  cell where;
  contender who;
  int number;
};

inline std::string symbol_of(int number) { return fmt::format("smalti_contender_{}", number); }

inline std::string entry_of(const unit& one) {
  const char* const type = one.where.is_double() ? "double" : "float";
  const std::string call = fmt::format("{}_call, {}, {}", one.where.routine->name(), type, one.where.size);
  if (one.who.plays == role::plan) {
    const std::string plan = print_plan(one.who.plan);
    return fmt::format("host_entry<pinned<sm::device, {}>, {}>()",
                       one.who.plan.rows == 0 ? "0" : plan.substr(1, plan.size() - 2), call);
  }
  std::string arguments = one.who.plays == role::body ? fmt::format("sm::detail::tuned_as<{}>", one.who.lanes)
                                                      : fmt::format("{}_scope<operation::{}, {}, {}>",
                                                                    one.who.plays == role::vendor ? "vendor" : "native",
                                                                    one.where.routine->name(), type, one.where.size);
  for (const bench::slot which : {bench::a, bench::b, bench::c}) {
    const bench::operand x = one.where.job(1).operands()[which];
    // The block stores all of a result, so it must load one of which the call writes only a triangle.
    const bool is_loaded =
        x.read || one.where.routine->op == operation::syrk || one.where.routine->op == operation::syr2k;
    arguments += fmt::format(", held<{}, {}, {}, {}>", x.holds == bench::element::integer ? "int" : type, x.elements(),
                             is_loaded, x.written);
  }
  return fmt::format("block_entry<sm::device, {}, {}>()", call, arguments);
}

/// A file that exports an `entry` for each unit.
inline std::string source_of(const std::vector<unit>& units) {
  std::set<std::string> headers = {"tune/kernels.hpp"};
  std::string entries;
  for (const unit& one : units) {
    headers.insert(fmt::format("smalti/host/{}.hpp", one.where.routine->header));
    if (one.who.needs_vendor()) headers.insert("tune/vendor_kernels.hpp");
    entries += fmt::format("SMALTI_TUNE_EXPORT {} = {};\n", symbol_of(one.number), entry_of(one));
  }
  std::string text;
  for (const std::string& header : headers) text += fmt::format("#include <{}>\n", header);
  return text + fmt::format(
                    "static_assert(SMALTI_VERSION_MAJOR == {} && SMALTI_VERSION_MINOR == {},\n"
                    "              \"These headers are of another release than the smalti command.\");\n"
                    "using namespace tune;\nusing namespace sm::detail::plan_words;\nusing sm::operation;\n{}",
                    SMALTI_VERSION_MAJOR, SMALTI_VERSION_MINOR, entries);
}

}  // namespace tune
