#pragma once

#include <smalti/lapack/getrf.hpp>
#include <smalti/lapack/getrs.hpp>

namespace smalti {
namespace detail {

/// Solves with the U in A, if `wanted`. It leaves out the last barrier.
template <class Grid, class Matrix, class Sides>
SMALTI_INLINE void solve_upper(Grid grid, Matrix A, Sides B, bool wanted) {
  solve_for(no_trailing_sync(grid), 1, upper(A), B, wanted,
            [&](auto team, auto& held) SMALTI_INLINE_LAMBDA { substitute<form::upper>(consult(team, A), held); });
}

template <class Scope, class Matrix, class Pivots, class Sides>
SMALTI_INLINE int factor_and_solve_lu(Scope scope, Matrix A, Pivots pivots, Sides B) {
  constexpr workload work{method::pivoted_lu, Matrix::static_rows, Matrix::static_cols, static_sides<Sides>,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix, Sides>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    if constexpr (decltype(team)::is_grid) {
      // The forward substitution rides on the factorisation, whose columns every member has at hand.
      auto factors = hold_for<Pivots>(team, A);
      auto sides = hold_for<Pivots>(team, B);
      constexpr bool is_in_order = !is_pivoted<Pivots> || is_lone<decltype(team)>;
      const auto follow = [&](auto k, [[maybe_unused]] int chosen, const auto& column, auto /*pivot*/) {
        if constexpr (is_pivoted<Pivots> && is_in_order) exchange_rows(sides, k, chosen);
        sides.follow_exchanges(factors);
        sides.subtract_product(after(k), every(), column, sides.by_columns(sides.row(k, every())));
      };
      const int info = factor_lu<decltype(sides)::weight>(factors, pivots, follow);
      if constexpr (is_in_order) substitute<form::upper>(factors, sides);
      write_back(factors, A);
      write_back(sides, B, info == 0);
      if constexpr (!is_in_order) {  // The store has put the rows in order, so finished ones drop out of each step.
        team.sync();
        solve_upper(regrouped_for<Matrix, Sides>(team), A, B, info == 0);
      }
      return info;
    } else {
      const int info = lu(team, A, pivots);
      return info != 0 ? info : solve_with_lu<false>(no_trailing_sync(team), A, pivots, B);
    }
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_GESV(A, pivots, B) \
  SMALTI_DETAIL_REQUIRE_LU(gesv, A, pivots)      \
  SMALTI_DETAIL_REQUIRE_SYSTEM(gesv, A, B)       \
  SMALTI_DETAIL_REQUIRE_UPRIGHT(gesv, B)

/// Solves A X = B. Overwrites A and the pivots as getrf does, and B with X. Returns as getrf does. B is unchanged
/// unless it returns 0.
template <class Scope, class Matrix, class Pivots, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gesv(Scope scope, Matrix&& A, Pivots pivots, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_GESV(A, pivots, B)
  SMALTI_DETAIL_DELEGATE(gesv, A, pivots, B)
  {
    if (const int info = detail::system_misfit(A.view(), 1, B.view(), 3)) return info;
    const auto exchanges = detail::pivot_view(pivots, A.rows());
    if (exchanges.rows() != detail::pivot_count<Pivots>(A.rows())) return -2;
    return detail::factor_and_solve_lu(scope, A.view(), exchanges, B.view());
  }
}

}  // namespace smalti
