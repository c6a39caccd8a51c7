#pragma once

#include <smalti/blas/require.hpp>

namespace smalti {
namespace detail {

/// The sum over i of term(x(i), y(i)), in every member.
template <class Scope, class X, class Y, class Term>
SMALTI_INLINE auto sum_of(Scope scope, X x, Y y, Term term) {
  decltype(term(typename X::scalar{}, typename Y::scalar{})) sum = 0;
  if constexpr (X::is_tile || Y::is_tile) {
    const auto team = grid_in<tile_grid<Scope>>(scope);
    const register_matrix<typename X::scalar, X::static_rows, 1, tile_grid<Scope>> owner(team);
    const auto left = owner.by_rows(consult(team, x).column(step{}, every()));
    const auto right = owner.by_rows(consult(team, y).column(step{}, every()));
    owner.template for_stored<form::general>([&](place i, place /*j*/) {
      if (team.stores()) sum += term(left[i], right[i]);
    });
  } else {
    for (index_t i = scope.rank(); i < x.rows(); i += scope.size()) {
      sum += term(x.load(static_cast<int>(i)), y.load(static_cast<int>(i)));
    }
  }
  return reduce(scope, sum);
}

/// The last barrier of a reduction. It lets the caller overwrite the inputs, and a block's reduce has already had one.
template <class Scope>
SMALTI_INLINE void finish_reduction([[maybe_unused]] Scope scope) {
  if constexpr (!Scope::is_block) finish(scope);
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_DOT(x, y)  \
  SMALTI_DETAIL_REQUIRE_INPUT(dot, x)    \
  SMALTI_DETAIL_REQUIRE_INPUT(dot, y)    \
  SMALTI_DETAIL_REQUIRE_ALIKE(dot, x, y) \
  SMALTI_DETAIL_REQUIRE_VECTOR(dot, x)   \
  SMALTI_DETAIL_REQUIRE_VECTOR(dot, y)   \
  SMALTI_DETAIL_REQUIRE_MATCH(dot, x, rows, y, rows)

/// The sum of x(i) y(i), in every member. It is NaN if the lengths differ or are negative.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::scalar_for<X> dot(Scope scope, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_DOT(x, y)
  {
    using T = detail::scalar_for<X>;
    if (x.rows() != y.rows() || x.rows() < 0) return detail::arch::not_a_number<T>();
    const T sum = detail::sum_of(scope, x.view(), y.view(), [](T a, T b) { return a * b; });
    detail::finish_reduction(scope);
    return sum;
  }
}

}  // namespace smalti
