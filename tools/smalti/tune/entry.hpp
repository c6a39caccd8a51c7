// What a generated file gives the tuner for each contender.
#pragma once

#include "bench/instance.hpp"

namespace tune {

struct entry {
  /// Only a kernel with a block for each problem uses `threads`.
  smalti::status (*launch)(const bench::device_batch& batch, int threads);
  int threads;  // If not 0, the one size of block that it takes
};

}  // namespace tune
