// Turns the lists of the command line into jobs. Whatever is wrong with them is thrown before any work starts.
#pragma once

#include <string>
#include <vector>

#include "bench/job.hpp"

namespace bench {

inline constexpr int largest_extent = 512;
inline constexpr int largest_batch = 1 << 26;
inline constexpr std::size_t largest_operand_bytes = std::size_t{4} << 30;

/// The command line. An empty list stands for its default.
struct request {
  std::vector<std::string> ops, types, sizes, batches;
  std::string csv;
  bool latency = false;
};

struct plan {
  std::vector<job> jobs;
  std::vector<std::string> notes;  // The sizes and types that an operation skips
};

plan plan_throughput(const request& asked);

std::vector<latency_instance> plan_latency(const request& asked, const std::vector<latency_instance>& compiled);

}  // namespace bench
