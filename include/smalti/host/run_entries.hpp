// The one way from the host to a vector or entrywise routine. A call lists the routine's own arguments, in order:
//
//   run_entries<axpy_call>(executor, no_results, alpha, read_operand("x", x), updated_operand("y", y))
#pragma once

#include <optional>

#include <smalti/blas/require.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/run_advised.hpp>

namespace smalti::detail {

struct entry_extents {
  int rows, cols;
};

template <class Batch, bool Written>
struct entry_operand {
  const char* name;
  Batch batch;
  bool is_read;
  std::optional<entry_extents> needed = {};  // The operands that name none must all have the same extents.

  entry_operand sized(int rows, int cols) const { return {name, batch, is_read, entry_extents{rows, cols}}; }
};

template <class Operand>
auto read_operand(const char* name, Operand X, bool is_read = true) {
  return entry_operand<decltype(as_batch(X)), false>{name, as_batch(X), is_read};
}

template <class Operand>
auto updated_operand(const char* name, Operand X, bool is_read = true) {
  return entry_operand<decltype(as_batch(X)), true>{name, as_batch(X), is_read};
}

template <class Operand>
auto square_operand(Operand A) {
  const int n = as_batch(A).shape().rows();
  return updated_operand("A", A).sized(n, n);
}

/// A scalar or a functor, as a batch whose items are all that value. It has no elements to stage.
template <class Value>
struct same_for_all {
  using item = matrix_view<const int, 0, 0, 1, 0>;
  static constexpr bool is_interleaved = false;
  static constexpr index_t count = any_count;

  Value value;

  item shape() const { return {nullptr, 0, 0, 1, 0}; }
  SMALTI_INLINE Value operator[](index_t /*item*/) const { return value; }
};

template <class Value>
entry_operand<same_for_all<Value>, false> as_entry_operand(Value value) {
  return {"", {value}, false, entry_extents{0, 0}};
}

template <class Batch, bool Written>
entry_operand<Batch, Written> as_entry_operand(entry_operand<Batch, Written> operand) {
  return operand;
}

template <class Batch, bool Written>
void check_entry_operand(argument_check& check, const entry_operand<Batch, Written>& X, entry_extents needed) {
  if constexpr (Written) {
    check.output(X.name, X.batch);
  } else {
    check.input(X.name, X.batch, X.is_read);
  }
  check.extents(X.name, X.batch, needed.rows, needed.cols);
}

template <class Value>
void check_entry_operand(argument_check& /*check*/, const entry_operand<same_for_all<Value>, false>& /*value*/,
                         entry_extents /*needed*/) {}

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

template <operation Op, class Executor, class Job, class... Batches, bool... Written>
status launch_entries(Executor executor, Job work, [[maybe_unused]] index_t entries, role<Batches, Written>... roles) {
  using problem = entries_problem<Op, typename Batches::item...>;
  if constexpr (!problem::is_static) {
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

template <class Call, class Executor, class Result, class... Batches, bool... Written>
status run_entry_operands(Executor executor, Result* results, entry_operand<Batches, Written>... operands) {
  std::optional<entry_extents> common;
  index_t entries = 0;
  const auto offer = [&](const auto& X) {
    const entry_extents own{X.batch.shape().rows(), X.batch.shape().cols()};
    if (!common && !X.needed) common = own;
    entries = max(entries, index_t{own.rows} * own.cols);
  };
  (offer(operands), ...);
  argument_check check(Call::op, operands.batch...);
  (check_entry_operand(check, operands, operands.needed ? *operands.needed : *common), ...);
  if (!(Written || ...)) check.results("results", results);
  if (check.ends_call()) return check.verdict();
  return launch_entries<Call::op>(executor, job(Call{}, results, check.count()), entries,
                                  role<Batches, Written>{operands.batch, operands.is_read}...);
}

/// Checks the arguments, and runs Call on each item. A call that writes no operand must have `results`.
template <class Call, class Executor, class Result, class... Arguments>
status run_entries(Executor executor, Result* results, Arguments... arguments) {
  return run_entry_operands<Call>(executor, results, as_entry_operand(arguments)...);
}

}  // namespace smalti::detail
