// ldlt, ldlt_solve and inertia from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/cholesky.hpp>
#include <smalti/host/lu.hpp>
#include <smalti/lapack/inertia.hpp>
#include <smalti/lapack/ldlt_solve.hpp>
#include <smalti/tuning/sm90/ldlt.hpp>

namespace smalti {
namespace detail {

struct ldlt_routine {
  template <class Team, class Matrix, class Pivots = no_pivoting_t>
  SMALTI_INLINE int operator()(Team team, Matrix A, Pivots pivots = {}) const {
    return ldlt(team, A, pivots);
  }
};

struct ldlt_solve_routine {
  template <class Team, class Matrix, class Sides, class Pivots = no_pivoting_t>
  SMALTI_INLINE int operator()(Team team, Matrix A, Sides B, Pivots pivots = {}) const {
    return ldlt_solve(team, A, pivots, B);
  }
};

struct inertia_routine {
  template <class Team, class Matrix, class Pivots = no_pivoting_t>
  SMALTI_INLINE eigenvalue_signs operator()(Team team, Matrix A, Pivots pivots = {}) const {
    return inertia(team, A, pivots);
  }
};

/// A relay holds the item's folded triangle. Where the GPU has too little shared memory, a general kernel does the
/// work.
template <class Executor, class Job, class Matrices, class Exchanges>
status run_pivoted_ldlt(Executor executor, Job work, Matrices A, Exchanges pivots) {
  using view = typename Matrices::item;
  constexpr batch_plan plan = planner<plan_pivoted_ldlt, method::cholesky, view>::plan;
  if constexpr (plan.rows != 0) {
    constexpr int relay = fold_of(view::static_rows, plan.rows, plan.cols).relay * sizeof(typename view::scalar);
    using team = grid<plan.rows, plan.cols, plan.relayed ? relay : 0>;
    status launched =
        run_teams<team, plan.threads, plan.staged, plan.min_blocks>(executor, work, updates(A), writes(pivots));
    if constexpr (relay_bytes<team>(plan.threads) > default_shared_bytes) {
      if (launched.code() == status_code::not_supported) return run_general(executor, work, updates(A), writes(pivots));
    }
    return launched;
  } else {
    return run_general(executor, work, updates(A), writes(pivots));
  }
}

}  // namespace detail

/// Overwrites each item of A with L and D, and writes its pivots unless given sm::no_pivoting.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status ldlt(Executor executor, Matrix A, [[maybe_unused]] Pivots pivots, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_LDLT(A, pivots)
  {
    const auto matrices = detail::triangle_batch(A);
    const auto checked = [&](const auto&... exchanges) {
      detail::argument_check check("ldlt", matrices, exchanges...);
      check.output("A", matrices);
      check.square(matrices);
      ((check.output("pivots", exchanges), check.extents("pivots", exchanges, matrices.shape().rows(), 1)), ...);
      check.results("info", info);
      return check;
    };
    if constexpr (detail::is_pivoted<Pivots>) {
      const auto exchanges = detail::pivot_batch(pivots, matrices);
      const auto check = checked(exchanges);
      if (check.ends_call()) return check.verdict();
      return detail::run_pivoted_ldlt(executor, job(detail::ldlt_routine{}, info, check.count()), matrices, exchanges);
    } else {
      const auto check = checked();
      if (check.ends_call()) return check.verdict();
      return detail::run_solver<detail::method::cholesky, 0>(executor, job(detail::ldlt_routine{}, info, check.count()),
                                                             detail::updates(matrices));
    }
  }
}

/// Solves A X = B for each item from the factors of ldlt and, where info is 0, overwrites B with X.
template <class Executor, class Matrix, class Pivots, class Sides, detail::if_executor<Executor> = 0>
status ldlt_solve(Executor executor, Matrix A, [[maybe_unused]] Pivots pivots, Sides B, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_LDLT_SOLVE(A, pivots, B)
  {
    constexpr int columns = detail::static_sides<detail::view_for<Sides>>;
    const auto matrices = detail::triangle_batch(A);
    const auto sides = detail::as_batch(B);
    const auto run = [&](const auto&... exchanges) {
      detail::argument_check check("ldlt_solve", matrices, sides, exchanges...);
      check.input("A", matrices);
      check.system(matrices, "B", sides);
      ((check.input("pivots", exchanges), check.extents("pivots", exchanges, matrices.shape().rows(), 1)), ...);
      check.results("info", info);
      if (check.ends_call()) return check.verdict();
      return detail::run_solver<detail::method::substitution, columns,
                                (sizeof...(exchanges) != 0 ? detail::plan_pivoted_ldlt : detail::plan_solver)>(
          executor, job(detail::ldlt_solve_routine{}, info, check.count()), detail::reads(matrices),
          detail::updates(sides), detail::reads(exchanges)...);
    };
    if constexpr (detail::is_pivoted<Pivots>) {
      return run(detail::pivot_batch(pivots, matrices));
    } else {
      return run();
    }
  }
}

/// Counts the signs of each item's eigenvalues from the factors of ldlt. `results` is in device memory.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status inertia(Executor executor, Matrix A, [[maybe_unused]] Pivots pivots, eigenvalue_signs* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_INERTIA(A, pivots)
  {
    const auto matrices = detail::triangle_batch(A);
    const auto run = [&](const auto&... exchanges) {
      detail::argument_check check("inertia", matrices, exchanges...);
      check.input("A", matrices);
      check.square(matrices);
      ((check.input("pivots", exchanges), check.extents("pivots", exchanges, matrices.shape().rows(), 1)), ...);
      check.results("results", results);
      if (check.ends_call()) return check.verdict();
      // Only a band is read, which a few lanes fetch for themselves.
      return detail::run_teams<lanes<4>, 128>(executor, job(detail::inertia_routine{}, results, check.count()),
                                              detail::reads(matrices), detail::reads(exchanges)...);
    };
    if constexpr (detail::is_pivoted<Pivots>) {
      return run(detail::pivot_batch(pivots, matrices));
    } else {
      return run();
    }
  }
}

}  // namespace smalti
