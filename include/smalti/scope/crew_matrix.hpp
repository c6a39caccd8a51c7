// The cells of an operand, as a crew names them: in a column, on the diagonal, or in a cross. Cross j of a lower
// triangle is column j of the symmetric matrix, which runs along row j to the diagonal and then down.
#pragma once

#include <smalti/scope/crew.hpp>
#include <smalti/scope/folded_matrix.hpp>

namespace smalti::detail {

/// A view that is worked on in place.
template <class Team, class View>
class in_place_matrix {
 public:
  using scalar = typename View::scalar;

  SMALTI_INLINE in_place_matrix(Team /*team*/, View view) : view_(view) {}

  SMALTI_INLINE int rows() const { return view_.rows(); }

  /// For indices that the crew's shares gave.
  SMALTI_INLINE auto element(spot i, spot j) const { return column(j)[i]; }

  SMALTI_INLINE auto column(spot j) const {
    return line_of_cells([top = view_.moved(0, j.offset), low = j.low](spot i) {
      return cell_at(top.moved(i.offset, 0).address(i.low, low));
    });
  }

  SMALTI_INLINE auto cross(spot j) const {
    return line_of_cells([view = view_, at = j.index()](spot i) {
      return cell_at(view.address(max(i.index(), at), min(i.index(), at)));
    });
  }

  SMALTI_INLINE auto diagonal() const {
    return line_of_cells([view = view_](spot i) { return cell_at(view.address(i.index(), i.index())); });
  }

  SMALTI_INLINE void write_back(bool /*wanted*/) const {}

 private:
  View view_;
};

/// A lone thread's copy of the view, in registers. In a column, the bounds of both indices are at most one apart.
template <class Team, class View>
class lone_matrix {
 public:
  using scalar = typename View::scalar;

  SMALTI_INLINE lone_matrix(Team team, View view) : team_(team), view_(view) {
    for_each_stored([&](int i, int j) { values_[i][j] = view.load(i, j); });
  }

  SMALTI_INLINE constexpr int rows() const { return n; }

  SMALTI_INLINE auto element(spot i, spot j) {
    return cell_among<scalar>([this, i, j](auto visit) { visit(values_[i.low][j.low], true); });
  }

  SMALTI_INLINE auto column(spot j) {
    return line([this, j](spot i, auto visit) SMALTI_INLINE_LAMBDA {
      candidates<2>(i, [&](int r, bool is_row) SMALTI_INLINE_LAMBDA {
        candidates<2>(j, [&](int c, bool is_col) SMALTI_INLINE_LAMBDA {
          if (r >= c) visit(values_[r][c], is_row && is_col);
        });
      });
    });
  }

  /// Its elements take constant indices.
  SMALTI_INLINE auto cross(spot j) {
    return line([this, j](spot i, auto visit) SMALTI_INLINE_LAMBDA {
      candidates<n>(
          j, [&](int c, bool is_it) SMALTI_INLINE_LAMBDA { visit(values_[max(i.low, c)][min(i.low, c)], is_it); });
    });
  }

  SMALTI_INLINE auto diagonal() {
    return line([this](spot i, auto visit) SMALTI_INLINE_LAMBDA {
      candidates<n>(i, [&](int r, bool is_it) SMALTI_INLINE_LAMBDA { visit(values_[r][r], is_it); });
    });
  }

  SMALTI_INLINE void write_back(bool wanted) const {
    team_.sync();  // Copies of the thread may still be reading.
    if (wanted && team_.stores()) for_each_stored([&](int i, int j) { view_.store(i, j, values_[i][j]); });
  }

 private:
  static constexpr int n = View::static_rows;

  template <int Most, class Visit>
  SMALTI_INLINE static void candidates(spot i, Visit visit) {
    repeat<Most>([&](int t) SMALTI_INLINE_LAMBDA {
      if (i.low + t <= min(i.high, n - 1)) visit(i.low + t, i.low == i.high || i.offset == t);
    });
  }

  /// The line whose cell i is among the registers of each(i, visit).
  template <class Each>
  SMALTI_INLINE static auto line(Each each) {
    return line_of_cells(
        [each](spot i) { return cell_among<scalar>([each, i](auto visit) SMALTI_INLINE_LAMBDA { each(i, visit); }); });
  }

  template <class Visit>
  SMALTI_INLINE static void for_each_stored(Visit visit) {
    repeat<n * n>([&](int e) {
      if (e % n >= e / n) visit(e % n, e / n);
    });
  }

  Team team_;
  View view_;
  scalar values_[n][n] = {};
};

/// Whether the team's relays have room for the triangle of View.
template <class Team, class View>
SMALTI_INLINE constexpr bool can_fold() {
  if constexpr (Team::is_grid) {
    const int room = Team::relay_bytes * Team::cols / sizeof(typename View::scalar);
    return room >= fold_of(View::static_rows, Team::rows, Team::cols).elements();
  } else {
    return false;
  }
}

/// A lower triangle, held where its crew reaches it fastest. Changes are in its view after write_back.
template <class Crew, class View>
SMALTI_INLINE auto take_up(Crew crew, View A) {
  using team = decltype(crew.team());
  if constexpr (is_lone<team>) {
    return lone_matrix<team, View>(crew.team(), A);
  } else if constexpr (can_fold<team, View>()) {
    return folded_matrix<team, View>(crew.team(), A);
  } else {
    return in_place_matrix<team, View>(crew.team(), A);
  }
}

}  // namespace smalti::detail
