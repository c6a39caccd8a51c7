// The step of damped least squares, which is also Levenberg and Marquardt's.
#pragma once

#include <smalti/blas/syrk.hpp>
#include <smalti/lapack/posv.hpp>
#include <smalti/structured/fuse.hpp>

namespace smalti {

/// The elements of workspace for n unknowns and m residuals.
SMALTI_INLINE constexpr index_t gauss_newton_step_workspace(int n, int m) {
  const index_t shorter = detail::min(m, n);
  return shorter * (shorter + 1) + n;
}

namespace detail {

/// Solves (G G^T + damping I) y = b, and overwrites a temporary b with y.
template <class Team, class Room, class Matrix, class T, class Vector>
SMALTI_INLINE int solve_damped(Team s, Room room, Matrix G, T damping, Vector b) {
  auto normal = room.take(G, transposed(G));
  syrk(s, 1, G, 0, normal);
  return posv(s, normal, b, diagonal_shift{damping});
}

template <class Team, class Room, class Jacobian, class Residual, class T, class Step>
SMALTI_INLINE int step_by_unknowns(Team s, Room room, Jacobian J, Residual r, T damping, Step step) {
  gemm(s, -1, transposed(J), r, 0, step);
  return solve_damped(s, room, transposed(J), damping, step);
}

/// The same step is -J^T (J J^T + damping I)^-1 r.
template <class Team, class Room, class Jacobian, class Residual, class T, class Step>
SMALTI_INLINE int step_by_residuals(Team s, Room room, Jacobian J, Residual r, T damping, Step step) {
  auto weights = room.take(r, r);
  copy(s, r, weights);
  const int info = solve_damped(s, room, J, damping, weights.view());
  gemm(s, -1, transposed(J), weights, 0, step);
  return info;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_GAUSS_NEWTON(J, r, step)                                       \
  SMALTI_DETAIL_REQUIRE_READ(gauss_newton_step, J, J, whole, dynamic, dynamic, "m x n")      \
  SMALTI_DETAIL_REQUIRE_READ(gauss_newton_step, r, J, whole, SMALTI_DETAIL_ROWS(J), 1,       \
                             "a vector of m, for an m x n J")                                \
  SMALTI_DETAIL_REQUIRE_WRITTEN(gauss_newton_step, step, J, whole, SMALTI_DETAIL_COLS(J), 1, \
                                "a vector of n, for an m x n J")

/// Sets step to the minimiser of |J step + r|^2 + damping |step|^2. It factors the smaller of J^T J and J J^T, plus
/// damping I. Returns 0; k if pivot k of that is not positive and finite; or -i if argument i does not fit. step is
/// unchanged unless it returns 0.
template <class Scope, class Jacobian, class Residual, class Step, class Work = detail::no_workspace,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE int gauss_newton_step(Scope scope, Jacobian&& J, Residual&& r, detail::scalar_for<Step> damping,
                                    Step&& step, Work work = {}) {
  using namespace detail;
  SMALTI_DETAIL_REQUIRE_GAUSS_NEWTON(J, r, step)
  SMALTI_DETAIL_REQUIRE_WORKSPACE(gauss_newton_step, Jacobian, Residual, Step)
  {
    const int m = J.rows();
    const int n = J.cols();
    if (const int info = first_misfit(has_extents(J), has_shape(r, m, 1), true, has_shape(step, n, 1),
                                      has_room(work, gauss_newton_step_workspace(n, m)))) {
      return info;
    }
    constexpr index_t elements = gauss_newton_step_workspace(cols_for<Jacobian>, rows_for<Jacobian>);
    return fuse<elements, Jacobian, Residual, Step>(scope, work, [&](auto s, auto room) SMALTI_INLINE_LAMBDA {
      constexpr bool is_static = are_static<Jacobian>;
      constexpr bool is_wide = rows_for<Jacobian> < cols_for<Jacobian>;
      auto found = room.take(step.view(), step.view());
      int info = 0;
      if constexpr (!is_static || is_wide) {
        if (m < n) info = step_by_residuals(s, room, J.view(), r.view(), damping, found.view());
      }
      if constexpr (!is_static || !is_wide) {
        if (m >= n) info = step_by_unknowns(s, room, J.view(), r.view(), damping, found.view());
      }
      deliver(s, info == 0, found.view(), step.view());
      return info;
    });
  }
}

}  // namespace smalti
