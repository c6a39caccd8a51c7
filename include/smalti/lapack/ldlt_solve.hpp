// Solves from the factors of ldlt.
#pragma once

#include <smalti/blas/trsm.hpp>
#include <smalti/lapack/ldlt.hpp>

namespace smalti {
namespace detail {

/// b = inverse(A) b for a vector b, if `wanted`. Both sweeps read L by columns.
template <class Crew, class Matrix, class Pivots, class Vector>
SMALTI_INLINE void solve_column(Crew crew, Matrix& A, Pivots pivots, Vector b, bool wanted) {
  using T = typename Matrix::scalar;
  auto held = take_up(crew, b);
  const auto x = held.column(spot_of(0));
  const bool writes = wanted && crew.writes();
  const bool leads = writes && crew.team().rank() == 0;
  const auto exchange = [&](spot k, int pivot) SMALTI_INLINE_LAMBDA {  // That of the block that starts at k
    swap_cells(x[k.next_if(pivot < 0)], x[spot_between((pivot < 0 ? -pivot : pivot) - 1, k.low, A.rows() - 1)]);
  };

  bool opens_pair = false;
  crew.template sweep<direction::forward>([&](auto now) SMALTI_INLINE_LAMBDA {
    const spot k = spot_of(now);
    const int pivot = pivots.load(k.index());
    const bool closes_pair = opens_pair;
    opens_pair = pivot < 0 && !closes_pair;
    const spot below = k.next_if(opens_pair).next();
    const auto l = crew.written().gather(
        below, [column = A.column(k)](spot i) { return column[i].get(); }, writes);
    if (leads && !closes_pair) exchange(k, pivot);
    crew.sync();
    if (writes) {
      const T known = x[k].get();
      crew.written().each(below, [&](spot i) { x[i].set(x[i].get() - l(i) * known); });
    }
    crew.sync();
  });

  if (writes) {
    for_each_block(crew.written(), A.rows(), pivots, [&](spot k, bool is_pair) SMALTI_INLINE_LAMBDA {
      const spot last = k.next_if(is_pair);
      const couple<T> solved = block_at(A, k, is_pair).solve({x[k].get(), x[last].get()});
      x[last].set(solved.second);
      x[k].set(solved.first);
    });
  }

  bool closes_pair = false;
  crew.template sweep<direction::backward>([&](auto now) SMALTI_INLINE_LAMBDA {
    const spot k = spot_of(now);
    const int pivot = pivots.load(k.index());
    opens_pair = closes_pair;
    closes_pair = pivot < 0 && !opens_pair;
    crew.sync();
    T sum = 0;
    const auto l = A.column(k);
    if (writes) crew.scanned().each(k.next_if(opens_pair).next(), [&](spot i) { sum += l[i].get() * x[i].get(); });
    sum = crew.reduce(sum, plus{});
    crew.sync();
    if (leads) x[k].set(x[k].get() - sum);
    if (leads && !closes_pair) exchange(k, pivot);
  });
  held.write_back(wanted);
}

template <class Scope, class Matrix, class Pivots, class Sides>
SMALTI_INLINE int solve_with_blocks(Scope scope, Matrix L, Pivots pivots, Sides B) {
  return run_crew(scope, L, [&](auto crew) SMALTI_INLINE_LAMBDA {
    const auto team = crew.team();
    auto factors = take_up(crew, L);
    const int info = check_blocks(crew, factors, pivots, [](const auto& block) { return block.is_sound(); });
    int done = 0;
    if constexpr (Sides::static_cols != 1 && decltype(team)::static_size != 1) {
      // Members that take whole columns need no barrier, which is worth leaving some of them idle.
      constexpr int members_worth_a_column = 8;
      done = B.cols() >= max(team.size() / members_worth_a_column, 2) ? B.cols() : 0;
      const scope_crew<thread> alone({}, L.rows());
      auto in_place = take_up(alone, L);
      for (int j = team.rank(); j < done && info == 0 && crew.writes(); j += team.size()) {
        solve_column(alone, in_place, pivots, column(B, j), true);
      }
    }
    SMALTI_DETAIL_NO_UNROLL
    for (int j = done; j < B.cols(); ++j) {
      solve_column(crew, factors, pivots, part<Matrix::static_rows, 1>(B, 0, j, B.rows(), 1), info == 0);
    }
    return info;
  });
}

/// The first index from 1 at which the diagonal of A is zero or not finite, or 0. B lends its team to the search.
template <class Triangle, class Sides>
SMALTI_INLINE int first_unsound(const Triangle& A, const Sides& B) {
  auto diagonal = A.diagonal();
  const auto faults = mapped(B.by_rows(diagonal), [](auto d) { return is_finite_and_not_zero(d) ? 0.0F : 1.0F; });
  step first = B.largest(faults, every());
  first.index = min(first.index, B.rows() - 1);  // Padding wins only if all is sound.
  return is_finite_and_not_zero(diagonal.at(first)) ? 0 : first.index + 1;
}

template <class Scope, class Matrix, class Sides>
SMALTI_INLINE int solve_quasi_definite(Scope scope, Matrix L, Sides B) {
  using T = typename Sides::scalar;
  constexpr workload work{method::substitution, Sides::static_rows, Sides::static_rows, static_sides<Sides>, sizeof(T)};
  constexpr placement where = placement_of<Scope, Matrix, Sides>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold(team, B);
    const auto factors = consult(team, L);
    const int info = B.rows() == 0 ? 0 : first_unsound(factors, held);
    if (info == 0 || decltype(team)::is_grid) {  // Grids that share a warp stay in step.
      substitute<form::lower | form::unit_diagonal>(factors, held);
      divide_rows(held, divisors_of<divisor<T>>(factors, held));
      substitute<form::upper | form::unit_diagonal>(consult(team, adjoint(L)), held);
    }
    write_back(held, B, info == 0);
    return info;
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_LDLT_SOLVE(A, pivots, B)         \
  SMALTI_DETAIL_REQUIRE_INPUT(ldlt_solve, A)                   \
  SMALTI_DETAIL_REQUIRE_BLOCK_FACTORS(ldlt_solve, A, pivots)   \
  SMALTI_DETAIL_REQUIRE_SYSTEM(ldlt_solve, A, B)               \
  SMALTI_DETAIL_REQUIRE_VIEW_IF_PIVOTED(ldlt_solve, A, pivots) \
  SMALTI_DETAIL_REQUIRE_VIEW_IF_PIVOTED(ldlt_solve, B, pivots)

/// Solves A X = B from the factors and pivots (or sm::no_pivoting) of ldlt, and overwrites B with X. Returns 0; k as
/// ldlt did; or -i if the extents of argument i do not fit or a pivot is not valid. B is unchanged unless it returns 0.
template <class Scope, class Matrix, class Pivots, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int ldlt_solve(Scope scope, Matrix&& A, [[maybe_unused]] Pivots pivots, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_LDLT_SOLVE(A, pivots, B)
  SMALTI_DETAIL_DELEGATE(ldlt_solve, A, pivots, B)
  {
    if (const int info = detail::system_misfit(A.view(), 1, B.view(), 3)) return info;
    if constexpr (detail::is_pivoted<Pivots>) {
      const auto exchanges = detail::pivot_view(pivots, A.rows());
      if (exchanges.rows() != A.rows()) return -2;
      return detail::solve_with_blocks(scope, detail::as_lower(A.view()), exchanges, B.view());
    } else {
      return detail::solve_quasi_definite(scope, detail::as_lower(A.view()), B.view());
    }
  }
}

}  // namespace smalti
