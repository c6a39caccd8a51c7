// inverse, det and logdet from the host.
#pragma once

#include <smalti/host/lu.hpp>
#include <smalti/lapack/det.hpp>
#include <smalti/lapack/inverse.hpp>

namespace smalti {
namespace detail {

SMALTI_DETAIL_DEFINE_CALL(inverse);
SMALTI_DETAIL_DEFINE_CALL(det);
SMALTI_DETAIL_DEFINE_CALL(logdet);

template <class Executor, class Routine, class Matrix, class Pivots, class Result>
status run_determinant(Executor executor, Routine routine, Matrix A, Pivots pivots, Result* results) {
  const auto matrices = as_batch(A);
  const auto exchanges = pivot_batch(pivots, matrices);
  argument_check check(Routine::op, matrices, exchanges);
  check.output("A", matrices);
  check.square(matrices);
  check.output("pivots", exchanges);
  check_pivot_count(check, exchanges, steps_of(matrices));
  check.results("results", results);
  if (check.ends_call()) return check.verdict();
  return run_advised<Routine::op>(executor, job(routine, results, check.count()), updates(matrices), writes(exchanges));
}

}  // namespace detail

/// Writes the inverse of each item of A to X, which may be the same batch. `info` is in device memory, and gets what
/// each item's call returned.
template <class Executor, class Matrix, class Result, detail::if_executor<Executor> = 0>
status inverse(Executor executor, Matrix A, Result X, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_INVERSE(A, X)
  {
    const auto matrices = detail::as_batch(A);
    const auto inverses = detail::as_batch(X);
    const int n = matrices.shape().rows();
    detail::argument_check check(operation::inverse, matrices, inverses);
    check.input("A", matrices);
    check.square(matrices);
    check.output("X", inverses, n, n);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    constexpr int sides = detail::view_for<Result>::is_static ? 0 : dynamic;
    return detail::run_advised<operation::inverse, sides>(executor, job(detail::inverse_call{}, info, check.count()),
                                                          detail::reads(matrices), detail::writes(inverses));
  }
}

/// results[b] = the determinant of item b of A. Overwrites A and the pivots as getrf does.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status det(Executor executor, Matrix A, Pivots pivots, detail::pointer_to<detail::scalar_for<Matrix>> results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_DET(det, A, pivots)
  { return detail::run_determinant(executor, detail::det_call{}, A, pivots, results.address); }
}

/// The same as a logarithm and a sign.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status logdet(Executor executor, Matrix A, Pivots pivots, log_determinant<detail::scalar_for<Matrix>>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_DET(logdet, A, pivots)
  { return detail::run_determinant(executor, detail::logdet_call{}, A, pivots, results); }
}

}  // namespace smalti
