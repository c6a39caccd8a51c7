// Makes the problems of a job, and judges their results.
#pragma once

#include <stdexcept>
#include <string_view>
#include <vector>

#include "bench/job.hpp"

namespace bench {

/// LAPACK's threshold for a scaled residual.
inline constexpr double residual_limit = 30;

/// To leave out a peer that is only a little less accurate would flatter Smalti.
inline constexpr double peer_residual_limit = 1000;

/// One job went wrong, and the others can still run.
struct job_failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A problem with the job's extents, all zeros.
problem blank_problem(const job& work);

/// Distinct problems, the same on every run. A batch repeats them: item i is pool[i % pool.size()].
std::vector<problem> random_pool(const job& work);

/// The items whose residuals are checked: the first, the last and some between.
std::vector<int> sampled_items(const job& work);

/// An operand as the GPU stores it, and back.
std::vector<std::byte> encode(const job& work, slot which, const dense& values);
dense decode(const job& work, slot which, const std::vector<std::byte>& bytes);

/// The problem, rounded as the GPU stores it.
problem as_stored(const job& work, const problem& exact);

/// Throws job_failure, naming `who`, if the scaled residual is too large or an input changed.
void check_item(const job& work, std::string_view who, int item, const problem& before, const problem& after,
                double limit = residual_limit);

/// Throws job_failure, naming `who`, unless every info is 0.
void check_info(std::string_view who, const std::vector<int>& info);

}  // namespace bench
