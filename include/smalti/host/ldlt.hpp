// ldlt, ldlt_solve and inertia from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/lu.hpp>
#include <smalti/lapack/inertia.hpp>
#include <smalti/lapack/ldlt_solve.hpp>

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

}  // namespace detail

/// Overwrites each item of A with L and D, and writes its pivots unless given sm::no_pivoting.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status ldlt(Executor executor, Matrix A, [[maybe_unused]] Pivots pivots, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_LDLT(A, pivots)
  {
    const auto matrices = detail::triangle_batch(A);
    const auto checked = [&](const auto&... exchanges) {
      detail::argument_check check(operation::ldlt, matrices, exchanges...);
      check.output("A", matrices);
      check.square(matrices);
      (check.output("pivots", exchanges, matrices.shape().rows(), 1), ...);
      check.results("info", info);
      return check;
    };
    if constexpr (detail::is_pivoted<Pivots>) {
      const auto exchanges = detail::pivot_batch(pivots, matrices);
      const auto check = checked(exchanges);
      if (check.ends_call()) return check.verdict();
      return detail::run_advised<operation::ldlt>(executor, job(detail::ldlt_routine{}, info, check.count()),
                                                  detail::updates(matrices), detail::writes(exchanges));
    } else {
      const auto check = checked();
      if (check.ends_call()) return check.verdict();
      return detail::run_advised<operation::ldlt_no_pivoting>(
          executor, job(detail::ldlt_routine{}, info, check.count()), detail::updates(matrices));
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
      detail::argument_check check(operation::ldlt_solve, matrices, sides, exchanges...);
      check.input("A", matrices);
      check.system(matrices, "B", sides);
      ((check.input("pivots", exchanges), check.extents("pivots", exchanges, matrices.shape().rows(), 1)), ...);
      check.results("info", info);
      if (check.ends_call()) return check.verdict();
      const auto work = job(detail::ldlt_solve_routine{}, info, check.count());
      if constexpr (sizeof...(exchanges) != 0) {
        return detail::run_advised<operation::ldlt_solve, detail::static_sides<detail::view_for<Sides>>>(
            executor, work, detail::reads(matrices), detail::updates(sides), detail::reads(exchanges)...);
      } else {
        return detail::run_advised<operation::ldlt_solve_no_pivoting, detail::static_sides<detail::view_for<Sides>>>(
            executor, work, detail::reads_both_ways(matrices), detail::updates(sides));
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
      detail::argument_check check(operation::inertia, matrices, exchanges...);
      check.input("A", matrices);
      check.square(matrices);
      ((check.input("pivots", exchanges), check.extents("pivots", exchanges, matrices.shape().rows(), 1)), ...);
      check.results("results", results);
      if (check.ends_call()) return check.verdict();
      return detail::run_scopes<detail::band_plan>(executor, job(detail::inertia_routine{}, results, check.count()),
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
