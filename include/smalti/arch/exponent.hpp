// Between numbers and their binary exponents.
#pragma once

#include <smalti/arch/math.hpp>

namespace smalti::detail::arch {

/// x times 2^exponent, rounded once.
SMALTI_INLINE float ldexp(float x, int exponent) { return SMALTI_DETAIL_LIBM(ldexpf)(x, exponent); }
SMALTI_INLINE double ldexp(double x, int exponent) { return SMALTI_DETAIL_LIBM(ldexp)(x, exponent); }

SMALTI_INLINE float log2(float x) { return SMALTI_DETAIL_LIBM(log2f)(x); }
SMALTI_INLINE double log2(double x) { return SMALTI_DETAIL_LIBM(log2)(x); }

/// The floor of log2 |x|, for a normal number.
template <class Real>
SMALTI_INLINE int exponent_of(Real x) {
  const unsigned octave = exponent_word(scalar_traits<Real>::smallest_normal);
  return static_cast<int>(exponent_word(x) / octave) - static_cast<int>(exponent_word(Real(1)) / octave);
}

}  // namespace smalti::detail::arch
