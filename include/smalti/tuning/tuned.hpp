// The scope that is called like a block, and runs the body that was measured to be quickest.
#pragma once

#include <smalti/scope/placement.hpp>
#include <smalti/tuning/bodies.hpp>
#include <smalti/tuning/census.hpp>
#include <smalti/tuning/delegate.hpp>

namespace smalti {

struct no_pivoting_t;

/// The whole block, of any size and shape. A call's bits may change with the target and with the tuning table.
struct tuned : block<> {
  static constexpr bool delegates = true;
};

namespace detail {

/// sm::tuned with its choice made, which is how the tuner measures one.
template <int Lanes>
struct tuned_as : tuned {};

/// Whether the members need an answer from the call. The others return 0 for every operand of static size.
SMALTI_INLINE constexpr bool has_answer(operation op) {
  return !is_within(op, operation::gemv, operation::her2k) && op != operation::trsv && op != operation::softmax;
}

/// The lanes that the table gives a call, or 0 for the whole block.
template <operation Op, class... Arguments>
SMALTI_INLINE constexpr int lanes_for(tuned /*scope*/) {
  constexpr call_census census = census_of<Arguments...>(Op);
  constexpr bool is_unpivoted = is_among<no_pivoting_t, Arguments...>;
  constexpr operation op = !is_unpivoted           ? Op
                           : Op == operation::ldlt ? operation::ldlt_no_pivoting
                                                   : operation::ldlt_solve_no_pivoting;
  if (is_unpivoted && Op != operation::ldlt && Op != operation::ldlt_solve) return 0;
  return census.is_dense && is_usual(census.found) ? built_lanes<op, census.found.scalar_bytes, census.found.rows> : 0;
}

template <operation Op, class... Arguments, int Lanes>
SMALTI_INLINE constexpr int lanes_for(tuned_as<Lanes> /*scope*/) {
  return Lanes;
}

/// A scope that ends its calls with a barrier only if Model does.
template <class Scope, class Model>
using synced_like = conditional<Model::trailing_sync, Scope, unsynced<Scope>>;

template <class Scope, operation Op, class Native, class... Arguments, int = lanes_for<Op>(Scope{})>
SMALTI_INLINE auto delegate(Scope scope, call_of<Op> /*call*/, Native native, Arguments&&... arguments) {
  constexpr int count = lanes_for<Op, Arguments...>(Scope{});
  if constexpr (count == 0) {
    return native(synced_like<block<>, Scope>{}, arguments...);
  } else {
    if (count > 1 && scope.size() < count) return native(synced_like<partial_warp, Scope>{}, arguments...);
    using group = unsynced<conditional<count == 1, thread, lanes<max(count, 2)>>>;
    decltype(native(group{}, arguments...)) answer{};
    if (scope.rank() < count) answer = native(group{}, arguments...);
    if constexpr (has_answer(Op)) {
      return broadcast(block<>{}, answer, 0);  // Its barrier publishes the results too.
    } else {
      finish(scope);
      return answer;
    }
  }
}

}  // namespace detail
}  // namespace smalti
