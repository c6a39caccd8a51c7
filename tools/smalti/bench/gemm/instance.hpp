// Smalti's calls that were compiled into this program: one for each signature and layout.
#pragma once

#include <smalti/core/status.hpp>
#include <smalti/gemm/tiling.hpp>

#include "bench/gemm/cases.hpp"

namespace bench::profiler {

/// What the profiler keeps of a sm::gemm_plan.
struct decision {
  smalti::status status;
  std::string tiling;
  int splits = 1;
  reduction reduced = reduction::automatic;
  bool repacks_a = false, repacks_b = false;
  std::size_t workspace_bytes = 0;
  std::string reasons;
  std::vector<smalti::gemm_tiling> tilings;  // All that there are for the signature
};

struct instance {
  signature types;
  layout row_major;
  decision (*plan)(const product&, const choice&, const pointers&);
  smalti::status (*run)(const product&, const choice&, const pointers&, void* workspace, std::size_t bytes);

  /// The plan for operands that are aligned, as the profiler's are.
  decision foresee(const product& work, const choice& pinned) const;

  std::vector<smalti::gemm_tiling> tilings() const;
};

using catalogue = std::vector<instance>;

/// The files that compile the calls put them here.
inline catalogue& compiled_instances() {
  static catalogue all;
  return all;
}

/// Throws, naming the CMake options that would compile it, if there is none.
const instance& find_instance(const catalogue& compiled, const product& work);

/// A product and one way of doing it: a row of the results.
struct trial {
  product work;
  choice pinned;
  const instance* ours;

  std::string label() const { return work.label() + pinned.label(); }
};

/// Each product with each choice that can run it. The notes name those that cannot. Throws if a pattern of the request
/// names no tiling, or nothing is left.
std::vector<trial> plan_trials(const request& asked, const catalogue& compiled, words& notes);

/// The table of --list.
std::string listing(const request& asked, const catalogue& compiled);

}  // namespace bench::profiler
