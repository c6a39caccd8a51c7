// softmax and logsumexp. Both subtract the largest element first, so that nothing overflows.
#pragma once

#include <smalti/blas/require_entries.hpp>

namespace smalti {
namespace detail {

/// It passes over a NaN, which spoils the sum of exponentials instead.
template <class Scope, class X>
SMALTI_INLINE auto largest_number(Scope scope, X x) {
  using T = typename X::scalar;
  return fold_values(
      scope, -arch::infinity<T>(), [](T a, T b) { return max(a, b); }, unchanged{}, x);
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_SOFTMAX(x, y)        \
  SMALTI_DETAIL_REQUIRE_TWO_VECTORS(softmax, x, y) \
  SMALTI_DETAIL_REQUIRE_REAL(softmax, x)           \
  SMALTI_DETAIL_REQUIRE_WRITABLE_ENTRIES(softmax, y)

#define SMALTI_DETAIL_REQUIRE_LOGSUMEXP(x)    \
  SMALTI_DETAIL_REQUIRE_NUMBERS(logsumexp, x) \
  SMALTI_DETAIL_REQUIRE_REAL(logsumexp, x)

/// y(i) = exp(x(i)) / sum of exp(x(j)), where y may be x itself. All of y is NaN if x holds a NaN or +infinity, or
/// nothing but -infinity. It returns -i if the length of argument i does not fit.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int softmax(Scope scope, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_SOFTMAX(x, y)
  SMALTI_DETAIL_DELEGATE(softmax, x, y)
  {
    using T = detail::scalar_for<X>;
    if (const int info = detail::pair_misfit(1, x, y)) return info;
    const T shift = detail::largest_number(scope, x.view());
    const auto weight = [&](T a) { return detail::arch::exp(a - shift); };
    const T share = detail::arch::close_reciprocal(detail::sum_of(scope, weight, x.view()));
    if constexpr (Scope::is_grid) scope.sync();  // A copy of the grid may still be reading.
    return detail::map_entries(
        scope, y.view(), [&](T a) { return weight(a) * share; }, x.view());
  }
}

/// The logarithm of the sum of exp(x(i)), in every member. It is NaN if x holds a NaN or its length is negative.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::scalar_for<X> logsumexp(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_LOGSUMEXP(x)
  {
    using T = detail::scalar_for<X>;
    if (x.rows() < 0) return detail::arch::not_a_number<T>();
    const T largest = detail::largest_number(scope, x.view());
    const T shift = detail::arch::abs(largest) == detail::arch::infinity<T>() ? T(0) : largest;
    const T sum = detail::sum_of(
        scope, [&](T a) { return detail::arch::exp(a - shift); }, x.view());
    return detail::finish_with(scope, shift + detail::arch::log(sum));
  }
}

}  // namespace smalti
