// Applies the row exchanges of getrf to another matrix.
#pragma once

#include <smalti/lapack/pivots.hpp>

namespace smalti {
namespace detail {

/// Unless `wanted`, A stays as it is.
template <direction Direction, class Scope, class Matrix, class Pivots>
SMALTI_INLINE void apply_exchanges(Scope scope, Matrix A, Pivots pivots, bool wanted) {
  constexpr workload work{method::pivoted_lu, Matrix::static_rows, Matrix::static_cols, 0,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix>(work);
  run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold<relabelled_axis>(team, A);
    if constexpr (is_pivoted<Pivots>) {
      if (wanted) exchange_all<Direction>(held, pivots);
    }
    write_back(held, A, wanted);
  });
}

template <class Pivots, class Matrix>
inline constexpr bool has_rows_for = Matrix::static_rows == dynamic || static_length<Pivots> <= Matrix::static_rows;

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_LASWP(A, pivots)                                                                   \
  SMALTI_DETAIL_REQUIRE_OUTPUT(laswp, A)                                                                         \
  SMALTI_DETAIL_REQUIRE_GENERAL(laswp, A)                                                                        \
  SMALTI_DETAIL_REQUIRE_UPRIGHT(laswp, A)                                                                        \
  SMALTI_DETAIL_REQUIRE_PIVOT_TYPE(laswp, pivots)                                                                \
  SMALTI_DETAIL_REQUIRE(laswp,                                                                                   \
                        (detail::has_rows_for<detail::pivot_view_for<decltype(pivots)>, SMALTI_DETAIL_VIEW(A)>), \
                        "there are more pivots than rows of A. Check its size.")

/// Overwrites A with P A: exchanges row k with row pivots(k), for each k in turn. With the view of the pivots
/// transposed, it undoes that. A bare pointer has a pivot for each row, and a view may have fewer. Returns 0, or -i if
/// the extents of argument i do not fit or a pivot is out of range.
template <class Scope, class Matrix, class Pivots, detail::if_scope<Scope> = 0>
SMALTI_INLINE int laswp(Scope scope, Matrix&& A, Pivots pivots) {
  SMALTI_DETAIL_REQUIRE_LASWP(A, pivots)
  {
    if (A.rows() < 0 || A.cols() < 0) return -1;
    const auto exchanges = detail::upright(detail::pivot_view(pivots, A.rows()));
    if (exchanges.rows() < 0 || exchanges.rows() > A.rows() || exchanges.cols() != 1) return -2;
    constexpr auto order = detail::is_reversed<Pivots> ? detail::direction::backward : detail::direction::forward;
    const bool in_range = detail::are_in_range(exchanges, A.rows());
    detail::apply_exchanges<order>(scope, A.view(), exchanges, in_range);
    return in_range ? 0 : -2;
  }
}

}  // namespace smalti
