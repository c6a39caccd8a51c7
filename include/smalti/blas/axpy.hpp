// Scales and adds vectors or matrices. What a zero multiplies is not read. Of a triangle, only the triangle is touched.
// Each routine returns -i if the extents of argument i do not fit.
#pragma once

#include <smalti/blas/copy.hpp>

namespace smalti {

#define SMALTI_DETAIL_REQUIRE_SCAL(Alpha, x)      \
  SMALTI_DETAIL_REQUIRE_INPUT(scal, x)            \
  SMALTI_DETAIL_REQUIRE_WRITABLE_ENTRIES(scal, x) \
  SMALTI_DETAIL_REQUIRE_MULTIPLIER(scal, alpha, Alpha, x)

#define SMALTI_DETAIL_REQUIRE_AXPY(routine, x, y) \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, x)         \
  SMALTI_DETAIL_REQUIRE_MAP(routine, x, y)

/// x = alpha x. For a complex x, alpha may be real.
template <class Scope, class Alpha, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int scal(Scope scope, Alpha alpha, X&& x) {
  SMALTI_DETAIL_REQUIRE_SCAL(Alpha, x)
  {
    using T = detail::scalar_for<X>;
    const auto factor = static_cast<detail::factor_for<Alpha, T>>(alpha);
    if (!detail::has_extents(x)) return -2;
    if (T(factor) == T(0)) return fill(scope, T(0), x);
    return detail::map_entries(
        scope, x.view(), [&](T a) { return factor * a; }, x.view());
  }
}

/// y = alpha x + y.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int axpy(Scope scope, detail::scalar_for<Y> alpha, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_AXPY(axpy, x, y)
  {
    using T = detail::scalar_for<Y>;
    if (const int info = detail::pair_misfit(2, x, y)) return info;
    if (alpha == T(0)) {
      detail::finish(scope);
      return 0;
    }
    return detail::map_entries(
        scope, y.view(), [&](T a, T b) { return alpha * a + b; }, x.view(), y.view());
  }
}

/// y = alpha x + beta y.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int axpby(Scope scope, detail::scalar_for<Y> alpha, X&& x, detail::scalar_for<Y> beta, Y&& y) {
  SMALTI_DETAIL_REQUIRE_AXPY(axpby, x, y)
  {
    using T = detail::scalar_for<Y>;
    if (!detail::has_extents(x)) return -2;
    if (!detail::same_extents(x, y)) return -4;
    if (alpha == T(0)) return scal(scope, beta, y);
    if (beta == T(0))
      return detail::map_entries(
          scope, y.view(), [&](T a) { return alpha * a; }, x.view());
    return detail::map_entries(
        scope, y.view(), [&](T a, T b) { return alpha * a + beta * b; }, x.view(), y.view());
  }
}

}  // namespace smalti
