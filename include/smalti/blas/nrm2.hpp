#pragma once

#include <smalti/blas/dot.hpp>

namespace smalti {
namespace detail {

template <class Scope, class X>
SMALTI_INLINE auto euclidean_norm(Scope scope, X x) {
  using T = typename X::scalar;
  using real = real_of<T>;
  using traits = scalar_traits<real>;
  const auto squares = [&](real factor) {
    return sum_of(scope, x, x, [&](T a, T /*same*/) { return squared_magnitude(a * factor); });
  };
  // One plain pass nearly always serves. A sum that overflowed, or that is small enough to have lost terms to
  // underflow, is taken again at another scale.
  const real sum = squares(1);
  constexpr real safely_normal = traits::smallest_normal / traits::epsilon;
  if (!(sum < safely_normal || sum > traits::largest)) return arch::sqrt(sum);
  constexpr real up = traits::rescale;
  constexpr real down = 1 / up;
  const bool is_small = sum < safely_normal;
  return arch::sqrt(squares(is_small ? up : down)) * (is_small ? down : up);
}

}  // namespace detail

/// The Euclidean norm of x, in every member. It neither overflows nor underflows unless the result does. It is NaN if
/// the length is negative.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::real_of<detail::scalar_for<X>> nrm2(Scope scope, X&& x) {
  SMALTI_DETAIL_REQUIRE_INPUT(nrm2, x)
  SMALTI_DETAIL_REQUIRE_VECTOR(nrm2, x)
  {
    if (x.rows() < 0) return detail::arch::not_a_number<detail::real_of<detail::scalar_for<X>>>();
    const auto norm = detail::euclidean_norm(scope, x.view());
    detail::finish_reduction(scope);
    return norm;
  }
}

}  // namespace smalti
