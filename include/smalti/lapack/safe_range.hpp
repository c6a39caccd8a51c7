// Takes the operands of a least-squares problem away from overflow and underflow, as LAPACK's drivers do.
#pragma once

#include <smalti/lapack/rescaling.hpp>
#include <smalti/scope/map_fold.hpp>

namespace smalti::detail {

/// run_if, but skipped when no team in step wants it.
template <class Team, class Body>
SMALTI_INLINE void run_if_any(Team team, bool wanted, Body body) {
  if (anywhere(team, wanted)) run_if(team, wanted, body);
}

/// A(i, j) *= factor_of(i) if `wanted`, which it seldom is. Only then does the team meet, before and after.
template <class Team, class View, class Factors>
SMALTI_INLINE void multiply_rows_if(Team team, bool wanted, View A, Factors factor_of) {
  run_if_any(team, wanted, [&](auto members) SMALTI_INLINE_LAMBDA {
    members.sync();
    const auto multiply = [&](own_entry at, typename View::scalar a) { at.put(A, a * factor_of(at.i.index)); };
    update_entries(members, A, multiply, A);
  });
}

template <class Team, class View, class T>
SMALTI_INLINE void multiply_entries(Team team, View A, T factor) {
  multiply_rows_if(team, factor != 1, A, [factor](int /*i*/) { return factor; });
}

/// Multiplies a view by the power of two that takes it away from the ends of the range, where lengths overflow and
/// subnormal numbers lose digits. Returns that factor, which is nearly always 1.
template <class Team, class View, class T = real_of<typename View::scalar>>
SMALTI_INLINE T bring_into_range(Team team, View A) {
  using traits = scalar_traits<T>;
  constexpr T least = traits::smallest_normal / traits::epsilon;
  const T size = arch::from_exponent_word<T>(largest_exponent_word(team, A));
  const T factor = size > 1 / least ? traits::epsilon : size < least ? 1 / (traits::epsilon * traits::epsilon) : 1;
  multiply_entries(team, A, factor);
  return factor;
}

}  // namespace smalti::detail
