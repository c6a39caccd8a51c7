// Checks one call in shared memory, and counts the cycles of its slowest thread.
#pragma once

#include <string>
#include <vector>

#include "bench/dx/peers.hpp"
#include "bench/report.hpp"

namespace bench {

/// Throws job_failure if the result is wrong.
long long latency_cycles(const latency_instance& kernel);

/// The fastest variant. One that fails is left out with a note.
peer_time dx_latency(const job& work, const std::vector<dx::variant>& variants, std::vector<std::string>& notes);

}  // namespace bench
