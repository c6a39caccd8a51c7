// Turns the profiler's command line into cases. Whatever is wrong with it is thrown before any work starts.
#pragma once

#include <smalti/gemm/options.hpp>
#include <vector>

#include "bench/gemm/product.hpp"

namespace bench::profiler {

using words = std::vector<std::string>;

inline constexpr int largest_extent = 1 << 26;
inline constexpr int most_cases = 100000;
inline constexpr double largest_operand_bytes = 0x1p36;

/// The command line. An empty list stands for its default.
struct request {
  words types, layouts, sizes, m, n, k, batches;
  double alpha = 1, beta = 0;
  bool targets = false;
  words tilings, splits, reductions;
  bool lists = false, explains = false, skips_peers = false;
  int samples = 1024;
  int milliseconds = 100;
  std::string csv;
};

/// Throws if there are more than `most_cases`.
void check_count(double cases);

/// Reads N, FIRST:LAST:STEP or FIRST:LAST:xFACTOR. The error names `what`, such as "--m".
std::vector<int> parse_range(std::string_view text, std::string_view what);

/// Every combination of the request's lists, each once.
std::vector<product> plan_products(const request& asked);

/// The cases of docs/gemm_performance.md.
std::vector<product> target_products();

using smalti::reduction;

std::string name_of(reduction how);

/// What a run pins. The planner chooses the rest.
struct choice {
  std::string tiling;  // Or empty
  int splits = 0;      // Or 0
  reduction reduced = reduction::automatic;

  bool is_free() const { return tiling.empty() && splits == 0; }
  std::string label() const;
};

/// Every combination of the request's splits with those of the tilings that it names.
std::vector<choice> plan_choices(const request& asked, const words& tilings);

/// Whether the request asks for the planner's own choice, perhaps among others.
bool leaves_tiling_free(const request& asked);

/// The tilings that any of the patterns names. A tiling's own name means that one alone, and `all` every one. Any other
/// pattern is a part of a name, and may hold the shell's wildcards.
words matching(const words& patterns, const words& tilings);

}  // namespace bench::profiler
