// Solves from the factors of ldlt.
#pragma once

#include <smalti/blas/trsm.hpp>
#include <smalti/lapack/ldlt.hpp>

namespace smalti {
namespace detail {

/// The two rows that a step exchanges. They are the same at the second step of a 2 x 2 block.
struct exchanged_rows {
  spot last, partner;

  SMALTI_INLINE exchanged_rows(spot k, int pivot, bool opens_pair, int n)
      : last(k.next_if(opens_pair)),
        partner(spot_between(pivot > 0    ? pivot - 1
                             : opens_pair ? -(pivot + 1)
                                          : k.index(),
                             k.low, n - 1)) {}

  /// Element i of a vector after the exchange, from what it and those two were before.
  template <class T>
  SMALTI_INLINE T operator()(spot i, T own, T in_last, T in_partner) const {
    return coincide(i, partner) ? in_last : coincide(i, last) ? in_partner : own;
  }
};

/// b = inverse(A) b for a vector b, if `wanted`. Both sweeps read L by columns.
template <class Crew, class Matrix, class Pivots, class Vector>
SMALTI_INLINE void solve_column(Crew crew, Matrix& A, Pivots pivots, Vector b, bool wanted) {
  using T = typename Matrix::scalar;
  if (!wanted && !decltype(crew.team())::is_grid) return;  // Grids that share a warp stay in step.
  crew_vector<Crew, Vector> x(crew, b);

  bool opens_pair = false;
  crew.template sweep<direction::forward>([&](auto now) SMALTI_INLINE_LAMBDA {
    const spot k = spot_of(now);
    const int pivot = pivots.load(k.index());
    opens_pair = pivot < 0 && !opens_pair;
    const exchanged_rows exchange(k, pivot, opens_pair, A.rows());
    const T in_k = x.at(k);
    const T in_last = x.at(exchange.last);
    const T in_partner = x.at(exchange.partner);
    const T known = opens_pair ? in_k : in_partner;
    const auto l = A.column(k);
    x.sync();
    x.update(k, [&](spot i, T own) SMALTI_INLINE_LAMBDA {
      const T moved = exchange(i, own, in_last, in_partner);
      return at_most(i, exchange.last) ? moved : moved - l[i].get() * known;
    });
    x.sync();
  });

  x.update_blocks([&](auto visit) SMALTI_INLINE_LAMBDA { for_each_block(crew.scanned(), A.rows(), pivots, visit); },
                  [&](spot k, bool is_pair, couple<T> y) { return block_at(A, k, is_pair).solve(y); });

  bool closes_pair = false;
  crew.template sweep<direction::backward>([&](auto now) SMALTI_INLINE_LAMBDA {
    const spot k = spot_of(now);
    const int pivot = pivots.load(k.index());
    opens_pair = closes_pair;
    closes_pair = pivot < 0 && !opens_pair;
    const exchanged_rows exchange(k, pivot, opens_pair, A.rows());
    const auto l = A.column(k);
    T sum = 0;
    x.sync();
    crew.scanned().each(exchange.last.next(), [&](spot i) { sum += l[i].get() * x[i]; });
    const T in_last = x.at(exchange.last);
    const T in_partner = x.at(exchange.partner);
    const T solved = x.at(k) - crew.reduce(sum, plus{});
    x.sync();
    x.update(k, [&](spot i, T own) SMALTI_INLINE_LAMBDA {
      return exchange(i, coincide(i, k) ? solved : own, opens_pair ? in_last : solved, in_partner);
    });
  });
  x.write_back(wanted);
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
