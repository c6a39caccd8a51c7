// The profiler's rows. docs/bench.md describes the columns.
#pragma once

#include <optional>

#include "bench/csv.hpp"
#include "bench/gemm/instance.hpp"

namespace bench::profiler {

struct result {
  decision planned;
  std::optional<double> error;  // As a share of the tolerance, if it was checked
  double ours_ns = 0;
  std::string peer;  // The fastest, or empty if there is none
  double peer_ns = 0;
};

row result_header();
row result_row(const trial& done, const result& found);

}  // namespace bench::profiler
