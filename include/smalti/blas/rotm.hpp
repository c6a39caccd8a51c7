// Modified Givens rotations, which keep the square roots of their scale factors d1 and d2 apart.
#pragma once

#include <smalti/arch/exponent.hpp>
#include <smalti/blas/require_entries.hpp>

namespace smalti {

/// The matrix H, laid out as the five parameters of BLAS. A flag of 0 implies h11 = h22 = 1, one of 1 implies h21 = -1
/// and h12 = 1, one of -2 implies the identity, and one of -1 nothing.
template <class T>
struct modified_rotation {
  T flag, h11, h21, h12, h22;
};

/// What rotmg finds: H, and the new values of its first three arguments.
template <class T>
struct modified_givens {
  modified_rotation<T> H;
  T d1, d2, x1;
};

namespace detail {

/// fraction * 2^exponent. A few products and quotients of these round as those of T do, and never leave the range.
template <class T>
struct unbounded_real {
  T fraction;
  int exponent;

  SMALTI_INLINE static unbounded_real of(T x) {
    int power = 0;
    const T rest = arch::frexp(x, &power);
    return {rest, power};
  }

  SMALTI_INLINE unbounded_real operator*(unbounded_real x) const {
    return {fraction * x.fraction, exponent + x.exponent};
  }
  SMALTI_INLINE unbounded_real operator/(unbounded_real x) const {
    return {fraction / x.fraction, exponent - x.exponent};
  }

  /// The number times 2^power.
  SMALTI_INLINE T scaled(int power = 0) const { return arch::ldexp(fraction, exponent + power); }
};

/// BLAS keeps a scale factor d between 2^-24 and 2^24, in steps of 2^24. This is the power of two that the steps move
/// from the root of d into its row of H.
template <class T>
SMALTI_INLINE int power_to_move(unbounded_real<T> d) {
  int power = 0;
  while (arch::abs(d.scaled(-2 * power)) >= T(0x1p24)) power += 12;
  while (d.fraction != 0 && arch::abs(d.scaled(-2 * power)) <= T(0x1p-24)) power -= 12;
  return power;
}

template <class T>
SMALTI_INLINE modified_givens<T> rescaled_givens(T flag, const unbounded_real<T> (&H)[2][2], unbounded_real<T> d1,
                                                 unbounded_real<T> d2, unbounded_real<T> x1) {
  const int top = power_to_move(d1);
  const int bottom = power_to_move(d2);
  return {{top != 0 || bottom != 0 ? -1 : flag, H[0][0].scaled(top), H[1][0].scaled(bottom), H[0][1].scaled(top),
           H[1][1].scaled(bottom)},
          d1.scaled(-2 * top),
          d2.scaled(-2 * bottom),
          x1.scaled(top)};
}

}  // namespace detail

/// The H that zeroes the second element of (sqrt(d1) x1, sqrt(d2) y1). Nothing overflows or underflows on the way. As
/// in BLAS all is zero, with a flag of -1, if there is no such H. If an argument is not finite, all is NaN instead.
template <class T>
SMALTI_INLINE modified_givens<T> rotmg(T d1, detail::bare<T> d2, detail::bare<T> x1, detail::bare<T> y1) {
  static_assert(detail::is_same<T, float> || detail::is_same<T, double>,
                "smalti::rotmg: d1 must be a float or a double. This routine has no complex form.");
  using wide = detail::unbounded_real<T>;
  const auto all_of = [](T value) { return modified_givens<T>{{-1, value, value, value, value}, value, value, value}; };
  if (d1 * 0 + d2 * 0 + x1 * 0 + y1 * 0 != 0) return all_of(detail::arch::not_a_number<T>());
  if (d1 < 0) return all_of(0);
  if (d2 == 0 || y1 == 0) return {{-2, 1, 0, 0, 1}, d1, d2, x1};

  const wide one{1, 0}, minus_one{-1, 0};
  const wide first = wide::of(d1), second = wide::of(d2), x = wide::of(x1), y = wide::of(y1);
  const wide p1 = first * x, p2 = second * y;
  if (detail::arch::abs((p1 * x / (p2 * y)).scaled()) > 1) {
    const wide H[2][2] = {{one, p2 / p1}, {minus_one * y / x, one}};
    const wide u{1 - (H[0][1] * H[1][0]).scaled(), 0};
    return u.fraction > 0 ? detail::rescaled_givens<T>(0, H, first / u, second / u, x * u) : all_of(0);
  }
  if (d2 < 0) return all_of(0);
  const wide H[2][2] = {{p1 / p2, one}, {minus_one, x / y}};
  const wide u{1 + (H[0][0] * H[1][1]).scaled(), 0};
  return detail::rescaled_givens<T>(1, H, second / u, first / u, y * u);
}

#define SMALTI_DETAIL_REQUIRE_ROTM(x, y) \
  SMALTI_DETAIL_REQUIRE_INPUT(rotm, x)   \
  SMALTI_DETAIL_REQUIRE_REAL(rotm, x)    \
  SMALTI_DETAIL_REQUIRE_EXCHANGE(rotm, x, y)

/// (x, y) = (h11 x + h12 y, h21 x + h22 y). It returns -i if the extents of argument i do not fit.
template <class Scope, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int rotm(Scope scope, X&& x, Y&& y, modified_rotation<detail::scalar_for<X>> H) {
  SMALTI_DETAIL_REQUIRE_ROTM(x, y)
  {
    using T = detail::scalar_for<X>;
    if (const int info = detail::pair_misfit(1, x, y)) return info;
    if (H.flag == 0) H = {-1, 1, H.h21, H.h12, 1};
    if (H.flag > 0) H = {-1, H.h11, -1, 1, H.h22};
    const auto rotate = [&](detail::own_entry at, T a, T b) {
      if (H.flag == -2) return;
      at.put(x.view(), H.h11 * a + H.h12 * b);
      at.put(y.view(), H.h21 * a + H.h22 * b);
    };
    return detail::update_entries(scope, x.view(), rotate, x.view(), y.view());
  }
}

}  // namespace smalti
