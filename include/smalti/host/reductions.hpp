// Reductions from the host. `results` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/blas/argmax.hpp>
#include <smalti/blas/nrm2.hpp>
#include <smalti/blas/softmax.hpp>
#include <smalti/host/run_entries.hpp>

namespace smalti {
namespace detail {

SMALTI_DETAIL_DEFINE_CALL(dot);
SMALTI_DETAIL_DEFINE_CALL(dotc);
SMALTI_DETAIL_DEFINE_CALL(nrm2);
SMALTI_DETAIL_DEFINE_CALL(asum);
SMALTI_DETAIL_DEFINE_CALL(norm_inf);
SMALTI_DETAIL_DEFINE_CALL(distance_l1);
SMALTI_DETAIL_DEFINE_CALL(iamax);
SMALTI_DETAIL_DEFINE_CALL(iamin);
SMALTI_DETAIL_DEFINE_CALL(argmax);
SMALTI_DETAIL_DEFINE_CALL(argmin);
SMALTI_DETAIL_DEFINE_CALL(reduce);
SMALTI_DETAIL_DEFINE_CALL(any);
SMALTI_DETAIL_DEFINE_CALL(all);
SMALTI_DETAIL_DEFINE_CALL(logsumexp);

}  // namespace detail

/// The sum of x(i) y(i).
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status dot(Executor executor, X x, Y y, detail::pointer_to<detail::scalar_for<X>> results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TWO_VECTORS(dot, x, y)
  {
    return detail::run_entries<detail::dot_call>(executor, results.address, detail::read_operand("x", x),
                                                 detail::read_operand("y", y));
  }
}

/// The sum of conj(x(i)) y(i).
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status dotc(Executor executor, X x, Y y, detail::pointer_to<detail::scalar_for<X>> results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TWO_VECTORS(dotc, x, y)
  {
    return detail::run_entries<detail::dotc_call>(executor, results.address, detail::read_operand("x", x),
                                                  detail::read_operand("y", y));
  }
}

/// The Euclidean norm.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status nrm2(Executor executor, X x, detail::real_for_vector<X>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_NUMBERS(nrm2, x)
  { return detail::run_entries<detail::nrm2_call>(executor, results, detail::read_operand("x", x)); }
}

/// The sum of |re| + |im|.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status asum(Executor executor, X x, detail::real_for_vector<X>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_NUMBERS(asum, x)
  { return detail::run_entries<detail::asum_call>(executor, results, detail::read_operand("x", x)); }
}

/// The largest modulus.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status norm_inf(Executor executor, X x, detail::real_for_vector<X>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_NUMBERS(norm_inf, x)
  { return detail::run_entries<detail::norm_inf_call>(executor, results, detail::read_operand("x", x)); }
}

/// The sum of the moduli of x(i) - y(i).
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status distance_l1(Executor executor, X x, Y y, detail::real_for_vector<X>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TWO_VECTORS(distance_l1, x, y)
  {
    return detail::run_entries<detail::distance_l1_call>(executor, results, detail::read_operand("x", x),
                                                         detail::read_operand("y", y));
  }
}

/// The index of the largest |re| + |im|, counted from 1.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status iamax(Executor executor, X x, int* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_NUMBERS(iamax, x)
  { return detail::run_entries<detail::iamax_call>(executor, results, detail::read_operand("x", x)); }
}

/// The index of the smallest |re| + |im|, counted from 1.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status iamin(Executor executor, X x, int* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_NUMBERS(iamin, x)
  { return detail::run_entries<detail::iamin_call>(executor, results, detail::read_operand("x", x)); }
}

/// The index of the largest element, counted from 0.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status argmax(Executor executor, X x, int* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_KEYS(argmax, x)
  { return detail::run_entries<detail::argmax_call>(executor, results, detail::read_operand("x", x)); }
}

/// The index of the smallest element, counted from 0.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status argmin(Executor executor, X x, int* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_KEYS(argmin, x)
  { return detail::run_entries<detail::argmin_call>(executor, results, detail::read_operand("x", x)); }
}

/// All entries, combined.
template <class Executor, class X, class Combine = plus, detail::if_executor<Executor> = 0>
status reduce(Executor executor, X x, detail::pointer_to<detail::scalar_for<X>> results, Combine combine = {}) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_WHOLE(reduce, x)
  { return detail::run_entries<detail::reduce_call>(executor, results.address, detail::read_operand("x", x), combine); }
}

/// 1 if an entry is not zero, and otherwise 0.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status any(Executor executor, X x, int* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_WHOLE(any, x)
  { return detail::run_entries<detail::any_call>(executor, results, detail::read_operand("x", x)); }
}

/// 1 if no entry is zero, and otherwise 0.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status all(Executor executor, X x, int* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_WHOLE(all, x)
  { return detail::run_entries<detail::all_call>(executor, results, detail::read_operand("x", x)); }
}

/// The logarithm of the sum of exp(x(i)).
template <class Executor, class X, detail::if_executor<Executor> = 0>
status logsumexp(Executor executor, X x, detail::scalar_for<X>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_LOGSUMEXP(x)
  { return detail::run_entries<detail::logsumexp_call>(executor, results, detail::read_operand("x", x)); }
}

}  // namespace smalti
