// The two uses of the walk over entries: a map writes them, and a fold combines them into one value.
#pragma once

#include <smalti/scope/entries.hpp>

namespace smalti::detail {

/// for_entries, for a visit that writes, and the end of the call. Every operand that it writes is `shape` or an input.
template <class Scope, class Shape, class Visit, class... Inputs>
SMALTI_INLINE int update_entries(Scope scope, Shape shape, Visit visit, Inputs... inputs) {
  if (has_tile<Shape, Inputs...> || takes_part(scope)) for_entries(scope, shape, visit, inputs...);
  finish(scope);
  return 0;
}

/// out = f(inputs...), entry by entry, and the end of the call.
template <class Scope, class Out, class Function, class... Inputs>
SMALTI_INLINE int map_entries(Scope scope, Out out, Function f, Inputs... inputs) {
  const auto visit = [&](own_entry at, auto... values) {
    at.put(out, static_cast<typename Out::scalar>(f(values...)));
  };
  return update_entries(scope, out, visit, inputs...);
}

/// Combines `neutral` with term(entry, x, others...) for all entries, and gives the result to every member.
template <class Scope, class T, class Combine, class Term, class X, class... Others>
SMALTI_INLINE T fold_entries(Scope scope, T neutral, Combine combine, Term term, X x, Others... others) {
  T partial = neutral;
  const auto visit = [&](own_entry at, auto... values) { partial = combine(partial, term(at, values...)); };
  for_entries(scope, x, visit, x, others...);
  if constexpr (has_tile<X, Others...>) {
    if (scope.rank() >= tile_grid<Scope>::static_size) partial = neutral;  // A copy of the grid
  }
  return reduce(undelegated(scope), partial, combine);
}

/// The same for a term that needs only the values.
template <class Scope, class T, class Combine, class Term, class... Inputs>
SMALTI_INLINE T fold_values(Scope scope, T neutral, Combine combine, Term term, Inputs... inputs) {
  const auto of_values = [&](own_entry /*at*/, auto... values) { return term(values...); };
  return fold_entries(scope, neutral, combine, of_values, inputs...);
}

template <class Scope, class Term, class... Inputs>
SMALTI_INLINE auto sum_of(Scope scope, Term term, Inputs... inputs) {
  return fold_values(scope, decltype(term(typename Inputs::scalar{}...)){}, plus{}, term, inputs...);
}

template <class T>
struct value_if_any {
  T value;
  int exists;
};

/// fold_entries for a `combine` that has no neutral element, and so never sees one.
template <class Scope, class T, class Combine, class Term, class X>
SMALTI_INLINE T fold_or(Scope scope, T if_empty, Combine combine, Term term, X x) {
  using partial = value_if_any<T>;
  const auto either = [&](partial a, partial b) {
    return a.exists == 0 ? b : (b.exists == 0 ? a : partial{static_cast<T>(combine(a.value, b.value)), 1});
  };
  const auto wrapped = [&](own_entry at, typename X::scalar a) { return partial{term(at, a), 1}; };
  return fold_entries(scope, partial{if_empty, 0}, either, wrapped, x).value;
}

/// Ends a reduction. Its last barrier lets the caller overwrite the inputs, and a block's fold has already had one.
template <class Scope, class T>
SMALTI_INLINE T finish_with([[maybe_unused]] Scope scope, T result) {
  if constexpr (!has_many_warps<Scope>) finish(scope);
  return result;
}

}  // namespace smalti::detail
