// Quadratic programmes with bounds on each variable.
#pragma once

#include <smalti/structured/box_solver.hpp>
#include <smalti/structured/require.hpp>

namespace smalti {

/// The elements of workspace for n variables.
SMALTI_INLINE constexpr index_t box_qp_workspace(int n) { return n * (index_t{n} + 3); }

namespace detail {

/// The workspace as the solver sees it: an n x n matrix, and then three vectors.
template <int N, class T>
SMALTI_INLINE auto box_qp_room(T* work, int n) {
  return matrix_view<T, N, (N == dynamic ? N : N + 3), 1, N>(work, n, n + 3, 1, n);
}

template <class Scope, class Hessian, class... Others>
SMALTI_INLINE convergence solve_box_qp(Scope scope, stopping stop, Hessian H, Others... others) {
  const auto team = undelegated(synced(scope));
  const box_solver<bare<decltype(team)>, Hessian, Others...> solver(team, H, others...);
  const convergence ending = solver.has_box() ? solver.solve(stop) : convergence{-4};
  finish(scope);
  return ending;
}

}  // namespace detail

/// A vector with an element for each variable.
#define SMALTI_DETAIL_REQUIRE_PER_VARIABLE(H, X)    \
  SMALTI_DETAIL_REQUIRE_VECTOR_BESIDE(box_qp, H, X) \
  SMALTI_DETAIL_REQUIRE_VIEW(box_qp, X)             \
  SMALTI_DETAIL_REQUIRE_MATCH(box_qp, X, rows, H, rows)

#define SMALTI_DETAIL_REQUIRE_BOX_QP(H, g, lower, upper, x) \
  SMALTI_DETAIL_REQUIRE_INPUT(box_qp, H)                    \
  SMALTI_DETAIL_REQUIRE_VIEW(box_qp, H)                     \
  SMALTI_DETAIL_REQUIRE_REAL(box_qp, H)                     \
  SMALTI_DETAIL_REQUIRE_SQUARE(box_qp, H)                   \
  SMALTI_DETAIL_REQUIRE_OWN_DIAGONAL(box_qp, H)             \
  SMALTI_DETAIL_REQUIRE_PER_VARIABLE(H, g)                  \
  SMALTI_DETAIL_REQUIRE_PER_VARIABLE(H, lower)              \
  SMALTI_DETAIL_REQUIRE_PER_VARIABLE(H, upper)              \
  SMALTI_DETAIL_REQUIRE_PER_VARIABLE(H, x)                  \
  SMALTI_DETAIL_REQUIRE_WRITABLE(box_qp, x)

/// Minimises x^T H x / 2 + g^T x within lower <= x <= upper, for a positive definite H. Bounds may be infinite. It
/// starts from x, and overwrites it and `work`, a vector of box_qp_workspace elements. The residual is the largest
/// element of the projected gradient, and its scale that of g. With no `stop`, it goes on to the minimum itself. Its
/// info is -4 also if a bound is NaN, or a lower one exceeds its upper.
template <class Scope, class Hessian, class Linear, class Lower, class Upper, class X, class Work,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE convergence box_qp(Scope scope, Hessian&& H, Linear&& g, Lower&& lower, Upper&& upper, X&& x, Work&& work,
                                 stopping stop = {0}) {
  SMALTI_DETAIL_REQUIRE_BOX_QP(H, g, lower, upper, x)
  SMALTI_DETAIL_REQUIRE_PACKED_WORK(box_qp, H, work, detail::rows_for<Hessian>)
  {
    const int n = H.rows();
    if (n < 0 || H.cols() != n) return {-1};
    if (g.rows() != n) return {-2};
    if (lower.rows() != n) return {-3};
    if (upper.rows() != n) return {-4};
    if (x.rows() != n) return {-5};
    if (work.rows() < box_qp_workspace(n)) return {-6};
    if (!detail::is_valid(stop)) return {-7};
    return detail::solve_box_qp(scope, stop, detail::as_lower(H.view()), g.view(), lower.view(), upper.view(), x.view(),
                                detail::box_qp_room<detail::rows_for<Hessian>>(work.data(), n));
  }
}

}  // namespace smalti
