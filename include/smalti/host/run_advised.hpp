// Runs a batched call as the advisor says.
#pragma once

#include <smalti/host/erased_call.hpp>
#include <smalti/host/run_batch.hpp>

namespace smalti::detail {

/// A problem as a type. First is the view of the first operand.
template <operation Op, class First, int Sides = 0, class T = typename First::scalar>
struct static_problem {
  static constexpr problem value{Op, First::static_rows, First::static_cols, Sides, sizeof(T), is_complex<T>};
};

template <class Executor, class Problem, index_t Count, class = void>
inline constexpr batch_plan advised_plan = plan_for(built_table, Problem::value, Count);

/// The tuner's executors pin the plan that they measure.
template <class Executor, class Problem, index_t Count>
inline constexpr batch_plan advised_plan<Executor, Problem, Count, std::void_t<decltype(Executor::pinned_plan)>> =
    Executor::pinned_plan.rows != 0 ? Executor::pinned_plan : built_in_plan(Problem::value, Count);

/// Calls run(constant<count>{}) with a count that has the batch's plan. Equal plans share one kernel.
template <class Executor, class Run>
status in_regime(Executor executor, index_t count, Run run) {
  return planned_count(executor.regime, count) <= few_problems ? run(constant<few_problems>{})
                                                               : run(constant<many_problems>{});
}

/// A general kernel does the work if the plan has no grid, or if the GPU has too little shared memory for its relays.
template <class Problem, index_t Count, class Executor, class Job, class... Roles>
status run_planned(Executor executor, Job work, Roles... roles) {
  constexpr batch_plan plan = advised_plan<Executor, Problem, Count>;
  static_assert(!relays_clash(Problem::value.op, plan),
                "smalti: the tuning table has a plan for ldlt or ldlt_solve that both stages and folds the matrix. "
                "Measure that row again with `smalti tune`.");
  if constexpr (plan.rows != 0) {
    using team = grid<plan.rows, plan.cols, relay_bytes_of(Problem::value, plan)>;
    status launched = run_teams<team, plan.threads, plan.staged, plan.min_blocks>(executor, work, roles...);
    if constexpr (relay_bytes<team>(plan.threads) > default_shared_bytes) {
      if (launched.code() == status_code::not_supported) return run_general(executor, work, roles...);
    }
    return launched;
  } else {
    return run_general(executor, work, roles...);
  }
}

template <class Executor, operation Op, class Job, class... Roles>
inline constexpr bool goes_to_library =
    runtime::takes_call<Executor, Op, decltype(Job::routine), decltype(Roles::batch)...>();

template <class Problem, class Executor, class Job, class... Roles>
status run_problems(Executor executor, Job work, Roles... roles) {
  if constexpr (goes_to_library<Executor, Problem::value.op, Job, Roles...>) {
    return runtime::submit<Problem::value.op>(executor, work.routine, work.results, work.count, roles.batch...);
  } else {
    return in_regime(executor, work.count, [&](auto count) {
      return run_planned<Problem, decltype(count)::value>(executor, work, roles...);
    });
  }
}

/// Runs a job whose first argument is its matrix, and which has so many right-hand sides.
template <operation Op, int Sides = 0, class Executor, class Job, class First, class... Roles>
status run_advised(Executor executor, Job work, First matrix, Roles... roles) {
  using view = typename decltype(First::batch)::item;
  return run_problems<static_problem<Op, view, Sides>>(executor, work, matrix, roles...);
}

}  // namespace smalti::detail
