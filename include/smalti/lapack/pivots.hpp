// Pivots, as in LAPACK: at step k, counted from 1, row k was exchanged with row pivots(k).
#pragma once

#include <smalti/blas/require.hpp>
#include <smalti/scope/exchange.hpp>

namespace smalti {

struct no_pivoting_t {};

/// Pass it in place of the pivots, and no rows are exchanged. That is stable only for some kinds of matrix.
inline constexpr no_pivoting_t no_pivoting{};

/// Stands for transposed pivots, which ask getrs for the transposed system.
SMALTI_INLINE auto transposed(no_pivoting_t /*none*/) {
  return transposed(vector<0>(static_cast<no_pivoting_t*>(nullptr)));
}

}  // namespace smalti

namespace smalti::detail {

/// The view of a `pivots` argument. A bare pointer has as many as are needed.
template <class Int>
SMALTI_INLINE auto pivot_view(Int* pivots, int needed) {
  return vector(pivots, needed);
}

/// An empty view, which passes through batches and checks as any other does.
SMALTI_INLINE auto pivot_view(no_pivoting_t /*none*/, int /*needed*/) {
  return vector<0>(static_cast<no_pivoting_t*>(nullptr));
}

template <class View, enable_if<is_view<View>> = 0>
SMALTI_INLINE View pivot_view(View pivots, int /*needed*/) {
  return pivots;
}

template <class Pivots, class = void>
struct pivot_view_type : identity<not_an_operand> {};
template <class Pivots>
struct pivot_view_type<Pivots, decltype(void(pivot_view(declared<Pivots>(), 0)))>
    : identity<decltype(pivot_view(declared<Pivots>(), 0))> {};
template <class Pivots>
using pivot_view_for = typename pivot_view_type<Pivots>::type;

/// False for sm::no_pivoting.
template <class Pivots>
inline constexpr bool is_pivoted = !is_same<typename pivot_view_for<Pivots>::scalar, no_pivoting_t>;

/// The pivots that so many steps take.
template <class Pivots>
SMALTI_INLINE constexpr int pivot_count(int steps) {
  return is_pivoted<Pivots> ? steps : 0;
}

template <class Vector>
inline constexpr int static_length = Vector::is_static ? Vector::static_rows* Vector::static_cols : dynamic;

/// The steps of an LU factorisation, if they are known at compile time.
template <class Matrix>
inline constexpr int static_steps = Matrix::is_static ? min(Matrix::static_rows, Matrix::static_cols) : dynamic;

/// Whether the pivots were passed transposed, which stands for the inverse of their permutation.
template <class Pivots>
inline constexpr bool is_reversed = pivot_view_for<Pivots>::static_cols != 1;

/// The pivots as a column, whichever way they were passed.
template <class Pivots>
SMALTI_INLINE auto upright(Pivots pivots) {
  if constexpr (Pivots::static_cols != 1) {
    return transposed(pivots);
  } else {
    return pivots;
  }
}

/// Whether each pivot names one of so many rows.
template <class Pivots>
SMALTI_INLINE bool are_in_range([[maybe_unused]] Pivots pivots, [[maybe_unused]] int rows) {
  bool valid = true;
  if constexpr (is_pivoted<Pivots>) {
    for (int k = 0; k < pivots.rows(); ++k) {
      const int pivot = pivots.load(k);
      valid &= pivot >= 1 && pivot <= rows;
    }
  }
  return valid;
}

/// The operand, held so that its rows can be exchanged if there are Pivots.
template <class Pivots, class Team, class Operand>
SMALTI_INLINE auto hold_for(Team team, Operand A) {
  if constexpr (is_pivoted<Pivots>) {
    return hold_for_exchanges(team, A);
  } else {
    return hold(team, A);
  }
}

/// Makes the exchanges that `pivots` records, or undoes them if Direction is backward. Bad ones are clamped.
template <direction Direction, class Matrix, class Pivots>
SMALTI_INLINE void exchange_all(Matrix& B, Pivots pivots) {
  sweep<Direction, dynamic, 0>(thread{}, pivots.rows(), [&](auto k) {
    B.exchange_rows(k.index, min(max(pivots.load(k.index), 1), B.rows()) - 1);
  });
}

/// The same for a matrix whose rows must stay in their natural order, and so really move.
template <direction Direction, class Matrix, class Pivots>
SMALTI_INLINE void permute([[maybe_unused]] Matrix& B, [[maybe_unused]] Pivots pivots) {
  using team = decltype(B.team());
  if constexpr (is_pivoted<Pivots> && team::is_grid) {
    register_matrix<typename Matrix::scalar, Matrix::static_rows, Matrix::static_cols, team, relabelled_axis>
        relabelled(B.team(), B);
    exchange_all<Direction>(relabelled, pivots);
    B = in_order(relabelled);
  } else if constexpr (is_pivoted<Pivots>) {
    exchange_all<Direction>(B, pivots);
  }
}

/// permute<forward> for what `hold` just made of B, unscaled. Members that share a view fetch the rows that end up
/// theirs.
template <class Matrix, class Operand, class Pivots>
SMALTI_INLINE void permute_fresh(Matrix& held, [[maybe_unused]] Operand B, Pivots pivots) {
  using team = decltype(held.team());
  if constexpr (is_pivoted<Pivots> && team::is_grid && team::static_size > 1 && !Operand::is_tile) {
    auto sources = hold<relabelled_axis>(held.team(), B, false);
    exchange_all<direction::backward>(sources, pivots);
    sources.load(B);
    held = Matrix(held.team(), sources);
  } else {
    permute<direction::forward>(held, pivots);
  }
}

template <class Pivots>
inline constexpr bool are_pivots = is_same<typename pivot_view_for<Pivots>::scalar, int> || !is_pivoted<Pivots>;

template <class Operand, class View = view_for<Operand>>
inline constexpr bool is_turned_tile = View::is_tile && (View::form != form::general || is_transposed_tile<View>);

}  // namespace smalti::detail

#define SMALTI_DETAIL_REQUIRE_PIVOT_TYPE(routine, pivots)                                                             \
  SMALTI_DETAIL_REQUIRE(routine, detail::are_pivots<decltype(pivots)>,                                                \
                        "pivots must be an int* or a vector view of int, or sm::no_pivoting. Check the order of the " \
                        "arguments.")

#define SMALTI_DETAIL_REQUIRE_PIVOTS(routine, A, pivots)                                                     \
  SMALTI_DETAIL_REQUIRE_PIVOT_TYPE(routine, pivots)                                                          \
  SMALTI_DETAIL_REQUIRE(                                                                                     \
      routine,                                                                                               \
      detail::may_equal(detail::static_length<detail::pivot_view_for<decltype(pivots)>>,                     \
                        detail::pivot_count<decltype(pivots)>(detail::static_steps<SMALTI_DETAIL_VIEW(A)>)), \
      "pivots must have min(rows, cols) of A elements. Check its size.")                                     \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)

#define SMALTI_DETAIL_REQUIRE_PIVOT_OUTPUT(routine, pivots)                                  \
  SMALTI_DETAIL_REQUIRE(routine, detail::pivot_view_for<decltype(pivots)>::is_writable,      \
                        "pivots is overwritten, so it cannot be const. Pass an int*.")       \
  SMALTI_DETAIL_REQUIRE(routine, detail::pivot_view_for<decltype(pivots)>::static_cols == 1, \
                        "pivots must be a vector. Use sm::vector.")

/// Rows are exchanged only along a grid's own rows.
#define SMALTI_DETAIL_REQUIRE_UPRIGHT(routine, X)                       \
  SMALTI_DETAIL_REFUSE(routine, X, detail::is_turned_tile<decltype(X)>, \
                       #X " is a transposed or conjugated tile. Load the tile from such a view instead.")
