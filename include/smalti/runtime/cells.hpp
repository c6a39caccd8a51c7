// Copies a matrix or a triangle of static size, and clears the other triangle. Neither ends in a barrier.
#pragma once

#include <smalti/scope/grid.hpp>

namespace smalti::detail::runtime {

/// Calls visit(i, j) in one member for each element of the view, stored or not.
template <class View, class Team, class Visit>
SMALTI_INLINE void for_each_cell(Team team, Visit visit) {
  constexpr int rows = View::static_rows;
  constexpr int cols = View::static_cols;
  constexpr bool is_by_rows = View::static_col_stride == 1 && View::static_row_stride != 1;
  if (!takes_part(team)) return;
  if constexpr (Team::is_grid && rows * index_t{cols} <= 256 * Team::static_size) {
    // Unrolled, a cell is a constant from the member's first, and those far from the diagonal need no test.
    SMALTI_DETAIL_UNROLL
    for (int across = 0; across < (is_by_rows ? rows : cols); across += Team::cols) {
      SMALTI_DETAIL_UNROLL
      for (int along = 0; along < (is_by_rows ? cols : rows); along += Team::rows) {
        const int i = is_by_rows ? across + team.col() : along + team.row();
        const int j = is_by_rows ? along + team.row() : across + team.col();
        if (i < rows && j < cols) visit(i, j);
      }
    }
  } else {
    for (index_t cell = team.rank(); cell < index_t{rows} * cols; cell += team.size()) {
      visit(static_cast<int>(is_by_rows ? cell / cols : cell % rows),
            static_cast<int>(is_by_rows ? cell % cols : cell / rows));
    }
  }
}

/// Copies what `to` stores.
template <class Team, class From, class To>
SMALTI_INLINE void copy_cells(Team team, From from, To to) {
  for_each_cell<To>(team, [&](int i, int j) SMALTI_INLINE_LAMBDA {
    if (form::stores(To::form, i, j)) to.store(i, j, from.load(i, j));
  });
}

template <class Team, class Triangle>
SMALTI_INLINE void clear_rest(Team team, Triangle A) {
  const auto whole = A.template with_form<form::general>();
  for_each_cell<Triangle>(team, [&](int i, int j) SMALTI_INLINE_LAMBDA {
    if (!form::stores(Triangle::form & form::triangle, i, j)) whole.store(i, j, typename Triangle::scalar(0));
  });
}

}  // namespace smalti::detail::runtime
