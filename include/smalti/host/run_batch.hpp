// Builds the batch_kernel that a plan describes, and launches it.
#pragma once

#include <climits>
#include <utility>

#include <smalti/host/batch_kernel.hpp>
#include <smalti/host/launch.hpp>
#include <smalti/tuning/advisor.hpp>

/// Defines routine_call, a functor that passes its arguments to the routine's in-kernel form.
#define SMALTI_DETAIL_DEFINE_CALL(routine)                        \
  struct routine##_call {                                         \
    static constexpr operation op = operation::routine;           \
    template <class... Arguments>                                 \
    SMALTI_INLINE auto operator()(Arguments... arguments) const { \
      return smalti::routine(arguments...);                       \
    }                                                             \
  }

namespace smalti::detail {

template <class Batch, bool Written, bool BothWays = false>
struct role {
  Batch batch;
  bool is_read;
};

template <class Batch>
role<Batch, false> reads(Batch batch, bool is_read = true) {
  return {batch, is_read};
}

/// For a triangle that serves as its own transpose too.
template <class Batch>
role<Batch, false, true> reads_both_ways(Batch batch) {
  return {batch, true};
}

template <class Batch>
role<Batch, true> updates(Batch batch, bool is_read = true) {
  return {batch, is_read};
}

template <class Batch>
role<Batch, true> writes(Batch batch) {
  return {batch, false};
}

/// Launches `blocks` blocks of a kernel that states its own needs.
template <class Executor, class Kernel>
status launch_blocks(Executor executor, long double blocks, const Kernel& kernel,
                     std::size_t shared_bytes = Kernel::shared_bytes) {
  if (blocks > INT_MAX) return too_many_blocks();
  return launch(executor, launch_config{static_cast<int>(blocks), Kernel::max_threads, shared_bytes}, kernel);
}

template <class Team, int Threads, staging Staged, int Position, class Batch, bool Written, bool BothWays>
auto make_argument(role<Batch, Written, BothWays> given) {
  using argument = batch_argument<Position, Batch, Written>;
  using view = typename Batch::item;
  // Neighbouring teams already read neighbouring elements of an interleaved batch.
  constexpr bool may_stage = view::static_rows > 0 && view::static_cols > 0 && !Batch::is_interleaved;
  if constexpr (may_stage && is_staged(Staged, Written)) {
    using area = staging_area<view, Threads / Team::static_size, Threads, Team::rows, Team::cols, BothWays>;
    return staged_argument<argument, area>{{given.batch, given.is_read}};
  } else {
    return direct_argument<argument>{{given.batch, given.is_read}};
  }
}

/// What a batched call runs: a routine, and where the results of its `count` items go.
template <class Routine, class Result>
struct batch_job {
  Routine routine;
  Result* results;
  index_t count;
};

template <class Routine, class Result>
batch_job<Routine, Result> job(Routine routine, Result* results, index_t count) {
  return {routine, results, count};
}

inline constexpr int* no_results = nullptr;

template <class Team, int Threads, staging Staged, int MinBlocks, class Routine, class Result, int... Positions,
          class... Roles>
auto make_kernel(batch_job<Routine, Result> work, std::integer_sequence<int, Positions...> /*positions*/,
                 Roles... roles) {
  using kernel = batch_kernel<Team, Threads, MinBlocks, Routine, Result,
                              decltype(make_argument<Team, Threads, Staged, Positions>(roles))...>;
  return kernel{make_argument<Team, Threads, Staged, Positions>(roles)..., work.routine, work.results, work.count};
}

/// Runs the job with a Team for each item. Staging that would pass what every GPU grants a block is given up.
template <class Team, int Threads, staging Staged = staging::none, int MinBlocks = 0, class Executor, class Job,
          class... Roles>
status run_teams(Executor executor, Job work, Roles... roles) {
  constexpr std::make_integer_sequence<int, sizeof...(Roles)> positions;
  using kernel = decltype(make_kernel<Team, Threads, Staged, MinBlocks>(work, positions, roles...));
  if constexpr (Staged != staging::none && kernel::shared_bytes > default_shared_bytes) {
    return run_teams<Team, Threads>(executor, work, roles...);
  } else {
    const index_t blocks = (work.count - 1) / kernel::items + 1;
    return launch_blocks(executor, blocks, make_kernel<Team, Threads, Staged, MinBlocks>(work, positions, roles...));
  }
}

template <class View>
inline constexpr index_t static_elements = View::is_static ? index_t{View::static_rows} * View::static_cols : dynamic;

template <const general_plan& Plan, class Executor, class Job, class... Roles>
status run_scopes(Executor executor, Job work, Roles... roles) {
  using scope = conditional<(Plan.lanes > arch::warp_size), block<Plan.lanes>, lanes<min(Plan.lanes, 32)>>;
  return run_teams<scope, Plan.threads>(executor, work, roles...);
}

/// Runs the job with the public scope that suits the size of its first argument.
template <class Executor, class Job, class First, class... Roles>
status run_general(Executor executor, Job work, First first, Roles... roles) {
  constexpr index_t known = static_elements<typename decltype(First::batch)::item>;
  if constexpr (known == dynamic) {
    const index_t elements = index_t{first.batch.shape().rows()} * first.batch.shape().cols();
    if (elements <= most_for_narrow_plan) return run_scopes<narrow_plan>(executor, work, first, roles...);
    if (elements <= most_for_warp_plan) return run_scopes<warp_plan>(executor, work, first, roles...);
    return run_scopes<block_plan>(executor, work, first, roles...);
  } else {
    return run_scopes<plan_general(known)>(executor, work, first, roles...);
  }
}

}  // namespace smalti::detail
