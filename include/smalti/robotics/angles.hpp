// Angles in the plane, in radians. Every result is in (-pi, pi], with pi rounded to the type.
#pragma once

#include <smalti/arch/trigonometry.hpp>
#include <smalti/robotics/arithmetic.hpp>

namespace smalti {
namespace detail {

/// What a whole turn loses when it is rounded to T.
template <class T>
inline constexpr T turn_remainder = T(2.4492935982947064e-16 + 2 * (arch::pi<double> - arch::pi<T>));

/// The angle less its nearest number of whole turns, or near a tie the other one.
template <class T>
SMALTI_INLINE T without_turns(T angle) {
  if (arch::abs(angle) < 1 / scalar_traits<T>::epsilon) {
    const T turns = arch::rint(angle * (1 / (2 * arch::pi<T>)));
    return arch::multiply_add(-turns, turn_remainder<T>, arch::multiply_add(-turns, 2 * arch::pi<T>, angle));
  }
  const auto circle = arch::sincos(angle);  // T cannot count so many turns.
  return arch::atan2(circle.sin, circle.cos);
}

}  // namespace detail

/// The angle less whole turns. One that is in range keeps its bits, and Inf gives NaN.
template <class T>
SMALTI_INLINE T wrap_angle(T angle) {
  constexpr bool is_real = detail::is_same<T, float> || detail::is_same<T, double>;
  static_assert(is_real, "smalti::wrap_angle: the angle must be float or double. Convert it first.");
  if constexpr (is_real) {
    constexpr T pi = detail::arch::pi<T>;
    if (angle <= -pi || angle > pi) angle = detail::without_turns(angle);
    if (angle <= -pi) return angle + 2 * pi;
    if (angle > pi) return angle - 2 * pi;
  }
  return angle;
}

/// angle - target, the shorter way round.
template <class T>
SMALTI_INLINE T angle_error(T angle, T target) {
  const T error = angle - target;  // Past half a turn, its rounding may have lost the answer.
  return wrap_angle(detail::arch::abs(error) <= detail::arch::pi<T> ? error : wrap_angle(angle) - wrap_angle(target));
}

/// The angle that is this fraction of the way along the shorter arc. Opposite angles are joined anticlockwise.
template <class T>
SMALTI_INLINE T interpolate_angle(T from, T to, detail::parameter<T> fraction) {
  return wrap_angle(wrap_angle(from) + fraction * angle_error(to, from));
}

}  // namespace smalti
