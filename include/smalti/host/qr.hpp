// geqrf, orgqr, ormqr and gels from the host.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_advised.hpp>
#include <smalti/lapack/gels.hpp>

namespace smalti {
namespace detail {

SMALTI_DETAIL_DEFINE_CALL(geqrf);
SMALTI_DETAIL_DEFINE_CALL(orgqr);
SMALTI_DETAIL_DEFINE_CALL(ormqr);
SMALTI_DETAIL_DEFINE_CALL(gels);

/// Checks the operands that a factorisation overwrites.
template <class Matrices, class Taus>
void check_factors(argument_check& check, const Matrices& A, const Taus& tau) {
  check.output("A", A);
  check.output("tau", tau, min(A.shape().rows(), A.shape().cols()), 1);
}

/// Checks reflectors that are only read: there may be fewer than A has room for.
template <class Matrices, class Taus>
void check_reflectors(argument_check& check, const Matrices& A, const Taus& tau) {
  const int count = min(upright(tau.shape()).rows(), min(A.shape().rows(), A.shape().cols()));
  const bool is_row = Taus::item::static_cols != 1;
  check.input("tau", tau);
  check.extents("tau", tau, is_row ? 1 : count, is_row ? count : 1);
}

}  // namespace detail

/// Overwrites each item of A with R and the reflectors of Q, and writes their factors to tau.
template <class Executor, class Matrix, class Taus, detail::if_executor<Executor> = 0>
status geqrf(Executor executor, Matrix A, Taus tau) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_QR(geqrf, A, tau)
  {
    const auto matrices = detail::as_batch(A);
    const auto taus = detail::as_batch(tau);
    detail::argument_check check(operation::geqrf, matrices, taus);
    check_factors(check, matrices, taus);
    if (check.ends_call()) return check.verdict();
    return detail::run_advised<operation::geqrf>(executor, job(detail::geqrf_call{}, detail::no_results, check.count()),
                                                 detail::updates(matrices), detail::writes(taus));
  }
}

/// Overwrites the reflectors in each item of A with the first columns of their Q.
template <class Executor, class Matrix, class Taus, detail::if_executor<Executor> = 0>
status orgqr(Executor executor, Matrix A, Taus tau) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_ORGQR(A, tau)
  {
    const auto matrices = detail::as_batch(A);
    const auto taus = detail::as_batch(tau);
    const int m = matrices.shape().rows();
    detail::argument_check check(operation::orgqr, matrices, taus);
    check.output("A", matrices, m, detail::min(m, matrices.shape().cols()));
    check_reflectors(check, matrices, taus);
    if (check.ends_call()) return check.verdict();
    return detail::run_advised<operation::orgqr>(executor, job(detail::orgqr_call{}, detail::no_results, check.count()),
                                                 detail::updates(matrices), detail::reads(taus));
  }
}

/// C = Q C for each item. For Q^H C, make tau a batch of adjoints.
template <class Executor, class Matrix, class Taus, class Sides, detail::if_executor<Executor> = 0>
status ormqr(Executor executor, Matrix A, Taus tau, Sides C) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_ORMQR(A, tau, C)
  {
    const auto matrices = detail::as_batch(A);
    const auto taus = detail::as_batch(tau);
    const auto sides = detail::as_batch(C);
    detail::argument_check check(operation::ormqr, matrices, taus, sides);
    check.input("A", matrices);
    check_reflectors(check, matrices, taus);
    check.output("C", sides, matrices.shape().rows(), sides.shape().cols());
    if (check.ends_call()) return check.verdict();
    constexpr int count = detail::static_length<detail::view_for<Taus>>;
    constexpr bool is_static = count > 0 && detail::view_for<Matrix>::is_static;
    constexpr int columns = is_static ? detail::static_sides<detail::view_for<Sides>> : dynamic;
    return detail::run_advised<operation::ormqr, columns>(
        executor, job(detail::ormqr_call{}, detail::no_results, check.count()), detail::reads(matrices),
        detail::reads(taus), detail::updates(sides));
  }
}

/// Solves each least-squares or least-norm problem. Overwrites A and tau with the factors and, where info is 0, B.
template <class Executor, class Matrix, class Taus, class Sides, detail::if_executor<Executor> = 0>
status gels(Executor executor, Matrix A, Taus tau, Sides B, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GELS(gels, A, tau, B)
  {
    const auto matrices = detail::as_batch(A);
    const auto taus = detail::as_batch(tau);
    const auto sides = detail::as_batch(B);
    detail::argument_check check(operation::gels, matrices, taus, sides);
    check_factors(check, matrices, taus);
    check.output("B", sides, detail::max(matrices.shape().rows(), matrices.shape().cols()), sides.shape().cols());
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_advised<operation::gels, detail::static_sides<detail::view_for<Sides>>>(
        executor, job(detail::gels_call{}, info, check.count()), detail::updates(matrices), detail::writes(taus),
        detail::updates(sides));
  }
}

// LAPACK's names for complex numbers.

template <class Executor, class Matrix, class Taus, detail::if_executor<Executor> = 0>
status ungqr(Executor executor, Matrix A, Taus tau) {
  return orgqr(executor, A, tau);
}

template <class Executor, class Matrix, class Taus, class Sides, detail::if_executor<Executor> = 0>
status unmqr(Executor executor, Matrix A, Taus tau, Sides C) {
  return ormqr(executor, A, tau, C);
}

}  // namespace smalti
