// Reductions of a whole vector or matrix, of any element type. Those of one value a member are in collectives.hpp.
#pragma once

#include <smalti/blas/require_entries.hpp>

namespace smalti {

#define SMALTI_DETAIL_REQUIRE_WHOLE(routine, X) \
  SMALTI_DETAIL_REQUIRE_ENTRIES(routine, X)     \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, X)

/// Combines all entries of x, in a fixed order. `combine` must be associative and commutative. With no entries the
/// result is zero, but for the maximum and minimum of floating-point numbers -infinity and infinity. With a negative
/// extent it is NaN, or zero for a type that has none.
template <class Scope, class X, class Combine = plus, detail::if_scope<Scope> = 0,
          detail::enable_if<detail::has_view<X>> = 0>
SMALTI_INLINE detail::scalar_for<X> reduce(Scope scope, X&& x, Combine combine = {}) {
  SMALTI_DETAIL_REQUIRE_WHOLE(reduce, x)
  SMALTI_DETAIL_DELEGATE(reduce, x, combine)
  {
    using T = detail::scalar_for<X>;
    constexpr bool is_floating = detail::scalar_traits<T>::supported;
    constexpr bool is_extreme = detail::is_same<Combine, maximum> || detail::is_same<Combine, minimum>;
    T result{};
    if (!detail::has_extents(x)) {
      if constexpr (is_floating) result = detail::arch::not_a_number<T>();
    } else if constexpr (detail::is_same<Combine, plus> || (is_floating && is_extreme)) {
      if constexpr (detail::is_same<Combine, maximum>) result = -detail::arch::infinity<T>();
      if constexpr (detail::is_same<Combine, minimum>) result = detail::arch::infinity<T>();
      result = detail::fold_values(scope, result, combine, detail::unchanged{}, x.view());
    } else {
      result = detail::fold_or(
          scope, result, combine, [](detail::own_entry /*at*/, T a) { return a; }, x.view());
    }
    return detail::finish_with(scope, result);
  }
}

namespace detail {

template <class Scope, class X>
SMALTI_INLINE bool has_entry_that_is(bool truth, Scope scope, X x) {
  const auto matches = [&](typename X::scalar a) { return (a != typename X::scalar(0)) == truth ? 1 : 0; };
  return finish_with(scope, fold_values(scope, 0, maximum{}, matches, x)) != 0;
}

}  // namespace detail

/// Whether at least one entry of x is not zero. It is false if an extent is negative.
template <class Scope, class X, detail::if_scope<Scope> = 0, detail::enable_if<detail::has_view<X>> = 0>
SMALTI_INLINE bool any(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_WHOLE(any, x)
  { return detail::has_extents(x) && detail::has_entry_that_is(true, scope, x.view()); }
}

/// Whether no entry of x is zero. It is false if an extent is negative.
template <class Scope, class X, detail::if_scope<Scope> = 0, detail::enable_if<detail::has_view<X>> = 0>
SMALTI_INLINE bool all(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_WHOLE(all, x)
  { return detail::has_extents(x) && !detail::has_entry_that_is(false, scope, x.view()); }
}

}  // namespace smalti
