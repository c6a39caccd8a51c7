// The problem that a call poses, from the types of its arguments.
#pragma once

#include <smalti/core/indexed.hpp>
#include <smalti/tuning/problem.hpp>

namespace smalti::detail {

struct call_census {
  problem found;
  bool is_dense = true;    // Whether every operand is a dense view of static size, and not empty
  bool is_general = true;  // Whether none is a triangle
};

/// The first operand gives the problem its rows and columns, and the last its sides.
template <class Argument>
SMALTI_INLINE constexpr call_census count_argument(call_census census) {
  if constexpr (has_items<Argument>) {
    return count_argument<typename Argument::item>(census);
  } else if constexpr (has_view<Argument>) {
    using view = decltype(declared<Argument>().view());
    using T = typename view::scalar;
    problem& p = census.found;
    if (p.scalar_bytes == 0) p = {p.op, view::static_rows, view::static_cols, 0, sizeof(T), is_complex<T>};
    if (!scalar_traits<T>::supported) return census;  // Pivots
    if (completed(p).sides != 0) p.sides = view::static_cols;
    census.is_dense = census.is_dense && is_view<view> && view::static_rows > 0 && view::static_cols > 0;
    census.is_general = census.is_general && (view::form & (form::triangle | form::unit_diagonal)) == 0;
  }
  return census;
}

template <class... Arguments>
SMALTI_INLINE constexpr call_census census_of(operation op) {
  call_census census{{op, 0, 0, 0, 0, false}};
  ((census = count_argument<bare<Arguments>>(census)), ...);
  return census;
}

/// Whether one of the arguments is a Wanted.
template <class Wanted, class... Arguments>
inline constexpr bool is_among = (is_same<bare<Arguments>, Wanted> || ...);

}  // namespace smalti::detail
