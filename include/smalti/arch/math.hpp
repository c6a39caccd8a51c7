// Scalar functions. The GPU forms of the reciprocals have no branch, so that the compiler can overlap them with other
// work: they sit on the critical path of every factorisation.
#pragma once

#include <smalti/core/scalar.hpp>

#ifdef __CUDA_ARCH__
#define SMALTI_DETAIL_LIBM(name) ::name
#else
#define SMALTI_DETAIL_LIBM(name) __builtin_##name
#endif

namespace smalti::detail::arch {

SMALTI_INLINE float abs(float x) { return SMALTI_DETAIL_LIBM(fabsf)(x); }
SMALTI_INLINE double abs(double x) { return SMALTI_DETAIL_LIBM(fabs)(x); }
SMALTI_INLINE float sqrt(float x) { return SMALTI_DETAIL_LIBM(sqrtf)(x); }
SMALTI_INLINE double sqrt(double x) { return SMALTI_DETAIL_LIBM(sqrt)(x); }

/// The larger of two numbers. A NaN loses.
SMALTI_INLINE float larger(float a, float b) { return SMALTI_DETAIL_LIBM(fmaxf)(a, b); }
SMALTI_INLINE double larger(double a, double b) { return SMALTI_DETAIL_LIBM(fmax)(a, b); }

template <class T>
SMALTI_INLINE T not_a_number() {
#ifdef __CUDA_ARCH__
  return __int_as_float(0x7fc00000);
#else
  return __builtin_nanf("");
#endif
}

/// 1 / x within one ulp, if x and the result are normal numbers.
SMALTI_INLINE float quick_reciprocal(float x) {
#ifdef __CUDA_ARCH__
  float r = 0;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return r;
#else
  return 1 / x;
#endif
}

SMALTI_INLINE double quick_reciprocal(double x) {
#ifdef __CUDA_ARCH__
  double r = 0;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  const double error = fma(-x, r, 1.0);  // About 2^-20, and one cubic step leaves 2^-60.
  return fma(r, fma(error, error, error), r);
#else
  return 1 / x;
#endif
}

/// The same with a last Newton step, which rounds correctly in all but rare cases.
template <class T>
SMALTI_INLINE T reciprocal(T x) {
#ifdef __CUDA_ARCH__
  const T r = quick_reciprocal(x);
  return fma(r, fma(-x, r, T(1)), r);
#else
  return 1 / x;
#endif
}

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
  const double normal = subnormal ? x * 0x1p54 : x;
  double r = 0;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(normal));
  const double error = fma(-normal * r, r, 1.0);
  r = fma(r * error, fma(error, 0.375, 0.5), r);
  return subnormal ? r * 0x1p27 : r;
#else
  return 1 / sqrt(x);
#endif
}

}  // namespace smalti::detail::arch

#undef SMALTI_DETAIL_LIBM
