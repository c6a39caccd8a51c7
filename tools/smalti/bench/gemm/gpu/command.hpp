#pragma once

#include "bench/gemm/cases.hpp"

namespace bench::profiler {

/// Runs `smalti bench gemm`, and returns whether all of Smalti's results were right.
bool run(const request& asked);

}  // namespace bench::profiler
