#pragma once

#include "bench/plan.hpp"

namespace bench {

/// Runs `smalti bench`, and returns whether every result was right. Throws if it cannot start.
bool run(const request& asked);

}  // namespace bench
