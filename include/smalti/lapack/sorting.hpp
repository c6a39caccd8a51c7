// Puts eigenvalues or singular values, and the columns that go with them, in order.
#pragma once

#include <smalti/scope/axis.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// A value, and the number that settles a tie.
template <class Real>
struct keyed {
  Real value;
  int number;

  SMALTI_INLINE bool precedes(keyed other) const {
    return number < other.number ? !(other.value < value) : value < other.value;
  }
};

/// How many of a grid column's keys precede each of my own. Either no value is NaN, or all are.
template <class Grid, class Real, int Slots>
SMALTI_INLINE slot_values<int, Slots> ranks_of(Grid grid, const slot_values<keyed<Real>, Slots>& keys) {
  slot_values<int, Slots> ranks;
  SMALTI_DETAIL_NO_UNROLL
  for (int seat = 0; seat < Grid::rows; ++seat) {
    repeat<Slots>([&](int t) {
      const keyed<Real> other = grid.from_row(keys.values[t], seat);
      repeat<Slots>([&](int s) { ranks.values[s] += other.precedes(keys.values[s]) ? 1 : 0; });
    });
  }
  return ranks;
}

/// Sorts `values` in memory, ascending if `sign` is 1 and descending if it is -1, and the columns of V with them.
template <class Scope, class Values, class Matrix>
SMALTI_INLINE void sort_columns(Scope scope, int sign, Values values, Matrix V) {
  using key = keyed<typename Values::scalar>;
  const auto earlier = [](key a, key b) { return b.precedes(a) ? b : a; };
  const auto exchange = [](auto A, int i, int j, int other) {
    const auto kept = A.load(i, j);
    A.store(i, j, A.load(i, other));
    A.store(i, other, kept);
  };
  for (int j = 0; j + 1 < values.rows(); ++j) {
    scope.sync();
    key first{sign * values.load(j), j};
    for (int k = j + scope.rank(); k < values.rows(); k += scope.size())
      first = earlier(first, {sign * values.load(k), k});
    const int other = reduce(undelegated(scope), first, earlier).number;
    if (other == j) continue;
    scope.sync();
    if (scope.rank() == 0) exchange(transposed(values), 0, j, other);
    for (int i = scope.rank(); i < V.rows(); i += scope.size()) exchange(V, i, j, other);
  }
}

}  // namespace smalti::detail
