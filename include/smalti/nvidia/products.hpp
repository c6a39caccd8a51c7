// gemm, gemv and their batches on cuBLASDx.
#pragma once

#include <smalti/blas/gemm_batch.hpp>
#include <smalti/nvidia/resident.hpp>

// Its templates need --expt-relaxed-constexpr. A file with no product can save the time that the header takes.
#if defined(__CUDACC_RELAXED_CONSTEXPR__) && !defined(SMALTI_NO_CUBLASDX) && __has_include(<cublasdx.hpp>)
#include <cublasdx.hpp>
#endif

#if defined(__CUDA_ARCH__) && defined(__CUDACC_RELAXED_CONSTEXPR__) && defined(CUBLASDX_VERSION)

namespace smalti::detail::vendor {

inline constexpr bool has_cublasdx = true;

template <class A>
inline constexpr auto cublasdx_arrangement = A::by_rows ? cublasdx::row_major : cublasdx::col_major;

template <int Threads, int Alignment, class Left, class Right, class Result, class T>
__device__ __forceinline__ void run_cublasdx(T alpha, Left A, Right B, T beta, Result C) {
  namespace dx = cublasdx;
  using product =
      decltype(dx::Function<dx::function::MM>() + dx::Size<Left::rows, Right::cols, Left::cols>() +
               dx::Precision<real_of<T>>() + dx::Type<(is_complex<T> ? dx::type::complex : dx::type::real)>() +
               dx::Arrangement<cublasdx_arrangement<Left>, cublasdx_arrangement<Right>,
                               cublasdx_arrangement<Result>>() +
               dx::Alignment<Alignment, Alignment, Alignment>() + dx::SM<10 * target>() + dx::Block() +
               dx::BlockDim<Threads>());
  using value = typename product::c_value_type;
  const auto own = [](T* data) { return reinterpret_cast<value*>(data); };
  if constexpr (Left::is_packed && Right::is_packed && Result::is_packed) {
    product().execute(*own(&alpha), own(A.data), own(B.data), *own(&beta), own(C.data));
  } else {
    product().execute(*own(&alpha), own(A.data), A.leading, own(B.data), B.leading, *own(&beta), own(C.data),
                      C.leading);
  }
}

/// Whether an operand that is aligned to 16 bytes can be read 16 bytes at a time.
template <class A>
inline constexpr bool has_wide_lines = (A::line_length * sizeof(typename A::scalar) % 16 == 0) && A::is_packed;

template <class Scope, class Left, class Right, class Result, class T>
__device__ __forceinline__ void multiply_one(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  using native = typename Scope::native_scope;
  if (alpha == T(0)) {
    scale_or_clear(unsynced<native>{}, beta, C);
    return finish(scope);
  }
  stage<native> on(scope.scratch);
  const auto a = on.matrix(A);
  const auto b = on.matrix(B);
  const auto c = on.matrix(C, beta != T(0));
  on.publish();
  constexpr bool may_be_wide =
      has_wide_lines<decltype(a)> && has_wide_lines<decltype(b)> && has_wide_lines<decltype(c)>;
  if (may_be_wide && is_aligned(a.data) && is_aligned(b.data) && is_aligned(c.data)) {
    run_cublasdx<Scope::static_size, may_be_wide ? 16 : sizeof(T)>(alpha, a, b, beta, c);
  } else {
    run_cublasdx<Scope::static_size, sizeof(T)>(alpha, a, b, beta, c);
  }
  if (c.is_copy) scope.sync();
  on.put_back(c);
  on.close(scope);
}

/// cuBLASDx has one product to a row of the block, so in one dimension the whole block takes them in turn.
template <class Scope, class Left, class Right, class Beta, class Result, class T>
__device__ __forceinline__ int multiply(Scope scope, T alpha, Left A, Right B, Beta beta, Result C) {
  if (const int info = products_misfit<false>(scope, A, B, C)) return info;
  if constexpr (has_items<Left> || has_items<Right> || has_items<Result>) {
    SMALTI_DETAIL_NO_UNROLL
    for (index_t b = 0; b < count_products(A, B, C); ++b) {
      multiply_one(no_trailing_sync(scope), alpha, item_of(A, b), item_of(B, b), T(beta), item_of(C, b));
    }
    finish(scope);
  } else {
    multiply_one(scope, alpha, A, B, T(beta), C);
  }
  return 0;
}

}  // namespace smalti::detail::vendor

#else

namespace smalti::detail::vendor {

inline constexpr bool has_cublasdx = false;

template <class... Arguments>
SMALTI_HOST_DEVICE int multiply(Arguments... arguments);

}  // namespace smalti::detail::vendor

#endif
