// The types of the C API.
#pragma once

#ifdef __cplusplus
#define SMALTI_DETAIL_API extern "C" __attribute__((visibility("default")))
#else
#define SMALTI_DETAIL_API __attribute__((visibility("default")))
#endif

/// The numbers are those of cuBLAS.
typedef enum smalti_status {
  SMALTI_STATUS_SUCCESS = 0,
  SMALTI_STATUS_NOT_INITIALIZED = 1,    // The thread has not called smalti_init, or that failed
  SMALTI_STATUS_ALLOC_FAILED = 3,       // smalti_alloc, or the host, is out of memory
  SMALTI_STATUS_INVALID_VALUE = 7,      // A bad argument
  SMALTI_STATUS_ARCH_MISMATCH = 8,      // Never returned
  SMALTI_STATUS_MAPPING_ERROR = 11,     // A transfer failed
  SMALTI_STATUS_EXECUTION_FAILED = 13,  // CUDA refused or reported a fault, or the simulator found one
  SMALTI_STATUS_INTERNAL_ERROR = 14,    // smalti_free failed, or a fault of Smalti's own
  SMALTI_STATUS_NOT_SUPPORTED = 15,     // The executor lacks what the call needs
  SMALTI_STATUS_LICENSE_ERROR = 16      // Never returned
} smalti_status;

/// A cudaStream_t.
typedef struct CUstream_st* smalti_stream;

// With SMALTI_USE_CUCOMPLEX defined, the complex types are those of cuComplex.h. The layout is the same either way.
#ifdef SMALTI_USE_CUCOMPLEX
#include <cuComplex.h>
typedef cuComplex smalti_complex;
typedef cuDoubleComplex smalti_double_complex;
#else
typedef struct __attribute__((aligned(8))) smalti_complex {
  float x, y;
} smalti_complex;
typedef struct __attribute__((aligned(16))) smalti_double_complex {
  double x, y;
} smalti_double_complex;
#endif
