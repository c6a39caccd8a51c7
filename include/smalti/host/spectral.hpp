// syev and gesvd from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_advised.hpp>
#include <smalti/lapack/gesvd.hpp>
#include <smalti/lapack/syev.hpp>

namespace smalti {
namespace detail {

SMALTI_DETAIL_DEFINE_CALL(syev);
SMALTI_DETAIL_DEFINE_CALL(gesvd);

/// Checks the thin factors of a singular value decomposition of A.
template <class Matrices, class Left, class Values, class Right>
void check_singular(argument_check& check, const Matrices& A, const Left& U, const Values& sigma, const Right& V) {
  const int count = min(A.shape().rows(), A.shape().cols());
  check.output("U", U, A.shape().rows(), count);
  check.output("sigma", sigma, count, 1);
  check.output("V", V, A.shape().cols(), count);
}

}  // namespace detail

/// Writes the eigenvalues of each item of A to w in ascending order, and its eigenvectors to V.
template <class Executor, class Matrix, class Values, class Vectors, detail::if_executor<Executor> = 0>
status syev(Executor executor, Matrix A, Values w, Vectors V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SYEV(syev, A, w, V)
  {
    const auto matrices = detail::triangle_batch(A);
    const auto values = detail::as_batch(w);
    const auto vectors = detail::as_batch(V);
    const int n = matrices.shape().rows();
    detail::argument_check check(operation::syev, matrices, values, vectors);
    check.input("A", matrices);
    check.square(matrices);
    check.output("w", values, n, 1);
    check.output("V", vectors, n, n);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_advised<operation::syev>(executor, job(detail::syev_call{}, info, check.count()),
                                                detail::reads(matrices), detail::writes(values),
                                                detail::writes(vectors));
  }
}

/// syev, by LAPACK's name for complex numbers.
template <class Executor, class Matrix, class Values, class Vectors, detail::if_executor<Executor> = 0>
status heev(Executor executor, Matrix A, Values w, Vectors V, int* info) {
  return syev(executor, A, w, V, info);
}

/// Writes the singular values of each item of A to sigma in descending order, and its singular vectors to U and V.
template <class Executor, class Matrix, class Left, class Values, class Right, detail::if_executor<Executor> = 0>
status gesvd(Executor executor, Matrix A, Left U, Values sigma, Right V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GESVD(gesvd, A, U, sigma, V)
  {
    const auto matrices = detail::as_batch(A);
    const auto left = detail::as_batch(U);
    const auto values = detail::as_batch(sigma);
    const auto right = detail::as_batch(V);
    detail::argument_check check(operation::gesvd, matrices, left, values, right);
    check.input("A", matrices);
    check_singular(check, matrices, left, values, right);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_advised<operation::gesvd>(executor, job(detail::gesvd_call{}, info, check.count()),
                                                 detail::reads(matrices), detail::writes(left), detail::writes(values),
                                                 detail::writes(right));
  }
}

}  // namespace smalti
