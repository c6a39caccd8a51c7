// Pivots, as in LAPACK: at step k, counted from 1, row k was exchanged with row pivots(k).
#pragma once

#include <smalti/blas/require.hpp>

namespace smalti {

struct no_pivoting_t {};

/// Pass it in place of the pivots, and no rows are exchanged. That is stable only for some kinds of matrix.
inline constexpr no_pivoting_t no_pivoting{};

}  // namespace smalti

namespace smalti::detail {

/// False for the type of sm::no_pivoting.
template <class Pivots>
inline constexpr bool is_pivoted = !is_same<bare<Pivots>, no_pivoting_t>;

/// The view of a `pivots` argument. A bare pointer has as many as are needed.
template <class Int>
SMALTI_INLINE auto pivot_view(Int* pivots, int needed) {
  return vector(pivots, needed);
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

template <class Vector>
inline constexpr int static_length = Vector::is_static ? Vector::static_rows* Vector::static_cols : dynamic;

/// The steps of an LU factorisation, if they are known at compile time.
template <class Matrix>
inline constexpr int static_steps = Matrix::is_static ? min(Matrix::static_rows, Matrix::static_cols) : dynamic;

template <class Pivots>
SMALTI_INLINE bool are_in_range(Pivots pivots) {
  bool valid = true;
  for (int k = 0; k < pivots.rows(); ++k) {
    const int pivot = pivots.load(k);
    valid &= pivot >= 1 && pivot <= pivots.rows();
  }
  return valid;
}

/// Makes the exchanges that `pivots` records, or undoes them if Direction is backward. Bad ones are clamped.
template <direction Direction, class Matrix, class Pivots>
SMALTI_INLINE void exchange_all(Matrix& B, Pivots pivots) {
  const auto exchange = [&](auto& rows) {
    sweep<Direction, dynamic, 0>(thread{}, B.rows(), [&](auto k) {
      rows.exchange_rows(k.index, min(max(pivots.load(k.index), 1), B.rows()) - 1);
    });
  };
  using team = decltype(B.team());
  if constexpr (team::is_grid) {
    register_matrix<typename Matrix::scalar, Matrix::static_rows, Matrix::static_cols, team, relabelled_axis>
        relabelled(B.team(), B);
    exchange(relabelled);
    B = in_order(relabelled);
  } else {
    exchange(B);
  }
}

}  // namespace smalti::detail

#define SMALTI_DETAIL_REQUIRE_PIVOTS(routine, A, pivots)                                                            \
  SMALTI_DETAIL_REQUIRE(routine, (detail::is_same<typename detail::pivot_view_for<decltype(pivots)>::scalar, int>), \
                        "pivots must be an int* or a vector view of int. Check the order of the arguments.")        \
  SMALTI_DETAIL_REQUIRE(routine,                                                                                    \
                        detail::may_equal(detail::static_length<detail::pivot_view_for<decltype(pivots)>>,          \
                                          detail::static_steps<SMALTI_DETAIL_VIEW(A)>),                             \
                        "pivots must have min(rows, cols) of A elements. Check its size.")                          \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)

#define SMALTI_DETAIL_REQUIRE_PIVOT_OUTPUT(routine, pivots)                                  \
  SMALTI_DETAIL_REQUIRE(routine, detail::pivot_view_for<decltype(pivots)>::is_writable,      \
                        "pivots is overwritten, so it cannot be const. Pass an int*.")       \
  SMALTI_DETAIL_REQUIRE(routine, detail::pivot_view_for<decltype(pivots)>::static_cols == 1, \
                        "pivots must be a vector. Use sm::vector.")

/// Rows are exchanged only along a grid's own rows.
#define SMALTI_DETAIL_REQUIRE_UPRIGHT(routine, X)                                                                    \
  SMALTI_DETAIL_REQUIRE(routine,                                                                                     \
                        (!SMALTI_DETAIL_VIEW(X)::is_tile || (SMALTI_DETAIL_VIEW(X)::form == detail::form::general && \
                                                             !detail::is_transposed_tile<SMALTI_DETAIL_VIEW(X)>)),   \
                        #X " is a transposed or conjugated tile. Load the tile from such a view instead.")
