// The one way from the host to a vector or entrywise routine. A call lists the routine's own arguments, in order:
//
//   run_entries<axpy_call>(executor, no_results, alpha, read_operand("x", x), updated_operand("y", y))
#pragma once

#include <smalti/blas/require.hpp>
#include <smalti/host/large/run_vectors.hpp>
#include <smalti/host/run_advised.hpp>
#include <smalti/host/spread.hpp>

namespace smalti::detail {

template <class Operand>
void check_entry_operand(argument_check& check, const Operand& X, entry_extents needed) {
  if constexpr (!is_value_operand<Operand>) {
    if constexpr (Operand::is_written) {
      check.output(X.name, X.batch);
    } else {
      check.input(X.name, X.batch, X.is_read);
    }
    check.extents(X.name, X.batch, needed.rows, needed.cols);
  }
}

inline constexpr int most_spread_blocks = 16384;

/// Whether no member touches another's entries, so that any number of blocks can share a matrix.
template <operation Op>
inline constexpr bool needs_no_barrier = is_within(Op, operation::axpy, operation::symmetrize);

/// Staging copies whole words, and may leave part of a triangle's matrix behind.
template <class View, std::size_t Bytes = sizeof(typename View::scalar)>
inline constexpr bool suits_staging =
    is_general<View> && alignof(typename View::scalar) == Bytes&& Bytes >= 4 && Bytes <= arch::widest_access;

/// The advisor sees the operands as one vector with the entries of the largest, in the widest of their types.
template <operation Op, class... Views>
struct entries_problem {
  static constexpr bool is_static = (Views::is_static && ...);
  static constexpr index_t entries = std::min<index_t>(std::max({static_elements<Views>...}), INT_MAX);
  static constexpr problem value{
      Op, is_static ? static_cast<int>(entries) : dynamic, 1,
      0,  std::max({sizeof(typename Views::scalar)...}),   (is_complex<typename Views::scalar> || ...)};
};

template <operation Op, bool IsPlain, class Executor, class Job, class... Batches, bool... Written, bool... BothWays>
status launch_entries(Executor executor, Job work, [[maybe_unused]] index_t entries,
                      role<Batches, Written, BothWays>... roles) {
  using problem = entries_problem<Op, typename Batches::item...>;
  if constexpr (!problem::is_static && IsPlain && needs_no_barrier<Op>) {
    const index_t blocks = std::clamp<index_t>(entries / (4 * index_t{spread_threads}), 1, most_spread_blocks);
    return run_spread(executor, static_cast<int>(blocks), work, roles...);
  } else if constexpr (!problem::is_static) {
    if (entries <= 128) return run_teams<lanes<8>, 256>(executor, work, roles...);
    if (entries <= 2048) return run_scopes<warp_plan>(executor, work, roles...);
    return run_scopes<block_plan>(executor, work, roles...);
  } else if constexpr ((Batches::is_interleaved || ...)) {
    return run_teams<grid<1, 1>, 128>(executor, work, roles...);  // Neighbouring threads read neighbouring elements.
  } else {
    return in_regime(executor, work.count, [&](auto count) {
      constexpr batch_plan plan = advised_plan<Executor, problem, decltype(count)::value>;
      constexpr staging staged = (suits_staging<typename Batches::item> && ...) ? plan.staged : staging::none;
      return run_teams<grid<plan.rows, plan.cols>, plan.threads, staged>(executor, work, roles...);
    });
  }
}

template <class Call, class Executor, class Result, class... Operands>
status run_entry_operands(Executor executor, results_at<Result> results, Operands... operands) {
  entry_extents common{};
  bool has_common = false;
  index_t entries = 0;
  const auto offer = [&](const auto& X) {
    const entry_extents own{X.batch.shape().rows(), X.batch.shape().cols()};
    if (!X.is_sized && !std::exchange(has_common, true)) common = own;
    entries = max(entries, index_t{own.rows} * own.cols);
  };
  (offer(operands), ...);
  argument_check check(Call::op, operands.batch...);
  (check_entry_operand(check, operands, operands.is_sized ? operands.needed : common), ...);
  check_results<Operands...>(check, results);
  if (check.ends_call()) return check.verdict();
  constexpr bool is_plain = (Operands::is_plain && ...);
  if constexpr (!is_plain && runtime::takes_call<Executor, Call::op, Call, decltype(Operands::batch)...>()) {
    return runtime::submit<Call::op>(executor, Call{}, no_results, check.count(), operands.batch...);
  } else {
    return deliver(executor, Call::op, results, check.count(), [&](Result* memory) {
      return launch_entries<Call::op, is_plain>(
          executor, job(Call{}, memory, check.count()), entries,
          role<decltype(Operands::batch), Operands::is_written, turns_entries(Call::op)>{operands.batch,
                                                                                         operands.is_read}...);
    });
  }
}

/// Checks the arguments, and runs Call on each item.
template <class Call, class Executor, class Result, class... Arguments>
status run_entries(Executor executor, results_at<Result> results, Arguments... arguments) {
  if constexpr (large::are_long_vectors<Call::op, decltype(as_entry_operand(arguments))...>) {
    return large::run_vectors<Call>(executor, results, as_entry_operand(arguments)...);
  } else {
    return run_entry_operands<Call>(executor, results, as_entry_operand(arguments)...);
  }
}

template <class Call, class Executor, class Result, class... Arguments>
status run_entries(Executor executor, Result* results, Arguments... arguments) {
  return run_entries<Call>(executor, results_at<Result>(results), arguments...);
}

}  // namespace smalti::detail
