// The reciprocal square root of a number that is known to be normal, which saves the scaling of subnormal ones.
#pragma once

#include <smalti/arch/math.hpp>

namespace smalti::detail::arch {

/// 1 / sqrt(x) within two ulp, for a positive normal x. That of 1 is exact.
SMALTI_INLINE float normal_reciprocal_root(float x) {
#ifdef __CUDA_ARCH__
  float r = 0;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return r;
#else
  return 1 / sqrt(flushed(x));
#endif
}

SMALTI_INLINE double normal_reciprocal_root(double x) {
#ifdef __CUDA_ARCH__
  double r = 0;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  const double error = fma(-x * r, r, 1.0);
  return fma(r * error, fma(error, 0.375, 0.5), r);
#else
  return 1 / sqrt(flushed(x));
#endif
}

}  // namespace smalti::detail::arch
