// Scalar functions. The GPU forms of the reciprocals have no branch, so that the compiler can overlap them with other
// work: they sit on the critical path of every factorisation.
#pragma once

#include <smalti/core/scalar.hpp>

#ifndef __CUDACC_RTC__
#include <cstring>
#endif

// A function of the maths library, for the headers of arch/.
#ifdef __CUDA_ARCH__
#define SMALTI_DETAIL_LIBM(name) ::name
#else
#define SMALTI_DETAIL_LIBM(name) __builtin_##name
#endif

namespace smalti::detail::arch {

template <class To, class From>
SMALTI_INLINE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to{};
  memcpy(&to, &from, sizeof(to));
  return to;
}

SMALTI_INLINE float abs(float x) { return SMALTI_DETAIL_LIBM(fabsf)(x); }
SMALTI_INLINE double abs(double x) { return SMALTI_DETAIL_LIBM(fabs)(x); }
SMALTI_INLINE float sqrt(float x) { return SMALTI_DETAIL_LIBM(sqrtf)(x); }
SMALTI_INLINE double sqrt(double x) { return SMALTI_DETAIL_LIBM(sqrt)(x); }

/// The modulus. It overflows only if the result does.
SMALTI_INLINE float abs(complex<float> z) { return SMALTI_DETAIL_LIBM(hypotf)(z.re, z.im); }
SMALTI_INLINE double abs(complex<double> z) { return SMALTI_DETAIL_LIBM(hypot)(z.re, z.im); }

/// The cheap measure of size that BLAS and LAPACK compare: |re| + |im|.
template <class T>
SMALTI_INLINE real_of<T> abs1(T x) {
  return is_complex<T> ? abs(real_part(x)) + abs(imag_part(x)) : abs(real_part(x));
}

/// |x| as two words that order as it does, the leading one first. A float is its own, and only, word.
SMALTI_INLINE float leading_word(float x) { return abs(x); }
SMALTI_INLINE unsigned leading_word(double x) {
  return static_cast<unsigned>(bit_cast<unsigned long long>(x) >> 32) & 0x7fffffffU;
}
SMALTI_INLINE unsigned trailing_word(double x) { return static_cast<unsigned>(bit_cast<unsigned long long>(x)); }

/// The larger of two words. A NaN loses.
SMALTI_INLINE float larger(float a, float b) { return SMALTI_DETAIL_LIBM(fmaxf)(a, b); }
SMALTI_INLINE unsigned larger(unsigned a, unsigned b) { return max(a, b); }

/// The lesser of a and b if `condition` holds, and otherwise a. Left to itself, the compiler makes a run of these into
/// a chain of comparisons and selects, each of which waits for the last.
SMALTI_INLINE unsigned min_if(bool condition, unsigned a, unsigned b) {
#ifdef __CUDA_ARCH__
  asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p min.u32 %0, %0, %2; }" : "+r"(a) : "r"(condition ? 1 : 0), "r"(b));
  return a;
#else
  return condition ? min(a, b) : a;
#endif
}

/// The exponent's bits, where they lie in the leading word. Infinity and NaN have the largest.
SMALTI_INLINE unsigned exponent_word(float x) { return bit_cast<unsigned>(x) & 0x7f800000U; }
SMALTI_INLINE unsigned exponent_word(double x) { return leading_word(x) & 0x7ff00000U; }

/// The power of two (or zero, or infinity) that has this exponent_word.
template <class Real>
SMALTI_INLINE Real from_exponent_word(unsigned word) {
  if constexpr (sizeof(Real) == sizeof(word)) {
    return bit_cast<Real>(word);
  } else {
    return bit_cast<Real>(static_cast<unsigned long long>(word) << 32);
  }
}

SMALTI_INLINE float copysign(float x, float sign) { return SMALTI_DETAIL_LIBM(copysignf)(x, sign); }
SMALTI_INLINE double copysign(double x, double sign) { return SMALTI_DETAIL_LIBM(copysign)(x, sign); }

template <class T>
SMALTI_INLINE T not_a_number() {
#ifdef __CUDA_ARCH__
  return T(__int_as_float(0x7fc00000));
#else
  return T(__builtin_nanf(""));
#endif
}

/// Zero for a subnormal number.
template <class T>
SMALTI_INLINE T flushed(T x) {
  return abs(x) < scalar_traits<T>::smallest_normal ? x * 0 : x;
}

/// The hardware's estimate of 1 / x: 23 bits of a float, 20 of a double. Subnormal numbers count as zero.
SMALTI_INLINE float estimate_reciprocal(float x) {
#ifdef __CUDA_ARCH__
  float r = 0;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return r;
#else
  return flushed(1 / flushed(x));
#endif
}

SMALTI_INLINE double estimate_reciprocal(double x) {
#ifdef __CUDA_ARCH__
  double r = 0;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  return r;
#else
  return flushed(1 / flushed(x));
#endif
}

/// 1 / x within one ulp, if x and the result are normal numbers.
SMALTI_INLINE float quick_reciprocal(float x) { return estimate_reciprocal(x); }

SMALTI_INLINE double quick_reciprocal(double x) {
  double r = estimate_reciprocal(x);
#ifdef __CUDA_ARCH__
  const double error = fma(-x, r, 1.0);  // One cubic step takes it from 2^-20 to 2^-60.
  r = fma(r, fma(error, error, error), r);
#endif
  return r;
}

/// The same, and correctly rounded for all but one number in a hundred. The quick one of a double already is.
SMALTI_INLINE float close_reciprocal(float x) {
  float r = quick_reciprocal(x);
#ifdef __CUDA_ARCH__
  r = fmaf(r, fmaf(-x, r, 1), r);
#endif
  return r;
}

SMALTI_INLINE double close_reciprocal(double x) { return quick_reciprocal(x); }

/// The same with a last Newton step, which rounds correctly in all but rare cases. Zero and infinity are legal too.
template <class T>
SMALTI_INLINE T reciprocal(T x) {
  T r = quick_reciprocal(x);
#ifdef __CUDA_ARCH__
  r = fma(r, fma(-x, r, T(1)), r);
  if (r != r) r = estimate_reciprocal(x);
#endif
  return r;
}

/// 1 / sqrt(x) within two ulp, for a normal number x > 0.
SMALTI_INLINE float quick_reciprocal_root(float x) {
#ifdef __CUDA_ARCH__
  float r = 0;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return r;
#else
  return 1 / sqrt(flushed(x));
#endif
}

SMALTI_INLINE double quick_reciprocal_root(double x) {
#ifdef __CUDA_ARCH__
  double r = 0;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  const double error = fma(-x * r, r, 1.0);
  return fma(r * error, fma(error, 0.375, 0.5), r);
#else
  return static_cast<double>(1 / __builtin_sqrtl(flushed(x)));
#endif
}

/// The same within one ulp and with no bias, which would build up over a long product of rotations.
SMALTI_INLINE float close_reciprocal_root(float x) {
#ifdef __CUDA_ARCH__
  const float r = quick_reciprocal_root(x);
  return fmaf(0.5F * r, fmaf(-x * r, r, 1), r);
#else
  return static_cast<float>(1 / sqrt(double{flushed(x)}));
#endif
}

SMALTI_INLINE double close_reciprocal_root(double x) { return quick_reciprocal_root(x); }

/// 1 / sqrt(x) within two ulp, for any finite x > 0. For other x, the result times x is NaN.
SMALTI_INLINE float reciprocal_root(float x) {
#ifdef __CUDA_ARCH__
  return rsqrtf(x);
#else
  return 1 / sqrt(x);
#endif
}

SMALTI_INLINE double reciprocal_root(double x) {
#ifdef __CUDA_ARCH__
  const bool subnormal = __double2hiint(x) < 0x00100000;
  const double r = quick_reciprocal_root(subnormal ? x * 0x1p54 : x);
  return subnormal ? r * 0x1p27 : r;
#else
  return 1 / sqrt(x);
#endif
}

}  // namespace smalti::detail::arch
