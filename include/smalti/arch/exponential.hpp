// Exponentials, logarithms and binary exponents, at the full accuracy of each platform's maths library.
#pragma once

#include <smalti/arch/math.hpp>

namespace smalti::detail::arch {

SMALTI_INLINE float exp(float x) { return SMALTI_DETAIL_LIBM(expf)(x); }
SMALTI_INLINE double exp(double x) { return SMALTI_DETAIL_LIBM(exp)(x); }
SMALTI_INLINE float log(float x) { return SMALTI_DETAIL_LIBM(logf)(x); }
SMALTI_INLINE double log(double x) { return SMALTI_DETAIL_LIBM(log)(x); }
SMALTI_INLINE float erf(float x) { return SMALTI_DETAIL_LIBM(erff)(x); }
SMALTI_INLINE double erf(double x) { return SMALTI_DETAIL_LIBM(erf)(x); }

/// x = fraction * 2^exponent, with 1/2 <= |fraction| < 1 unless x is zero.
SMALTI_INLINE float frexp(float x, int* exponent) { return SMALTI_DETAIL_LIBM(frexpf)(x, exponent); }
SMALTI_INLINE double frexp(double x, int* exponent) { return SMALTI_DETAIL_LIBM(frexp)(x, exponent); }

template <class T>
SMALTI_INLINE T infinity() {
  return T(bit_cast<float>(0x7f800000U));
}

}  // namespace smalti::detail::arch
