// The calls that were compiled into this program.
#pragma once

#include <vector>

#include "bench/job.hpp"

namespace bench {

/// The instance of the job's static size if there is one, or else the one for run-time sizes. Throws if there is none.
const instance& find_instance(const job& work);

const std::vector<latency_instance>& latency_instances();

}  // namespace bench
