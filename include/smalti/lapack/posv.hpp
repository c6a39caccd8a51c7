#pragma once

#include <smalti/lapack/potrs.hpp>

namespace smalti {
namespace detail {

template <class Scope, class Matrix, class Sides, class Adjustments>
SMALTI_INLINE int factor_and_solve_cholesky(Scope scope, Matrix L, Sides B, Adjustments adjust) {
  constexpr workload work{method::cholesky, Matrix::static_rows, Matrix::static_cols, static_sides<Sides>,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix, Sides>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    if constexpr (decltype(team)::is_grid) {
      // The forward substitution rides on the factorisation, whose columns every member has at hand.
      auto factor = hold(team, L);
      auto sides = hold(team, B);
      // A lone member keeps its divisors. For others, that would take registers all through the factorisation.
      using divisor = root_divisor<typename Matrix::scalar>;
      decltype(divisors_of<divisor>(factor, sides)) roots;
      constexpr int weight = decltype(sides)::weight;
      const int info = factor_cholesky<weight>(factor, adjust, [&](auto k, const auto& column, auto divide) {
        if constexpr (is_lone<decltype(team)>) roots.values[k.index] = divide;
        const auto x = mapped(sides.by_columns(sides.row(k, every())), divide);  // It too travels unscaled.
        if constexpr (is_transposed_tile<Matrix> == is_transposed_tile<Sides>) {
          eliminate(sides, after(k), column, x);
        } else {  // The rows of the two lie along different sides of the grid.
          eliminate(sides, after(k), sides.by_rows(factor.column(k, after(k))), x);
        }
      });
      if constexpr (!is_lone<decltype(team)>) roots = divisors_of<divisor>(factor, sides);
      divide_rows(sides, roots);
      constexpr bool is_urgent = !Scope::is_grid;  // A batch gains more from the warps that its registers allow.
      substitute<form::upper, is_urgent>(adjoint_of(factor), sides, roots);
      write_back(factor, L);
      write_back(sides, B, info == 0);
      return info;
    } else {
      const int info = cholesky(team, L, adjust);
      return info != 0 ? info : solve_with_cholesky(no_trailing_sync(team), L, B);
    }
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_POSV(A, B, Options) \
  SMALTI_DETAIL_REQUIRE_OUTPUT(posv, A)           \
  SMALTI_DETAIL_REQUIRE_DIAGONAL(posv, A)         \
  SMALTI_DETAIL_REQUIRE_SYSTEM(posv, A, B)        \
  SMALTI_DETAIL_REQUIRE_ADJUSTMENTS(posv, Options)

/// Solves A X = B for a positive definite A. Takes the options of potrf, and overwrites A as it does, and B with X.
/// Returns as potrf does, or -2 if B does not fit. B is unchanged unless it returns 0.
template <class Scope, class Matrix, class Sides, class... Options, detail::if_scope<Scope> = 0>
SMALTI_INLINE int posv(Scope scope, Matrix&& A, Sides&& B, Options... options) {
  SMALTI_DETAIL_REQUIRE_POSV(A, B, Options)
  SMALTI_DETAIL_DELEGATE(posv, A, B, options...)
  {
    if (const int info = detail::system_misfit(A.view(), 1, B.view(), 2)) return info;
    return detail::factor_and_solve_cholesky(scope, detail::as_lower(A.view()), B.view(),
                                             detail::adjustments<Options...>{options...});
  }
}

}  // namespace smalti
