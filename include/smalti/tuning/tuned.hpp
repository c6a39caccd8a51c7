// The scope that is called like a block, and runs the body that was measured to be quickest.
#pragma once

#include <smalti/core/compact_view.hpp>
#include <smalti/scope/placement.hpp>
#include <smalti/tuning/bodies.hpp>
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

/// The extents of a call's views, counted by kind.
struct view_census {
  int size = 0, scalar_bytes = 0;  // Of the first
  int squares = 0;
  bool is_usual = true;
};

template <class Argument>
SMALTI_INLINE constexpr view_census count_view(view_census census) {
  if constexpr (has_view<Argument>) {
    using view = decltype(declared<Argument>().view());
    if (census.size == 0) census = {view::static_rows, sizeof(typename view::scalar)};
    const bool is_square = view::static_cols == census.size;
    census.squares += is_square ? 1 : 0;
    census.is_usual = census.is_usual && !is_compact<view> && !is_complex<typename view::scalar> &&
                      view::static_rows == census.size && (is_square || view::static_cols == 1);
  }
  return census;
}

/// The square operands of a usual problem. Its others are columns.
SMALTI_INLINE constexpr int usual_squares(operation op) {
  if (op == operation::gemm || op == operation::syr2k) return 3;
  if (op == operation::syrk || op == operation::eig3) return 2;
  return takes_vector(op) ? 0 : 1;
}

template <class... Arguments>
SMALTI_INLINE constexpr view_census census_of(operation op) {
  view_census census;
  ((census = count_view<Arguments>(census)), ...);
  const bool has_usual_squares = census.squares == usual_squares(op) || census.size == 1;  // Then a column is square.
  return census.is_usual && has_usual_squares ? census : view_census{};
}

/// The lanes that the table gives a call, or 0 for the whole block.
template <operation Op, class... Arguments>
SMALTI_INLINE constexpr int lanes_for(tuned /*scope*/) {
  constexpr view_census census = census_of<Arguments...>(Op);
  constexpr bool is_unpivoted = (is_same<bare<Arguments>, no_pivoting_t> || ...);
  constexpr operation op = !is_unpivoted           ? Op
                           : Op == operation::ldlt ? operation::ldlt_no_pivoting
                                                   : operation::ldlt_solve_no_pivoting;
  if (is_unpivoted && Op != operation::ldlt && Op != operation::ldlt_solve) return 0;
  return built_lanes<op, census.scalar_bytes, census.size>;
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
