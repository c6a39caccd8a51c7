// getrf, getrs, gesv and laswp from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_advised.hpp>
#include <smalti/lapack/gesv.hpp>
#include <smalti/lapack/laswp.hpp>

namespace smalti {
namespace detail {

SMALTI_DETAIL_DEFINE_CALL(getrf);
SMALTI_DETAIL_DEFINE_CALL(getrs);
SMALTI_DETAIL_DEFINE_CALL(gesv);
SMALTI_DETAIL_DEFINE_CALL(laswp);

template <class Matrices>
int steps_of(const Matrices& A) {
  return min(A.shape().rows(), A.shape().cols());
}

template <class Batch>
bool is_shared([[maybe_unused]] const Batch& A) {
  if constexpr (Batch::is_strided) {
    return A.stride == 0;
  } else {
    return false;
  }
}

/// The pivots of a batch of matrices. A bare pointer holds one set of `steps` for each matrix, so a shared matrix
/// shares its set.
template <int StaticSteps, class Pivots, class Matrices>
auto pivot_batch(Pivots pivots, [[maybe_unused]] const Matrices& A, [[maybe_unused]] int steps) {
  if constexpr (is_pointer<Pivots>) {
    using item = matrix_view<std::remove_pointer_t<Pivots>, StaticSteps, 1, 1, 0>;
    return batch(item(pivots, steps, 1, 1, 0), A.count, is_shared(A) ? 0 : steps);
  } else if constexpr (is_same<Pivots, no_pivoting_t>) {
    return as_batch(pivot_view(pivots, steps));
  } else {
    return as_batch(pivots);
  }
}

/// The same with the steps of a factorisation.
template <class Pivots, class Matrices>
auto pivot_batch(Pivots pivots, const Matrices& A) {
  return pivot_batch<static_steps<typename Matrices::item>>(pivots, A, steps_of(A));
}

/// Checks that each item of the pivots has so many, whichever way they were passed.
template <class Pivots>
void check_pivot_count(argument_check& check, const Pivots& pivots, int steps) {
  const int count = pivot_count<Pivots>(steps);
  check.extents("pivots", pivots, is_reversed<Pivots> ? 1 : count, is_reversed<Pivots> ? count : 1);
}

}  // namespace detail

/// Overwrites each item of A with its LU factors, and writes its pivots.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status getrf(Executor executor, Matrix A, Pivots pivots, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_LU(getrf, A, pivots)
  {
    const auto matrices = detail::as_batch(A);
    const auto exchanges = detail::pivot_batch(pivots, matrices);
    detail::argument_check check(operation::getrf, matrices, exchanges);
    check.output("A", matrices);
    check.output("pivots", exchanges);
    detail::check_pivot_count(check, exchanges, detail::steps_of(matrices));
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    constexpr operation op = detail::is_pivoted<Pivots> ? operation::getrf : operation::getrf_no_pivoting;
    return detail::run_advised<op>(executor, job(detail::getrf_call{}, info, check.count()), detail::updates(matrices),
                                   detail::writes(exchanges));
  }
}

/// Solves A X = B for each item from the factors of getrf, and overwrites B with X. An item with a pivot out of range
/// keeps its B, and gets an info of -2 if `info` is given.
template <class Executor, class Matrix, class Pivots, class Sides, detail::if_executor<Executor> = 0>
status getrs(Executor executor, Matrix A, Pivots pivots, Sides B, int* info = nullptr) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GETRS(A, pivots, B)
  {
    const auto matrices = detail::as_batch(A);
    const auto exchanges = detail::pivot_batch(pivots, matrices);
    const auto sides = detail::as_batch(B);
    detail::argument_check check(operation::getrs, matrices, exchanges, sides);
    check.input("A", matrices);
    check.system(matrices, "B", sides);
    check.input("pivots", exchanges);
    detail::check_pivot_count(check, exchanges, matrices.shape().rows());
    if (info != nullptr) check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_advised<operation::getrs, detail::static_sides<detail::view_for<Sides>>>(
        executor, job(detail::getrs_call{}, info, check.count()), detail::reads(matrices), detail::reads(exchanges),
        detail::updates(sides));
  }
}

/// Solves A X = B for each item. Overwrites A and the pivots as getrf does and, where info is 0, B with X.
template <class Executor, class Matrix, class Pivots, class Sides, detail::if_executor<Executor> = 0>
status gesv(Executor executor, Matrix A, Pivots pivots, Sides B, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GESV(A, pivots, B)
  {
    const auto matrices = detail::as_batch(A);
    const auto exchanges = detail::pivot_batch(pivots, matrices);
    const auto sides = detail::as_batch(B);
    detail::argument_check check(operation::gesv, matrices, exchanges, sides);
    check.output("A", matrices);
    check.system(matrices, "B", sides);
    check.output("pivots", exchanges);
    detail::check_pivot_count(check, exchanges, detail::steps_of(matrices));
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    constexpr operation op = detail::is_pivoted<Pivots> ? operation::gesv : operation::gesv_no_pivoting;
    return detail::run_advised<op, detail::static_sides<detail::view_for<Sides>>>(
        executor, job(detail::gesv_call{}, info, check.count()), detail::updates(matrices), detail::writes(exchanges),
        detail::updates(sides));
  }
}

/// Exchanges the rows of each item of A as its pivots say. An item with a pivot out of range stays as it is, and gets
/// an info of -2 if `info` is given.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status laswp(Executor executor, Matrix A, Pivots pivots, int* info = nullptr) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_LASWP(A, pivots)
  {
    const auto matrices = detail::as_batch(A);
    const int rows = matrices.shape().rows();
    const auto exchanges = detail::pivot_batch<detail::view_for<Matrix>::static_rows>(pivots, matrices, rows);
    detail::argument_check check(operation::laswp, matrices, exchanges);
    check.output("A", matrices);
    check.input("pivots", exchanges);
    detail::check_pivot_count(check, exchanges, detail::min(detail::upright(exchanges.shape()).rows(), rows));
    if (info != nullptr) check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_advised<operation::laswp>(executor, job(detail::laswp_call{}, info, check.count()),
                                                 detail::updates(matrices), detail::reads(exchanges));
  }
}

}  // namespace smalti
