// The LU factorisation with partial pivoting, or with none.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/lapack/pivots.hpp>
#include <smalti/scope/ledger.hpp>

namespace smalti {
namespace detail {

/// Factors A, a column at a time. After each, follow(k, the row that it was exchanged with, column of L, pivot) may
/// apply it to right-hand sides of that SideWeight.
template <int SideWeight = 0, class Matrix, class Pivots, class Follower = no_follower>
SMALTI_INLINE int factor_lu(Matrix& A, Pivots pivots, Follower follow = {}) {
  using T = typename Matrix::scalar;
  constexpr int steps = min(Matrix::static_rows, Matrix::static_cols);
  [[maybe_unused]] auto exchanges = ledger_for<steps>(A.team(), pivots);
  first_failure singular;
  factor_sweep<steps, Matrix::weight + SideWeight>(A.team(), min(A.rows(), A.cols()), [&](auto next) {
    step k = next;
    step chosen = k;
    const auto choose = [&]([[maybe_unused]] const auto& candidates) {
      if constexpr (is_pivoted<Pivots>) {
        chosen = A.largest(candidates, from(k));
        exchange_rows(A, k, chosen.index);
        exchanges.enter(k, chosen.index + 1);
        k.holder = chosen.holder;
      }
    };
    // A column that was taken follows the exchange, except in a lone member, whose rows really move.
    if constexpr (is_lone<decltype(A.team())>) choose(A.by_rows(A.column(k, from(k))));
    auto column = A.column(k, from(k));
    const auto candidates = A.by_rows(column);
    if constexpr (!is_lone<decltype(A.team())>) choose(candidates);

    const T pivot = column.at(k);
    const auto down = mapped(candidates, pivot_divisor<T>(pivot));
    const auto across = A.by_columns(A.row(k, after(k)));
    A.subtract_product(after(k), after(k), down, across);
    A.overwrite(cells(after(k), at(k)), [&](place i, place /*j*/, T /*a*/) { return down[i]; });

    singular.note(k, pivot == T(0));
    follow(k, chosen.index, down, pivot);
  });
  if constexpr (is_pivoted<Pivots>) exchanges.store();
  return singular.info();
}

template <class Scope, class Matrix, class Pivots>
SMALTI_INLINE int lu(Scope scope, Matrix A, Pivots pivots) {
  constexpr workload work{method::pivoted_lu, Matrix::static_rows, Matrix::static_cols, 0,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold_for<Pivots>(team, A);
    const int info = factor_lu(held, pivots);
    write_back(held, A);
    return info;
  });
}

}  // namespace detail

/// A matrix that its LU factors overwrite, and their pivots.
#define SMALTI_DETAIL_REQUIRE_LU(routine, A, pivots)  \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, A)            \
  SMALTI_DETAIL_REQUIRE_PIVOTS(routine, A, pivots)    \
  SMALTI_DETAIL_REQUIRE_PIVOT_OUTPUT(routine, pivots) \
  SMALTI_DETAIL_REQUIRE_UPRIGHT(routine, A)

/// Overwrites an m x n matrix A with L and U, where P A = L U and L has a unit diagonal, and writes min(m, n) pivots.
/// Returns 0; k if U(k, k) is the first that is exactly zero; or -i if the extents of argument i do not fit. With
/// sm::no_pivoting P is the identity, and a zero pivot leaves only k - 1 columns factored.
template <class Scope, class Matrix, class Pivots, detail::if_scope<Scope> = 0>
SMALTI_INLINE int getrf(Scope scope, Matrix&& A, Pivots pivots) {
  SMALTI_DETAIL_REQUIRE_LU(getrf, A, pivots)
  SMALTI_DETAIL_DELEGATE(getrf, A, pivots)
  {
    const int steps = detail::min(A.rows(), A.cols());
    const auto exchanges = detail::pivot_view(pivots, steps);
    if (steps < 0) return -1;
    if (exchanges.rows() != detail::pivot_count<Pivots>(steps)) return -2;
    return detail::lu(scope, A.view(), exchanges);
  }
}

}  // namespace smalti
