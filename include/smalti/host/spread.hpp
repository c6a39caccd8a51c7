// Launches a spread_routine.
#pragma once

#include <smalti/host/run_batch.hpp>
#include <smalti/host/spread_routine.hpp>

namespace smalti::detail {

/// Each item of a batch, so many times in a row.
template <class Batch>
struct repeated_batch {
  using item = typename Batch::item;
  static constexpr bool is_interleaved = Batch::is_interleaved;

  Batch batch;
  int times;

  SMALTI_INLINE auto operator[](index_t b) const { return batch[static_cast<int>(b) / times]; }
};

/// Runs a job that has no results with `blocks` blocks for each item.
template <class Executor, class Routine, class... Batches, bool... Written, bool... BothWays>
status run_spread(Executor executor, int blocks, batch_job<Routine, int> work,
                  role<Batches, Written, BothWays>... roles) {
  const index_t count = min(work.count, index_t{INT_MAX} + 1) * blocks;  // The launch refuses so many.
  return run_teams<block<spread_threads>, spread_threads>(
      executor, job(spread_routine<Routine>{work.routine, blocks}, no_results, count),
      role<repeated_batch<Batches>, Written>{{roles.batch, blocks}, roles.is_read}...);
}

}  // namespace smalti::detail
