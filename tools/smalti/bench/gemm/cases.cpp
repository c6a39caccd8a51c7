#include "bench/gemm/cases.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <stdexcept>

#include "bench/plan.hpp"

namespace bench::profiler {
namespace {

using extents = std::array<int, 3>;

template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> text, Values&&... values) {
  throw std::runtime_error(fmt::format(text, std::forward<Values>(values)...));
}

bool holds(const words& list, const std::string& word) { return std::count(list.begin(), list.end(), word) > 0; }

words or_else(const words& list, const char* otherwise) { return list.empty() ? words{otherwise} : list; }

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

std::vector<int> parse_ranges(const words& list, const char* otherwise, std::string_view what) {
  std::vector<int> values;
  for (const std::string& word : or_else(list, otherwise)) {
    for (const int value : parse_range(word, what)) values.push_back(value);
    check_count(static_cast<double>(values.size()));
  }
  return values;
}

std::vector<extents> parse_sizes(const request& asked) {
  std::vector<extents> sizes;
  for (const std::string& word : asked.sizes) {
    check_count(static_cast<double>(sizes.size()));
    const std::vector<std::string_view> parts = split(word, 'x');
    if (parts.size() == 1 || word.find(':') != std::string::npos) {
      for (const int edge : parse_range(word, "--size")) sizes.push_back({edge, edge, edge});
      continue;
    }
    if (parts.size() != 3) refuse("'{}' is not a size. Write 4096, MxNxK, or a range such as 512:8192:x2.", word);
    const auto extent = [&](int axis) { return parse_range(parts[axis], "--size").front(); };
    sizes.push_back({extent(0), extent(1), extent(2)});
  }
  if (!sizes.empty()) return sizes;
  const std::vector<int> ms = parse_ranges(asked.m, "4096", "--m");
  const std::vector<int> ns = parse_ranges(asked.n, "4096", "--n");
  const std::vector<int> ks = parse_ranges(asked.k, "4096", "--k");
  check_count(1.0 * ms.size() * ns.size() * ks.size());
  for (const int m : ms) {
    for (const int n : ns) {
      for (const int k : ks) sizes.push_back({m, n, k});
    }
  }
  return sizes;
}

/// The tensor cores take the narrow types only along k.
layout usual_layout(const signature& types) {
  return {encoding_of(types.input).bits <= 8 || types.sums == arithmetic::tf32, false, false};
}

std::vector<layout> parse_layouts(const words& list, const signature& types) {
  if (list.empty()) return {usual_layout(types)};
  std::vector<layout> layouts;
  for (const std::string& word : list) {
    for (const std::string& each : word == "all" ? words{"nn", "nt", "tn", "tt"} : words{word}) {
      layouts.push_back(parse_layout(each));
    }
  }
  return layouts;
}

void check_product(const product& work) {
  for (const storage& each : {work.a(), work.b(), work.c()}) {
    const double bytes = encoding_of(each.type).bits / 8.0 * static_cast<double>(each.stride()) * each.count;
    if (bytes <= largest_operand_bytes) continue;
    refuse("{} needs {:.0f} GiB for one operand, and the limit is {:.0f}.", work.label(), std::ceil(bytes / 0x1p30),
           largest_operand_bytes / 0x1p30);
  }
  for (const double factor : {work.alpha, work.beta}) {
    if (!(std::abs(factor) <= 1000)) refuse("--alpha and --beta take numbers from -1000 to 1000, not {}.", factor);
    if (work.types.output == element::s32 && factor != std::round(factor)) {
      refuse("{} takes whole numbers for --alpha and --beta, not {}.", name_of(work.types), factor);
    }
  }
}

reduction parse_reduction(const std::string& word) {
  if (word != "serial" && word != "parallel") refuse("'{}' is not a reduction. Write serial or parallel.", word);
  return word == "serial" ? reduction::serial : reduction::parallel;
}

}  // namespace

void check_count(double cases) {
  if (cases > most_cases) refuse("that makes {:.0f} cases, and the limit is {}. Use larger steps.", cases, most_cases);
}

std::vector<int> parse_range(std::string_view text, std::string_view what) {
  const std::vector<std::string_view> parts = split(text, ':');
  const auto count = [&](std::string_view part) {
    const std::optional<int> value = parse_count(part, largest_extent);
    if (value && (parts.size() == 1 || parts.size() == 3)) return *value;
    refuse(
        "{} does not take '{}'. Write numbers from 1 to {}, alone or in a range such as 256:1024:128 or 512:8192:x2.",
        what, text, largest_extent);
  };
  const int first = count(parts[0]);
  if (parts.size() == 1) return {first};
  const int last = count(parts[1]);
  const bool multiplies = parts[2].substr(0, 1) == "x";
  const int step = count(parts[2].substr(multiplies ? 1 : 0));
  if (last < first || (multiplies && step == 1)) refuse("the range '{}' of {} never reaches its end.", text, what);
  if (!multiplies) check_count(1 + std::floor(1.0 * (last - first) / step));
  std::vector<int> values;
  for (std::int64_t value = first; value <= last; value = multiplies ? value * step : value + step) {
    values.push_back(static_cast<int>(value));
  }
  return values;
}

std::vector<product> plan_products(const request& asked) {
  std::vector<signature> types;
  for (const std::string& word : or_else(asked.types, "bf16")) types.push_back(parse_signature(word));
  std::vector<product> products;
  if (asked.targets) {
    for (const product& work : target_products()) {
      if (asked.types.empty() || std::count(types.begin(), types.end(), work.types) > 0) products.push_back(work);
    }
    for (const signature& each : types) {
      const auto has_type = [&](const product& work) { return work.types == each; };
      if (std::none_of(products.begin(), products.end(), has_type)) refuse("{} has no target.", name_of(each));
    }
    return products;
  }
  const std::vector<extents> sizes = parse_sizes(asked);
  const std::vector<int> batches = parse_ranges(asked.batches, "1", "--batch");
  std::set<std::string> planned;
  for (const signature& each : types) {
    for (const layout& row_major : parse_layouts(asked.layouts, each)) {
      check_count(1.0 * products.size() + 1.0 * sizes.size() * batches.size());
      for (const auto& [m, n, k] : sizes) {
        for (const int batch : batches) {
          const product work{each, row_major, m, n, k, batch, asked.alpha, asked.beta};
          check_product(work);
          if (planned.insert(work.label()).second) products.push_back(work);
        }
      }
    }
  }
  return products;
}

std::string name_of(reduction how) {
  return how == reduction::automatic ? "" : how == reduction::serial ? "serial" : "parallel";
}

std::string choice::label() const {
  return (tiling.empty() ? "" : ", " + tiling) + (splits == 0 ? "" : fmt::format(", split-K {}", splits)) +
         (reduced == reduction::automatic ? "" : " " + name_of(reduced));
}

std::vector<choice> plan_choices(const request& asked, const words& tilings) {
  words chosen = matching(asked.tilings, tilings);
  if (leaves_tiling_free(asked)) chosen.insert(chosen.begin(), "");
  std::set<reduction> reductions;
  for (const std::string& word : asked.reductions) reductions.insert(parse_reduction(word));
  if (reductions.empty()) reductions = {reduction::automatic};
  std::set<int> splits;
  for (const std::string& word : or_else(asked.splits, "auto")) {
    for (const int count : word == "auto" ? std::vector{0} : parse_range(word, "--split-k")) splits.insert(count);
    check_count(1.0 * std::max<std::size_t>(chosen.size(), 1) * splits.size());
  }
  if (!asked.reductions.empty() && *splits.rbegin() < 2) refuse("--reduction needs a --split-k of 2 or more.");
  std::vector<choice> choices;
  for (const std::string& tiling : chosen) {
    for (const int count : splits) {
      for (const reduction how : count > 1 ? reductions : std::set{reduction::automatic}) {
        choices.push_back({tiling, count, how});
      }
    }
  }
  return choices;
}

bool leaves_tiling_free(const request& asked) { return asked.tilings.empty() || holds(asked.tilings, "auto"); }

words matching(const words& patterns, const words& tilings) {
  words found;
  for (const std::string& name : tilings) {
    const auto names_it = [&](const std::string& pattern) {
      if (holds(tilings, pattern)) return pattern == name;
      return pattern == "all" || fnmatch(("*" + pattern + "*").c_str(), name.c_str(), 0) == 0;
    };
    if (std::any_of(patterns.begin(), patterns.end(), names_it)) found.push_back(name);
  }
  return found;
}

std::vector<product> target_products() {
  std::vector<product> products;
  const auto add = [&](const char* types, const char* order, int m, int n, int k, int batch = 1) {
    products.push_back({parse_signature(types), parse_layout(order), m, n, k, batch});
  };
  for (const int edge : {4096, 8192, 4095}) add("f16", "nn", edge, edge, edge);
  for (const int edge : {512, 1024, 2048, 4096, 8192}) add("bf16", "nn", edge, edge, edge);
  for (const char* order : {"nt", "tn", "tt"}) add("bf16", order, 2048, 2048, 2048);
  for (const int m : {16, 32, 64, 128, 256}) add("bf16", "tn", m, 4096, 14336);
  for (const int m : {16, 64, 256}) add("bf16", "tnt", m, 14336, 4096);
  for (const char* order : {"tn", "nt"}) add("bf16", order, 128, 128, 65536);
  for (const char* order : {"nn", "tt"}) add("bf16", order, 128, 128, 128, 1024);
  for (const char* types : {"e4m3", "s8", "s4", "u4", "b1:xor", "b1:and", "f32:tf32"})
    add(types, "tn", 4096, 4096, 4096);
  for (const char* types : {"f32:tf32", "f32", "f64", "c32", "c64"}) add(types, "nn", 4096, 4096, 4096);
  return products;
}

}  // namespace bench::profiler
