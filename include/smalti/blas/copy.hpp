// Moves vectors and matrices of any element type. Of a triangle, only the triangle is touched.
#pragma once

#include <smalti/blas/require_entries.hpp>

namespace smalti {

/// y = x. It returns -i if the extents of argument i do not fit.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int copy(Scope scope, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_MAP(copy, x, y)
  {
    if (const int info = detail::pair_misfit(1, x, y)) return info;
    return detail::map_entries(scope, y.view(), detail::unchanged{}, x.view());
  }
}

/// Exchanges x and y. It returns -i if the extents of argument i do not fit.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int swap(Scope scope, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_EXCHANGE(swap, x, y)
  {
    if (const int info = detail::pair_misfit(1, x, y)) return info;
    const auto exchange = [&](detail::own_entry at, detail::scalar_for<X> a, detail::scalar_for<X> b) {
      at.put(x.view(), b);
      at.put(y.view(), a);
    };
    return detail::update_entries(scope, x.view(), exchange, x.view(), y.view());
  }
}

/// Sets every entry of x to `value`. It returns -2 if an extent is negative.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int fill(Scope scope, detail::scalar_for<X> value, X&& x) {
  SMALTI_DETAIL_REQUIRE_TARGET(fill, x)
  {
    if (!detail::has_extents(x)) return -2;
    return detail::map_entries(scope, x.view(), [&] { return value; });
  }
}

}  // namespace smalti
