// Where the extremes lie. A NaN beats every number, as it does for sm::maximum, and the lowest index wins a tie.
#pragma once

#include <smalti/blas/reduce.hpp>

namespace smalti {

template <class Key, class Index = int>
struct keyed_index {
  Key key;
  Index index;
};

namespace detail {

template <bool Largest>
struct more_extreme {
  template <class Key, class Index>
  SMALTI_INLINE keyed_index<Key, Index> operator()(keyed_index<Key, Index> a, keyed_index<Key, Index> b) const {
    return beats(b.key, a.key) || (!beats(a.key, b.key) && b.index < a.index) ? b : a;
  }

  template <class Key>
  SMALTI_INLINE static bool beats(Key a, Key b) {
    return (Largest ? b < a : a < b) || (a != a && b == b);
  }
};

/// The index of the extreme key(x(i)), or -1 if x has no elements. It ends the call.
template <bool Largest, class Scope, class X, class KeyOf>
SMALTI_INLINE int index_of_extreme(Scope scope, X x, KeyOf key) {
  using T = typename X::scalar;
  using candidate = keyed_index<decltype(key(T{}))>;
  if (x.rows() < 0) return -1;
  const auto term = [&](own_entry at, T a) { return candidate{key(a), at.i.index}; };
  return finish_with(scope, fold_or(scope, candidate{{}, -1}, more_extreme<Largest>{}, term, x).index);
}

struct blas_magnitude {
  template <class T>
  SMALTI_INLINE real_of<T> operator()(T a) const {
    return arch::abs1(a);
  }
};

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_KEYS(routine, x) \
  SMALTI_DETAIL_REQUIRE_WHOLE(routine, x)      \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, x)     \
  SMALTI_DETAIL_REQUIRE_ORDERED(routine, x)

/// Of one pair from each member, that with the largest key.
template <class Scope, class Key, class Index, detail::if_scope<Scope> = 0>
SMALTI_INLINE keyed_index<Key, Index> argmax(Scope scope, Key key, Index index) {
  return reduce(detail::undelegated(scope), keyed_index<Key, Index>{key, index}, detail::more_extreme<true>{});
}

/// Of one pair from each member, that with the smallest key.
template <class Scope, class Key, class Index, detail::if_scope<Scope> = 0>
SMALTI_INLINE keyed_index<Key, Index> argmin(Scope scope, Key key, Index index) {
  return reduce(detail::undelegated(scope), keyed_index<Key, Index>{key, index}, detail::more_extreme<false>{});
}

/// The index of the largest element, counted from 0. It is -1 if there is none.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int argmax(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_KEYS(argmax, x)
  { return detail::index_of_extreme<true>(scope, x.view(), detail::unchanged{}); }
}

/// The index of the smallest element, counted from 0. It is -1 if there is none.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int argmin(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_KEYS(argmin, x)
  { return detail::index_of_extreme<false>(scope, x.view(), detail::unchanged{}); }
}

/// The index of the largest |re| + |im|, counted from 1 as in BLAS. It is 0 if there is none.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int iamax(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_NUMBERS(iamax, x)
  { return detail::index_of_extreme<true>(scope, x.view(), detail::blas_magnitude{}) + 1; }
}

/// The index of the smallest |re| + |im|, counted from 1 as in BLAS. It is 0 if there is none.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int iamin(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_NUMBERS(iamin, x)
  { return detail::index_of_extreme<false>(scope, x.view(), detail::blas_magnitude{}) + 1; }
}

}  // namespace smalti
