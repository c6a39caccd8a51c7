// Multiplies by the Q of a QR factorisation, without forming it.
#pragma once

#include <smalti/lapack/getrs.hpp>
#include <smalti/lapack/orgqr.hpp>
#include <smalti/scope/read_ahead.hpp>

namespace smalti {
namespace detail {

/// C = Q C. If tau is a row, the reflectors come in the other order.
template <class Scope, class Matrix, class Taus, class Sides>
SMALTI_INLINE int apply_q(Scope scope, Matrix A, Taus tau, Sides C) {
  constexpr direction order = Taus::static_cols == 1 ? direction::backward : direction::forward;
  const auto taus = upright(tau);
  constexpr int count = decltype(taus)::static_rows;
  constexpr workload work{method::substitution, Sides::static_rows, count, static_sides<Sides>,
                          sizeof(typename Sides::scalar)};
  constexpr placement where = placement_of<Scope, Matrix, Sides>(work);
  return run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    const auto reflectors = consult(team, A);
    auto held = hold(team, C);
    read_ahead<Sides>(team, unit_diagonal(lower(A)));
    sweep_sides<order, count>(reflectors, held, taus.rows(), [&](auto k) {
      const auto v = for_rows(held, from(k), with_unit_head(k, held.by_rows(reflectors.column(k, after(k)))));
      subtract_projection(held, from(k), every(), v, taus.load(k.index));
    });
    write_back(held, C);
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_ORMQR(A, tau, C)                                                                         \
  SMALTI_DETAIL_REQUIRE_REFLECTORS(ormqr, A, tau)                                                                      \
  SMALTI_DETAIL_REQUIRE_OUTPUT(ormqr, C)                                                                               \
  SMALTI_DETAIL_REQUIRE_ALIKE(ormqr, A, C)                                                                             \
  SMALTI_DETAIL_REQUIRE_ALIKE(ormqr, tau, C)                                                                           \
  SMALTI_DETAIL_REQUIRE_GENERAL(ormqr, C)                                                                              \
  SMALTI_DETAIL_REQUIRE_UPRIGHT(ormqr, C)                                                                              \
  SMALTI_DETAIL_REQUIRE_MATCH(ormqr, C, rows, A, rows)                                                                 \
  SMALTI_DETAIL_REQUIRE(ormqr, SMALTI_DETAIL_VIEW(tau)::static_cols == 1 || SMALTI_DETAIL_VIEW(tau)::static_rows == 1, \
                        "tau must be a vector, or its adjoint. Use sm::vector.")                                       \
  SMALTI_DETAIL_REQUIRE(                                                                                               \
      ormqr,                                                                                                           \
      detail::may_fit(detail::static_length<SMALTI_DETAIL_VIEW(tau)>, detail::static_steps<SMALTI_DETAIL_VIEW(A)>),    \
      "tau has more elements than A has reflectors. Check its size.")

/// C = Q C, from the A and tau of geqrf. For Q^H C, pass sm::adjoint(tau). For C Q, pass the adjoints of tau and C.
/// Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Taus, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int ormqr(Scope scope, Matrix&& A, Taus&& tau, Sides&& C) {
  SMALTI_DETAIL_REQUIRE_ORMQR(A, tau, C)
  {
    const int steps = detail::min(A.rows(), A.cols());
    const int count = detail::upright(tau.view()).rows();
    if (steps < 0) return -1;
    if (count < 0 || count > steps) return -2;
    if (C.rows() != A.rows() || C.cols() < 0) return -3;
    return detail::apply_q(scope, A.view(), tau.view(), C.view());
  }
}

/// ormqr, by LAPACK's name for complex numbers.
template <class Scope, class Matrix, class Taus, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int unmqr(Scope scope, Matrix&& A, Taus&& tau, Sides&& C) {
  return ormqr(scope, A, tau, C);
}

}  // namespace smalti
