// The portable tilings of each arithmetic.
#pragma once

#include <smalti/gemm/portable/cuda_core_warp.hpp>
#include <smalti/gemm/portable/main_loop.hpp>
#include <smalti/gemm/portable/tensor_core_warp.hpp>

namespace smalti::detail::matmul {

template <class Arithmetic>
struct mma_large {
  using warp = tensor_core_warp<Arithmetic, 64, 64>;
  static constexpr block_plan plan{"mma_128x128", 2, 2, 1, 2, 4, 2, true, 400, 1500};
};
template <class Arithmetic>
struct mma_deep {
  using warp = tensor_core_warp<Arithmetic, 32, 32>;
  static constexpr block_plan plan{"mma_32x32", 1, 1, 4, 2, 3, 4, true, 100, 1500};
};
template <class Arithmetic>
struct mma_double {
  using warp = tensor_core_warp<Arithmetic, 64, 32, 4>;
  static constexpr block_plan plan{"mma_128x64", 2, 2, 1, 4, 3, 2, true, 55, 1500};
};
template <class Arithmetic>
struct mma_complex {
  using warp = complex_tensor_core_warp<Arithmetic, 32, 32>;
  static constexpr block_plan plan{"mma_64x64", 2, 2, 1, 2, 3, 2, true, 55, 1500};
};
template <class Arithmetic>
struct fma_large {
  using warp = cuda_core_warp<Arithmetic, 64, 64>;
  static constexpr block_plan plan{"fma_128x128", 2, 2, 1, 8, 3, 2, true, 45, 1500};
};
template <class Arithmetic>
struct fma_small {
  using warp = cuda_core_warp<Arithmetic, 32, 16>;
  static constexpr block_plan plan{"fma_32x32", 1, 2, 2, 8, 3, 4, false, 20, 1500};
};

template <class Arithmetic>
constexpr auto portable_loops() {
  using T = typename Arithmetic::left;
  using A = Arithmetic;
  constexpr loop_list<portable_loop<A, fma_small<A>>> small;
  if constexpr (is_same<T, float> && !is_same<typename A::mode, tf32>) {
    return loop_list<portable_loop<A, fma_large<A>>>{} + small;
#ifndef SMALTI_NO_TENSOR_CORES
  } else if constexpr (is_same<T, double>) {
    return loop_list<portable_loop<A, mma_double<A>>>{} + small;
  } else if constexpr (is_same<T, complex<double>>) {
    return loop_list<portable_loop<A, mma_complex<A>>>{} + small;
  } else if constexpr (!is_complex<T>) {
    return loop_list<portable_loop<A, mma_large<A>>, portable_loop<A, mma_deep<A>>>{} + small;
#endif
  } else {
    return small;
  }
}

}  // namespace smalti::detail::matmul
