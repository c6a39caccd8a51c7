// The portable tilings of each arithmetic. All but the largest for complex double fit the 99 KB of shared memory that
// sm_86 allows a block, and those that sm_75 can run fit its 64 KB.
#pragma once

#include <smalti/gemm/portable/complex_tensor_core_warp.hpp>
#include <smalti/gemm/portable/cuda_core_warp.hpp>
#include <smalti/gemm/portable/main_loop.hpp>

namespace smalti::detail::matmul {
namespace portable {

/// The figure for A, of those for each type that is not complex.
template <class A>
constexpr float by_type(float f64, float f32, float f16, float f8, float i8, float i4, float bit_and, float bit_xor) {
  using T = typename A::left;
  if (is_same<T, bit>) return is_same<typename A::mode, xor_popcount> ? bit_xor : bit_and;
  if (sizeof(T) == 1) return is_float8<T> ? f8 : is_int8<T> ? i8 : i4;
  return sizeof(T) == 2 ? f16 : sizeof(T) == 4 ? f32 : f64;
}

// A plan is {name, warps down, across, teams, steps, copy steps, stages, blocks, is aligned, TFLOP/s, ns for a piece}.

template <class A>
struct mma_128x128 {
  using warp = tensor_core_warp<A, 64, 64>;
  static constexpr float rate = by_type<A>(0, 150, 405, 400, 800, 800, 3000, 2500);
  static constexpr block_plan plan{"mma_128x128", 2, 2, 1, 2, 1, 4, 2, true, rate, 3000};
};

template <class A>
struct mma_64x64 {
  using warp = tensor_core_warp<A, 64, 32>;
  static constexpr float rate = by_type<A>(0, 100, 270, 270, 500, 500, 2000, 2000);
  static constexpr block_plan plan{"mma_64x64", 1, 2, 2, 2, 1, 3, 3, true, rate, 1500};
};

// Double takes the shallow atom, whose operands need half the registers.

template <class A>
struct double_128x64 {
  using warp = tensor_core_warp<A, 64, 32, 4>;
  static constexpr block_plan plan{"mma_128x64", 2, 2, 1, 4, 1, 3, 2, true, 57, 3000};
};

template <class A>
struct double_32x32 {
  using warp = tensor_core_warp<A, 32, 32, 4>;
  static constexpr block_plan plan{"mma_32x32", 1, 1, 4, 2, 1, 3, 4, false, 34, 1500};
};

/// Blocks that have a multiprocessor each stay in step, and so find each other's slices in the L2 cache. That saves
/// reads from memory, whose power would lower the clock. The deepest atom keeps the tensor cores busiest, and its
/// operands leave registers for no larger tile.
template <class A>
struct complex_64x64_deep {
  using warp = complex_tensor_core_warp<A, 32, 16, 16>;
  static constexpr block_plan plan{"mma_64x64_deep", 2, 4, 1, 4, 2, 3, 1, true, 62, 3000};
};

template <class A>
struct complex_64x64 {
  using warp = complex_tensor_core_warp<A, 32, 32>;
  static constexpr block_plan plan{"mma_64x64", 2, 2, 1, 2, 1, 4, 2, true, 53, 3000};
};

template <class A>
struct complex_32x32 {
  using warp = complex_tensor_core_warp<A, 16, 16>;
  static constexpr block_plan plan{"mma_32x32", 2, 2, 1, 4, 1, 3, 4, true, 47, 1500};
};

template <class A>
struct float_128x128 {
  using warp = cuda_core_warp<A, 64, 64>;
  static constexpr block_plan plan{"fma_128x128", 2, 2, 1, 16, 4, 3, 2, true, 50, 3000};
};

template <class A>
struct complex_128x64 {
  using warp = cuda_core_warp<A, 64, 32>;
  static constexpr block_plan plan{"fma_128x64", 2, 2, 1, 8, 1, 3, 2, true, 53, 3000};
};

/// For words of 4 bytes. A narrow type's steps take many more instructions, so it has fewer.
template <class A>
struct fma_64x64 {
  using warp = cuda_core_warp<A, 32, 32>;
  static constexpr int steps = sizeof(typename A::left) == 4 ? 16 : 4;
  static constexpr float rate = by_type<A>(0, 42, 30, 20, 80, 60, 200, 200);
  static constexpr block_plan plan{"fma_64x64", 2, 2, 1, steps, 1, 3, 4, false, rate, 1500};
};

template <class A>
struct fma_32x32 {
  using T = typename A::left;
  static constexpr int across = sizeof(T) == 4 ? 1 : 2;
  using warp = cuda_core_warp<A, 32, 32 / across>;
  static constexpr float rate = is_complex<T> ? (sizeof(T) == 8 ? 48 : 22) : (sizeof(T) == 4 ? 35 : 20);
  static constexpr block_plan plan{"fma_32x32", 1,    across, 4 / across, 8, 1, 3, sizeof(T) == 16 ? 3 : 4,
                                   false,       rate, 1500};
};

template <class A, template <class> class... Choices>
using loops = loop_list<portable_loop<A, Choices<A>>...>;

#ifdef SMALTI_NO_TENSOR_CORES
constexpr bool uses_tensor_cores = false;
#else
constexpr bool uses_tensor_cores = true;
#endif

}  // namespace portable

/// A type whose tensor cores came after sm_75 also has a tiling on the CUDA cores.
template <class A>
constexpr auto portable_loops() {
  using namespace portable;
  using T = typename A::left;
  if constexpr (is_same<T, float> && !(uses_tensor_cores && is_same<typename A::mode, tf32>)) {
    return loops<A, float_128x128, fma_64x64, fma_32x32>{};
  } else if constexpr (is_same<T, complex<float>>) {
    return loops<A, complex_128x64, fma_32x32>{};
  } else if constexpr (!uses_tensor_cores) {
    return conditional<(sizeof(T) > 4), loops<A, fma_32x32>, loops<A, fma_64x64>>{};
  } else if constexpr (is_same<T, double>) {
    return loops<A, double_128x64, double_32x32, fma_32x32>{};
  } else if constexpr (is_same<T, complex<double>>) {
    return loops<A, complex_64x64_deep, complex_64x64, complex_32x32, fma_32x32>{};
  } else if constexpr (mma_64x64<A>::warp::least_sm > 75) {
    return loops<A, mma_128x128, mma_64x64, fma_64x64>{};
  } else {
    return loops<A, mma_128x128, mma_64x64>{};
  }
}

}  // namespace smalti::detail::matmul
