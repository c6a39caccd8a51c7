// cuBLASDx and cuSOLVERDx as peers. Their kernels are compiled when the benchmark starts, for the jobs asked.
#pragma once

#include <filesystem>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "bench/file_cache.hpp"
#include "bench/job.hpp"

namespace bench::dx {

enum class goal { throughput, latency };

struct settings {
  goal measured;
  int sm;  // Such as 90
  file_cache cache;
};

/// One way to use the library for a job. The fastest counts.
struct variant {
  std::string name;
  std::filesystem::path cubin;  // It holds `kernel`, and the variable `shape` that says how to launch that.
  std::string error;            // Why there is no cubin
};

/// The variants of each job, by `job::problem_label`.
using catalogue = std::map<std::string, std::vector<variant>>;

/// Compiles what the cache lacks, on all cores and with no need of a GPU. Throws if the cache cannot be written.
/// A build without MathDx says so, and finds nothing.
catalogue generate(const std::vector<job>& jobs, const settings& wanted, std::ostream& progress);

}  // namespace bench::dx
