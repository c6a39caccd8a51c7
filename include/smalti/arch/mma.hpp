// The tensor cores' double-precision product.
#pragma once

#include <smalti/arch/warp.hpp>

namespace smalti::detail::arch {

/// C (16 x 8) += A (16 x 4) B (4 x 8), by a whole warp, in full double precision. With g = lane / 4 and t = lane % 4,
/// a lane holds a[h] = A(g + 8h, t), b = B(t, g) and c[h][e] = C(g + 8h, 2t + e).
SMALTI_INLINE void mma_16x8x4(double (&c)[2][2], const double (&a)[2], double b) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
               : "+d"(c[0][0]), "+d"(c[0][1]), "+d"(c[1][0]), "+d"(c[1][1])
               : "d"(a[0]), "d"(a[1]), "d"(b));
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  SMALTI_UNROLL
  for (int h = 0; h < 2; ++h) {
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(c[h][0]), "+d"(c[h][1])
                 : "d"(a[h]), "d"(b));
  }
#else
  // Older GPUs and the simulator gather the operands by shuffles.
  const int t = lane() % 4;
  for (int k = 0; k < 4; ++k) {
    const double left[2] = {shuffle<4>(full_mask, a[0], k), shuffle<4>(full_mask, a[1], k)};
    for (int e = 0; e < 2; ++e) {
      const double right = shuffle(full_mask, b, 4 * (2 * t + e) + k);
      for (int h = 0; h < 2; ++h) c[h][e] += left[h] * right;
    }
  }
#endif
}

}  // namespace smalti::detail::arch
