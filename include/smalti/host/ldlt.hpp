// ldlt, ldlt_solve and inertia from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/cholesky.hpp>
#include <smalti/host/lu.hpp>
#include <smalti/lapack/inertia.hpp>
#include <smalti/lapack/ldlt_solve.hpp>
#include <smalti/tuning/sm90/ldlt.hpp>
#include <smalti/tuning/sm90/matrix_vector.hpp>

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

/// Runs a pivoted job whose first argument is its matrix. Where a GPU has too little shared memory for the plan, a
/// general kernel does the work.
template <method Kind, class Executor, class Job, class First, class... Roles>
status run_crews(Executor executor, Job work, First matrix, Roles... roles) {
  using view = typename decltype(First::batch)::item;
  constexpr int n = view::static_rows;
  constexpr int bytes = sizeof(typename view::scalar);
  constexpr batch_plan plan = plan_crews({Kind, n, view::static_cols, 0, bytes});
  if constexpr (plan.rows != 0) {
    constexpr int triangle = plan.relays == relaying::triangles ? fold_of(n, plan.rows, plan.cols).elements() : 0;
    constexpr int relay = relay_bytes_to_hold(triangle + n, plan.rows, plan.cols, bytes);
    using team = grid<plan.rows, plan.cols, plan.relays == relaying::none ? 0 : relay>;
    status launched = run_teams<team, plan.threads, plan.staged, plan.min_blocks>(executor, work, matrix, roles...);
    if constexpr (relay_bytes<team>(plan.threads) > default_shared_bytes) {
      if (launched.code() == status_code::not_supported) return run_general(executor, work, matrix, roles...);
    }
    return launched;
  } else {
    return run_general(executor, work, matrix, roles...);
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
      return detail::run_crews<detail::method::cholesky>(executor, job(detail::ldlt_routine{}, info, check.count()),
                                                         detail::updates(matrices), detail::writes(exchanges));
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
    const auto matrices = detail::triangle_batch(A);
    const auto sides = detail::as_batch(B);
    const auto run = [&](const auto&... exchanges) {
      detail::argument_check check("ldlt_solve", matrices, sides, exchanges...);
      check.input("A", matrices);
      check.system(matrices, "B", sides);
      ((check.input("pivots", exchanges), check.extents("pivots", exchanges, matrices.shape().rows(), 1)), ...);
      check.results("info", info);
      if (check.ends_call()) return check.verdict();
      const auto work = job(detail::ldlt_solve_routine{}, info, check.count());
      if constexpr (sizeof...(exchanges) != 0) {
        return detail::run_crews<detail::method::substitution>(executor, work, detail::reads(matrices),
                                                               detail::updates(sides), detail::reads(exchanges)...);
      } else {
        return detail::run_solver<detail::method::substitution, detail::static_sides<detail::view_for<Sides>>,
                                  detail::plan_substitution>(executor, work, detail::reads(matrices),
                                                             detail::updates(sides));
      }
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
