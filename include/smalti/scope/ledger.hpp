// A vector that gets one element at each step of a sweep, such as the pivots.
//
// A store by one member takes a branch, and in global memory a new address, at every step. So the members of a grid
// take turns to keep the elements, and store them together at the end.
#pragma once

#include <smalti/scope/axis.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// On a grid, Count is the number of steps.
template <int Count, class Team, class Vector, bool = Team::is_grid>
class ledger {
  using T = typename Vector::scalar;
  using axis = cyclic_axis<Count, Team::static_size>;

 public:
  SMALTI_INLINE ledger(Team team, Vector to) : team_(team), to_(to) {}

  /// All members pass the same value.
  SMALTI_INLINE void enter(step k, T value) {
    repeat<axis::slots>([&](int s) {
      if (axis::meets(at(k), s)) kept_.values[s] = axis{team_.rank()}.has(at(k), s) ? value : kept_.values[s];
    });
  }

  SMALTI_INLINE void store() const {
    const axis mine{team_.rank()};
    repeat<axis::slots>([&](int s) {
      if (team_.stores() && mine.is_real(s)) to_.moved(mine.base(s), 0).store(axis::first(s), 0, kept_.values[s]);
    });
  }

 private:
  Team team_;
  Vector to_;
  slot_values<T, axis::slots> kept_;
};

template <int Count, class Team, class Vector>
class ledger<Count, Team, Vector, false> {
 public:
  SMALTI_INLINE ledger(Team team, Vector to) : team_(team), to_(to) {}

  SMALTI_INLINE void enter(step k, typename Vector::scalar value) {
    if (is_leader(team_)) to_.store(k.index, 0, value);
  }

  SMALTI_INLINE void store() const {}

 private:
  Team team_;
  Vector to_;
};

template <int Count, class Team, class Vector>
SMALTI_INLINE ledger<Count, Team, Vector> ledger_for(Team team, Vector to) {
  return {team, to};
}

}  // namespace smalti::detail
