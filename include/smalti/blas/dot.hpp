#pragma once

#include <smalti/blas/require_entries.hpp>

namespace smalti {

/// The sum of x(i) y(i), in every member. It is NaN if the lengths differ or are negative.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::scalar_for<X> dot(Scope scope, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_TWO_VECTORS(dot, x, y)
  SMALTI_DETAIL_DELEGATE(dot, x, y)
  {
    using T = detail::scalar_for<X>;
    if (detail::pair_misfit(1, x, y) != 0) return detail::arch::not_a_number<T>();
    const auto product = [](T a, T b) { return a * b; };
    return detail::finish_with(scope, detail::sum_of(scope, product, x.view(), y.view()));
  }
}

/// The sum of conj(x(i)) y(i), likewise.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::scalar_for<X> dotc(Scope scope, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_TWO_VECTORS(dotc, x, y)
  { return dot(scope, conjugated(x), y); }
}

}  // namespace smalti
