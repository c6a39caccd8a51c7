// potrf, potrs and posv from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_batch.hpp>
#include <smalti/lapack/posv.hpp>

namespace smalti {
namespace detail {

template <class Floor>
struct potrf_routine {
  Floor floor;

  template <class Team, class Matrix>
  SMALTI_INLINE int operator()(Team team, Matrix A) const {
    return potrf(team, A, floor);
  }
};

struct potrs_routine {
  template <class Team, class Matrix, class Sides>
  SMALTI_INLINE int operator()(Team team, Matrix A, Sides B) const {
    return potrs(team, A, B);
  }
};

struct posv_routine {
  template <class Team, class Matrix, class Sides>
  SMALTI_INLINE int operator()(Team team, Matrix A, Sides B) const {
    return posv(team, A, B);
  }
};

/// The batch with each item's triangle named, so that staging can leave the other one behind.
template <class Operand>
auto triangle_batch(Operand A) {
  constexpr unsigned given = view_for<Operand>::form;
  constexpr unsigned named = (given & form::triangle) != 0 ? given : given | form::lower;
  return as_batch(A).template with_form<named>();
}

}  // namespace detail

/// Overwrites each item of A with its Cholesky factor.
template <class Executor, class Matrix, class Floor = detail::no_pivot_floor, detail::if_executor<Executor> = 0>
status potrf(Executor executor, Matrix A, int* info, Floor floor = {}) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_POTRF(A, floor)
  {
    const auto matrices = detail::triangle_batch(A);
    detail::argument_check check("potrf", matrices);
    check.output("A", matrices);
    check.square(matrices);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_solver<detail::method::cholesky, 0>(
        executor, job(detail::potrf_routine<Floor>{floor}, info, check.count()), detail::updates(matrices));
  }
}

/// Solves A X = B for each item from the factors of potrf, and overwrites B with X.
template <class Executor, class Matrix, class Sides, detail::if_executor<Executor> = 0>
status potrs(Executor executor, Matrix A, Sides B) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_POTRS(A, B)
  {
    const auto matrices = detail::triangle_batch(A);
    const auto sides = detail::as_batch(B);
    detail::argument_check check("potrs", matrices, sides);
    check.input("A", matrices);
    check.system(matrices, "B", sides);
    if (check.ends_call()) return check.verdict();
    return detail::run_solver<detail::method::substitution, detail::static_sides<detail::view_for<Sides>>>(
        executor, job(detail::potrs_routine{}, detail::no_results, check.count()), detail::reads(matrices),
        detail::updates(sides));
  }
}

/// Solves A X = B for each item. Overwrites A with its Cholesky factor and, where info is 0, B with X.
template <class Executor, class Matrix, class Sides, detail::if_executor<Executor> = 0>
status posv(Executor executor, Matrix A, Sides B, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_POSV(A, B)
  {
    const auto matrices = detail::triangle_batch(A);
    const auto sides = detail::as_batch(B);
    detail::argument_check check("posv", matrices, sides);
    check.output("A", matrices);
    check.system(matrices, "B", sides);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_solver<detail::method::cholesky, detail::static_sides<detail::view_for<Sides>>>(
        executor, job(detail::posv_routine{}, info, check.count()), detail::updates(matrices), detail::updates(sides));
  }
}

}  // namespace smalti
