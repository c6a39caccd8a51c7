// The elements of an operand, as a crew names them.
#pragma once

#include <smalti/scope/crew.hpp>

namespace smalti::detail {

/// A view that is worked on in place.
template <class Team, class View, bool IsLone = is_lone<Team>>
class crew_matrix {
 public:
  using scalar = typename View::scalar;

  SMALTI_INLINE crew_matrix(Team /*team*/, View view) : view_(view) {}

  SMALTI_INLINE int rows() const { return view_.rows(); }
  SMALTI_INLINE scalar get(spot i, spot j = {}) const { return view_.moved(i.offset, j.offset).load(i.low, j.low); }
  SMALTI_INLINE void set(spot i, spot j, scalar x) { view_.moved(i.offset, j.offset).store(i.low, j.low, x); }

  /// Element (i, j) of a symmetric matrix, from its lower triangle.
  SMALTI_INLINE scalar get_mirrored(spot i, spot j) const { return mirrored(i, j).load(0, 0); }
  SMALTI_INLINE void set_mirrored(spot i, spot j, scalar x) { mirrored(i, j).store(0, 0, x); }

  SMALTI_INLINE void write_back(bool /*wanted*/) const {}

 private:
  SMALTI_INLINE View mirrored(spot i, spot j) const {
    return view_.moved(max(i.index(), j.index()), min(i.index(), j.index()));
  }

  View view_;
};

/// A lone thread's copy of the view, in registers. Each index must be one that grid_crew::name gave, or a constant.
template <class Team, class View>
class crew_matrix<Team, View, true> {
 public:
  using scalar = typename View::scalar;

  SMALTI_INLINE crew_matrix(Team team, View view) : view_(view), copy_(team) { copy_.load(view); }

  SMALTI_INLINE constexpr int rows() const { return View::static_rows; }
  SMALTI_INLINE scalar get(spot i, spot j = {}) const { return copy_.own(place_of(i), place_of(j)); }
  SMALTI_INLINE void set(spot i, spot j, scalar x) { copy_.set_own(place_of(i), place_of(j), x); }

  SMALTI_INLINE scalar get_mirrored(spot i, spot j) const { return i.low < j.low ? get(j, i) : get(i, j); }
  SMALTI_INLINE void set_mirrored(spot i, spot j, scalar x) { i.low < j.low ? set(j, i, x) : set(i, j, x); }

  SMALTI_INLINE void write_back(bool wanted) const { copy_.store(view_, wanted); }

 private:
  /// Code that never runs may name an index past the end.
  SMALTI_INLINE static place place_of(spot i) { return {min(i.low, View::static_rows - 1), i.low}; }

  View view_;
  register_matrix<scalar, View::static_rows, View::static_cols, Team> copy_;
};

template <class Crew, class View>
SMALTI_INLINE auto take_up(Crew crew, View A) {
  return crew_matrix<decltype(crew.team()), View>(crew.team(), A);
}

}  // namespace smalti::detail
