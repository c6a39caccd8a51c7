// All that the tuner asks of a GPU. The functions run in a worker's process, so requests and replies are plain bytes.
#pragma once

#include <array>
#include <climits>
#include <functional>

#include "tune/outcome.hpp"
#include "tune/sources.hpp"

namespace tune {

struct gpu_facts {
  std::array<char, 256> name;
  int sm;
};

struct order {
  unit what;
  std::array<char, PATH_MAX> library;
};

/// It has no timings if a body cannot be launched in the largest block.
struct reading {
  std::array<timing, most_trials> timings;
  std::size_t count;
};

struct instrument {
  std::function<gpu_facts()> identify;
  /// Checks a contender's results, and times its trials. Throws if it is wrong or cannot run.
  std::function<reading(const order&)> measure;
};

/// CUDA's current device.
instrument cuda_instrument();

}  // namespace tune
