// trsm and trsv from the host.
#pragma once

#include <smalti/blas/trsm.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/large/level3/triangular.hpp>
#include <smalti/host/large/route.hpp>
#include <smalti/host/large/substitution.hpp>
#include <smalti/host/on_arrays.hpp>

namespace smalti {
namespace detail {

template <class T>
struct trsm_routine {
  T alpha;

  void describe(runtime::call& work) const { runtime::set_scalars(work, alpha); }

  template <class Team, class Matrix, class Sides>
  SMALTI_INLINE int operator()(Team team, Matrix A, Sides B) const {
    return trsm(team, alpha, A, B);
  }
};

template <class Matrix, class Sides>
argument_check check_substitution(operation op, Matrix A, bool is_read, const char* b_name, Sides B) {
  argument_check check(op, A, B);
  check.input("A", A, is_read);
  check.system(A, b_name, B);
  return check;
}

template <operation Op, class Executor, class T, class Matrix, class Sides>
status run_trsm(const char* b_name, Executor executor, T alpha, Matrix A, Sides B) {
  const bool is_read = alpha != T(0);
  const argument_check check = check_substitution(Op, A, is_read, b_name, B);
  if (check.ends_call()) return check.verdict();

  using matrix = typename Matrix::item;
  using problem = static_problem<Op, matrix, static_sides<typename Sides::item>>;
  const auto work = job_on_arrays(trsm_routine<T>{alpha}, A, check.count());
  const auto triangle = reads(arrays_of(A), is_read);
  const auto sides = updates(B, is_read);
  if constexpr (is_banded<matrix> && built_in_plan(problem::value, many_problems).rows == 0) {
    // However long a band is, one step has work for only so many members.
    const index_t width = index_t{triangle.batch.shape().rows()} * B.shape().cols();
    if (width <= 16) return run_scopes<narrow_plan>(executor, work, triangle, sides);
    if (width <= 128) return run_scopes<warp_plan>(executor, work, triangle, sides);
    return run_scopes<block_plan>(executor, work, triangle, sides);
  } else {
    return run_problems<problem>(executor, work, triangle, sides);
  }
}

}  // namespace detail

/// Solves A X = alpha B for each item, and overwrites B with X.
template <class Executor, class Matrix, class Sides, detail::if_executor<Executor> = 0>
status trsm(Executor executor, detail::scalar_for<Sides> alpha, Matrix A, Sides B) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TRIANGLE_AND_SIDES(trsm, A, B)
  {
    if constexpr (detail::large::is_one_problem<Matrix, Sides> && detail::is_view<Matrix>) {
      return detail::large::level3::triangular<operation::trsm>(executor, alpha, A, B);
    } else {
      return detail::run_trsm<operation::trsm>("B", executor, alpha, detail::as_batch(A), detail::as_batch(B));
    }
  }
}

/// Solves A y = x for each item, and overwrites x with y.
template <class Executor, class Matrix, class Vector, detail::if_executor<Executor> = 0>
status trsv(Executor executor, Matrix A, Vector x) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TRIANGLE_AND_SIDES(trsv, A, x)
  SMALTI_DETAIL_REQUIRE_VECTOR(trsv, x)
  if constexpr (detail::large::is_one_matrix<Matrix, Vector>) {
    const auto check = detail::check_substitution(operation::trsv, detail::as_batch(A), true, "x", detail::as_batch(x));
    return check.ends_call() ? check.verdict() : detail::large::solve_vector(executor, A, x);
  } else {
    const detail::scalar_for<Vector> one = 1;
    return detail::run_trsm<operation::trsv>("x", executor, one, detail::as_batch(A), detail::as_batch(x));
  }
}

}  // namespace smalti
