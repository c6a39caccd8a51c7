// The least-squares solution of least norm, for a matrix of any rank.
//
// A P = Q R reveals the rank. The rows of R past it are dropped, and a QR factorisation of the transpose of the rest
// gives the least solution. They are dropped by making them zero, so that static sizes stay static.
#pragma once

#include <smalti/lapack/gels.hpp>
#include <smalti/lapack/geqp3.hpp>

namespace smalti {

/// The rank counts the diagonal elements of R that exceed `ratio` times the first. A negative ratio asks for the
/// default.
struct rcond {
  double ratio = -1;
};

/// What gelsy returns. After a failure the rank is 0.
struct rank_and_info {
  int rank, info;
};

namespace detail {

template <class Matrix>
SMALTI_INLINE int rank_of(Matrix R, rcond cut) {
  using T = typename Matrix::scalar;
  // What is left of a dependent column is rounding errors: a few eps, and more as the sums grow longer.
  const T usual = static_cast<T>(max(R.rows(), R.cols()) + 8) * scalar_traits<T>::epsilon;
  const T ratio = cut.ratio >= 0 ? static_cast<T>(cut.ratio) : usual;
  int rank = 0;
  while (rank < min(R.rows(), R.cols()) && arch::abs(R.load(rank, rank)) > ratio * arch::abs(R.load(0, 0))) ++rank;
  return rank;
}

/// Overwrites X with the least solution of the first `rank` equations of R X = X, for a trapezoid R that is destroyed.
template <class Team, class Trapezoid, class Taus, class Sides>
SMALTI_INLINE void solve_leading_rows(Team team, Trapezoid R, int rank, Taus tau, Sides X) {
  constexpr int k = Trapezoid::static_rows;
  const auto L = lower(part<k, k>(R, 0, 0, R.rows(), R.rows()));
  zero_where(team, R, [&](int i, int j) { return i > j || i >= rank; });
  qr(team, transposed(R), tau);
  for (int i = rank + team.rank(); i < R.rows() && takes_part(team); i += team.size()) R.store(i, i, 1);
  zero_where(team, X, [&](int i, int /*j*/) { return i >= rank; });
  solve_triangle(team, typename Sides::scalar(1), L, part<k, Sides::static_cols>(X, 0, 0, R.rows(), X.cols()));
  apply_q(team, transposed(R), tau, X);
}

/// Moves row i of X to row columns[i], in place. Following a cycle back finds the column that step i exchanged, and
/// the exchanges are then undone from the last.
template <class Team, class Columns, class Sides>
SMALTI_INLINE void restore_order(Team team, Columns columns, Sides X) {
  for (int j = team.rank(); j < X.cols() && takes_part(team); j += team.size()) {
    SMALTI_DETAIL_NO_UNROLL
    for (int i = X.rows() - 2; i >= 0; --i) {
      int other = columns.load(i) - 1;
      for (int hops = 0; other < i && hops < i; ++hops) other = columns.load(other) - 1;
      const auto in_i = X.load(i, j);
      X.store(i, j, X.load(other, j));
      X.store(other, j, in_i);
    }
  }
}

template <class Scope, class Matrix, class Columns, class Taus, class Sides>
SMALTI_INLINE rank_and_info least_norm(Scope scope, Matrix A, Columns columns, Taus tau, Sides B, rcond cut) {
  using T = typename Matrix::scalar;
  constexpr int k = static_steps<Matrix>;
  constexpr int sides = Sides::static_cols;
  const auto taus = part<k, 1>(tau, 0, 0, tau.rows(), 1);
  const auto R = part<k, Matrix::static_cols>(A, 0, 0, tau.rows(), A.cols());
  const auto given = part<Matrix::static_rows, sides>(B, 0, 0, A.rows(), B.cols());
  const auto X = part<Matrix::static_cols, sides>(B, 0, 0, A.cols(), B.cols());
  const auto team = synced(scope);
  const T a_factor = bring_into_range(team, A);
  const int info = pivoted_qr(team, A, columns, taus);
  const int rank = info == 0 ? rank_of(A, cut) : 0;
  run_if_any(team, info == 0, [&](auto members) SMALTI_INLINE_LAMBDA {
    const T b_factor = bring_into_range(members, given);
    apply_q(members, A, transposed(taus), given);
    if constexpr (may_equal(k, Matrix::static_cols)) {
      run_if_any(members, rank == A.cols(),
                 [&](auto those) SMALTI_INLINE_LAMBDA { solve_triangle(those, T(1), upper(R), X); });
    }
    run_if_any(members, rank < A.cols(),
               [&](auto those) SMALTI_INLINE_LAMBDA { solve_leading_rows(those, R, rank, taus, X); });
    restore_order(members, columns, X);
    multiply_entries(members, X, a_factor / b_factor);
  });
  finish(scope);
  return {rank, info};
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_GELSY(A, columns, tau, B)    \
  SMALTI_DETAIL_REQUIRE_PIVOTED_QR(gelsy, A, columns, tau) \
  SMALTI_DETAIL_REQUIRE_LEAST_SQUARES(gelsy, A, B)

/// For an m x n matrix of any rank, finds the least of the X that minimise |A X - B|. B has max(m, n) rows: its first m
/// are read, and its first n become X. Writes `columns` as geqp3 does, and uses A and tau as workspace. The info is 0;
/// 1 if A is not finite, and then B is unchanged; or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Columns, class Taus, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE rank_and_info gelsy(Scope scope, Matrix&& A, Columns columns, Taus&& tau, Sides&& B, rcond cut = {}) {
  SMALTI_DETAIL_REQUIRE_GELSY(A, columns, tau, B)
  {
    const auto order = detail::pivot_view(columns, A.cols());
    if (const int info = detail::pivoted_qr_misfit(A.view(), order, tau.view())) return {0, info};
    if (B.rows() != detail::max(A.rows(), A.cols()) || B.cols() < 0) return {0, -4};
    return detail::least_norm(scope, A.view(), order, tau.view(), B.view(), cut);
  }
}

}  // namespace smalti
