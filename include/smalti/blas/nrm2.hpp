// The norms of a vector. Each is NaN if the vector holds a NaN, or if a length does not fit.
#pragma once

#include <smalti/blas/dot.hpp>

namespace smalti {
namespace detail {

template <class Scope, class X>
SMALTI_INLINE auto euclidean_norm(Scope scope, X x) {
  using T = typename X::scalar;
  using real = real_of<T>;
  using traits = scalar_traits<real>;
  const auto squares = [&](real factor) SMALTI_INLINE_LAMBDA {
    return sum_of(
        scope, [&](T a) { return squared_magnitude(a * factor); }, x);
  };
  // One plain pass nearly always serves. A sum that overflowed, or that is small enough to have lost terms to
  // underflow, is taken again at another scale.
  const real sum = squares(1);
  const bool is_small = sum < traits::smallest_normal / traits::epsilon;
  const bool is_large = sum > traits::largest;
  bool repeats = is_small || is_large;
  if constexpr (Scope::is_grid) repeats = scope.anywhere(repeats);
  if (!repeats) return arch::sqrt(sum);
  constexpr real up = traits::rescale;
  constexpr real down = 1 / up;
  return arch::sqrt(squares(is_small ? up : (is_large ? down : 1))) * (is_small ? down : (is_large ? up : 1));
}

template <class X>
using real_for_vector = real_of<scalar_for<X>>;

}  // namespace detail

/// The Euclidean norm of x, in every member. It neither overflows nor underflows unless the result does.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::real_for_vector<X> nrm2(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_NUMBERS(nrm2, x)
  SMALTI_DETAIL_DELEGATE(nrm2, x)
  {
    if (x.rows() < 0) return detail::arch::not_a_number<detail::real_for_vector<X>>();
    return detail::finish_with(scope, detail::euclidean_norm(scope, x.view()));
  }
}

/// The sum of |x(i)|, in every member. As in BLAS, a complex number counts as |re| + |im|.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::real_for_vector<X> asum(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_NUMBERS(asum, x)
  {
    if (x.rows() < 0) return detail::arch::not_a_number<detail::real_for_vector<X>>();
    const auto size = [](detail::scalar_for<X> a) { return detail::arch::abs1(a); };
    return detail::finish_with(scope, detail::sum_of(scope, size, x.view()));
  }
}

/// The largest modulus in x, in every member.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::real_for_vector<X> norm_inf(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_NUMBERS(norm_inf, x)
  {
    using real = detail::real_for_vector<X>;
    if (x.rows() < 0) return detail::arch::not_a_number<real>();
    const auto modulus = [](detail::scalar_for<X> a) { return detail::arch::abs(a); };
    return detail::finish_with(scope, detail::fold_values(scope, real(0), maximum{}, modulus, x.view()));
  }
}

/// The sum of the moduli of x(i) - y(i), in every member.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::real_for_vector<X> distance_l1(Scope scope, X&& x, Y&& y) {
  SMALTI_DETAIL_REQUIRE_TWO_VECTORS(distance_l1, x, y)
  {
    using T = detail::scalar_for<X>;
    if (detail::pair_misfit(1, x, y) != 0) return detail::arch::not_a_number<detail::real_of<T>>();
    const auto distance = [](T a, T b) { return detail::arch::abs(a - b); };
    return detail::finish_with(scope, detail::sum_of(scope, distance, x.view(), y.view()));
  }
}

}  // namespace smalti
