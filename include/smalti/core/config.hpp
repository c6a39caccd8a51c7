// The macros that let one source serve g++, nvcc and NVRTC.
#pragma once

#define SMALTI_VERSION_MAJOR 0
#define SMALTI_VERSION_MINOR 1
#define SMALTI_VERSION_PATCH 0

// Marks a function that runs on the GPU, on the host and in the simulator.
#ifdef __CUDACC__
#define SMALTI_HOST_DEVICE __host__ __device__
#else
#define SMALTI_HOST_DEVICE
#endif

// A tile stays in registers only if every call is inlined and every loop over it is unrolled. The host needs neither,
// and compiles far faster without them.
#ifdef __CUDA_ARCH__
#define SMALTI_DETAIL_PRAGMA(text) _Pragma(#text)
#define SMALTI_INLINE __host__ __device__ __forceinline__
#define SMALTI_INLINE_LAMBDA __attribute__((always_inline))
#define SMALTI_DETAIL_UNROLL SMALTI_DETAIL_PRAGMA(unroll)
#define SMALTI_DETAIL_UNROLL_BY(count) SMALTI_DETAIL_PRAGMA(unroll count)
#else
#define SMALTI_INLINE SMALTI_HOST_DEVICE inline
#define SMALTI_INLINE_LAMBDA
#define SMALTI_DETAIL_UNROLL
#define SMALTI_DETAIL_UNROLL_BY(count)
#endif
#define SMALTI_DETAIL_NO_UNROLL SMALTI_DETAIL_UNROLL_BY(1)

namespace smalti {

/// An extent, a stride or a thread count that is known only at run time.
inline constexpr int dynamic = -1;

/// Offsets, strides and batch counts.
using index_t = long long;

}  // namespace smalti
