// Lets a program written for the legacy cublas.h compile unchanged, and call libsmalti. Put this folder first on the
// include path, as the CMake target smalti::cublas_compat does.
#pragma once

#if defined(CUBLAS_V2_H_) || defined(CUBLAS_API_H_)
#error "Smalti's cublas.h cannot be included beside a header of cuBLAS."
#endif
#ifdef SMALTI_DETAIL_API
#error "Include cublas.h before <smalti/blas.h>."
#endif

// NVIDIA's header brings these, so programs rely on them. With no toolkit there are only the types.
#if __has_include(<stdint.h>)
#include <stdint.h>
#endif
#if __has_include(<cuda_runtime.h>) && __has_include(<cuComplex.h>)
#include <cuda_runtime.h>
#ifndef SMALTI_USE_CUCOMPLEX
#define SMALTI_USE_CUCOMPLEX
#endif
#endif

#include <smalti/blas.h>

#ifndef SMALTI_USE_CUCOMPLEX
typedef smalti_stream cudaStream_t;
typedef smalti_complex cuComplex, cuFloatComplex;
typedef smalti_double_complex cuDoubleComplex;
#endif

#define CUBLAS_H_
#define CUBLAS_API_H_
#define CUBLASAPI
#define CUBLASWINAPI

typedef smalti_status cublasStatus_t;
#define cublasStatus cublasStatus_t

#define CUBLAS_STATUS_SUCCESS SMALTI_STATUS_SUCCESS
#define CUBLAS_STATUS_NOT_INITIALIZED SMALTI_STATUS_NOT_INITIALIZED
#define CUBLAS_STATUS_ALLOC_FAILED SMALTI_STATUS_ALLOC_FAILED
#define CUBLAS_STATUS_INVALID_VALUE SMALTI_STATUS_INVALID_VALUE
#define CUBLAS_STATUS_ARCH_MISMATCH SMALTI_STATUS_ARCH_MISMATCH
#define CUBLAS_STATUS_MAPPING_ERROR SMALTI_STATUS_MAPPING_ERROR
#define CUBLAS_STATUS_EXECUTION_FAILED SMALTI_STATUS_EXECUTION_FAILED
#define CUBLAS_STATUS_INTERNAL_ERROR SMALTI_STATUS_INTERNAL_ERROR
#define CUBLAS_STATUS_NOT_SUPPORTED SMALTI_STATUS_NOT_SUPPORTED
#define CUBLAS_STATUS_LICENSE_ERROR SMALTI_STATUS_LICENSE_ERROR

/// The release whose cublas.h this header matches.
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 1
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 130100

static inline cublasStatus_t cublasGetVersion(int* version) {
  const cublasStatus_t status = smalti_get_version(version);
  if (status == CUBLAS_STATUS_SUCCESS) *version = CUBLAS_VERSION;
  return status;
}

#define cublasInit smalti_init_all_threads
#define cublasShutdown smalti_shutdown
#define cublasGetError smalti_get_error
#define cublasGetStatusName smalti_get_status_name
#define cublasGetStatusString smalti_get_status_string
#define cublasXerbla smalti_xerbla
#define cublasAlloc smalti_alloc
#define cublasFree smalti_free
#define cublasSetKernelStream smalti_set_kernel_stream
#define cublasSetVector smalti_set_vector
#define cublasGetVector smalti_get_vector
#define cublasSetMatrix smalti_set_matrix
#define cublasGetMatrix smalti_get_matrix
#define cublasSetVectorAsync smalti_set_vector_async
#define cublasGetVectorAsync smalti_get_vector_async
#define cublasSetMatrixAsync smalti_set_matrix_async
#define cublasGetMatrixAsync smalti_get_matrix_async

// Level 1
#define cublasSaxpy smalti_saxpy
#define cublasDaxpy smalti_daxpy
#define cublasCaxpy smalti_caxpy
#define cublasZaxpy smalti_zaxpy
#define cublasSscal smalti_sscal
#define cublasDscal smalti_dscal
#define cublasCscal smalti_cscal
#define cublasZscal smalti_zscal
#define cublasCsscal smalti_csscal
#define cublasZdscal smalti_zdscal
#define cublasScopy smalti_scopy
#define cublasDcopy smalti_dcopy
#define cublasCcopy smalti_ccopy
#define cublasZcopy smalti_zcopy
#define cublasSswap smalti_sswap
#define cublasDswap smalti_dswap
#define cublasCswap smalti_cswap
#define cublasZswap smalti_zswap
#define cublasSdot smalti_sdot
#define cublasDdot smalti_ddot
#define cublasCdotu smalti_cdotu
#define cublasZdotu smalti_zdotu
#define cublasCdotc smalti_cdotc
#define cublasZdotc smalti_zdotc
#define cublasSnrm2 smalti_snrm2
#define cublasDnrm2 smalti_dnrm2
#define cublasScnrm2 smalti_scnrm2
#define cublasDznrm2 smalti_dznrm2
#define cublasSasum smalti_sasum
#define cublasDasum smalti_dasum
#define cublasScasum smalti_scasum
#define cublasDzasum smalti_dzasum
#define cublasIsamax smalti_isamax
#define cublasIdamax smalti_idamax
#define cublasIcamax smalti_icamax
#define cublasIzamax smalti_izamax
#define cublasIsamin smalti_isamin
#define cublasIdamin smalti_idamin
#define cublasIcamin smalti_icamin
#define cublasIzamin smalti_izamin
#define cublasSrot smalti_srot
#define cublasDrot smalti_drot
#define cublasCsrot smalti_csrot
#define cublasZdrot smalti_zdrot
#define cublasCrot smalti_crot
#define cublasZrot smalti_zrot
#define cublasSrotg smalti_srotg
#define cublasDrotg smalti_drotg
#define cublasCrotg smalti_crotg
#define cublasZrotg smalti_zrotg
#define cublasSrotm smalti_srotm
#define cublasDrotm smalti_drotm
#define cublasSrotmg smalti_srotmg
#define cublasDrotmg smalti_drotmg

// Level 2
#define cublasSgemv smalti_sgemv
#define cublasDgemv smalti_dgemv
#define cublasCgemv smalti_cgemv
#define cublasZgemv smalti_zgemv
#define cublasSgbmv smalti_sgbmv
#define cublasDgbmv smalti_dgbmv
#define cublasCgbmv smalti_cgbmv
#define cublasZgbmv smalti_zgbmv
#define cublasSsymv smalti_ssymv
#define cublasDsymv smalti_dsymv
#define cublasChemv smalti_chemv
#define cublasZhemv smalti_zhemv
#define cublasSsbmv smalti_ssbmv
#define cublasDsbmv smalti_dsbmv
#define cublasChbmv smalti_chbmv
#define cublasZhbmv smalti_zhbmv
#define cublasSspmv smalti_sspmv
#define cublasDspmv smalti_dspmv
#define cublasChpmv smalti_chpmv
#define cublasZhpmv smalti_zhpmv
#define cublasStrmv smalti_strmv
#define cublasDtrmv smalti_dtrmv
#define cublasCtrmv smalti_ctrmv
#define cublasZtrmv smalti_ztrmv
#define cublasStbmv smalti_stbmv
#define cublasDtbmv smalti_dtbmv
#define cublasCtbmv smalti_ctbmv
#define cublasZtbmv smalti_ztbmv
#define cublasStpmv smalti_stpmv
#define cublasDtpmv smalti_dtpmv
#define cublasCtpmv smalti_ctpmv
#define cublasZtpmv smalti_ztpmv
#define cublasStrsv smalti_strsv
#define cublasDtrsv smalti_dtrsv
#define cublasCtrsv smalti_ctrsv
#define cublasZtrsv smalti_ztrsv
#define cublasStbsv smalti_stbsv
#define cublasDtbsv smalti_dtbsv
#define cublasCtbsv smalti_ctbsv
#define cublasZtbsv smalti_ztbsv
#define cublasStpsv smalti_stpsv
#define cublasDtpsv smalti_dtpsv
#define cublasCtpsv smalti_ctpsv
#define cublasZtpsv smalti_ztpsv
#define cublasSger smalti_sger
#define cublasDger smalti_dger
#define cublasCgeru smalti_cgeru
#define cublasZgeru smalti_zgeru
#define cublasCgerc smalti_cgerc
#define cublasZgerc smalti_zgerc
#define cublasSsyr smalti_ssyr
#define cublasDsyr smalti_dsyr
#define cublasCher smalti_cher
#define cublasZher smalti_zher
#define cublasSspr smalti_sspr
#define cublasDspr smalti_dspr
#define cublasChpr smalti_chpr
#define cublasZhpr smalti_zhpr
#define cublasSsyr2 smalti_ssyr2
#define cublasDsyr2 smalti_dsyr2
#define cublasCher2 smalti_cher2
#define cublasZher2 smalti_zher2
#define cublasSspr2 smalti_sspr2
#define cublasDspr2 smalti_dspr2
#define cublasChpr2 smalti_chpr2
#define cublasZhpr2 smalti_zhpr2

// Level 3
#define cublasSgemm smalti_sgemm
#define cublasDgemm smalti_dgemm
#define cublasCgemm smalti_cgemm
#define cublasZgemm smalti_zgemm
#define cublasSsymm smalti_ssymm
#define cublasDsymm smalti_dsymm
#define cublasCsymm smalti_csymm
#define cublasZsymm smalti_zsymm
#define cublasChemm smalti_chemm
#define cublasZhemm smalti_zhemm
#define cublasSsyrk smalti_ssyrk
#define cublasDsyrk smalti_dsyrk
#define cublasCsyrk smalti_csyrk
#define cublasZsyrk smalti_zsyrk
#define cublasCherk smalti_cherk
#define cublasZherk smalti_zherk
#define cublasSsyr2k smalti_ssyr2k
#define cublasDsyr2k smalti_dsyr2k
#define cublasCsyr2k smalti_csyr2k
#define cublasZsyr2k smalti_zsyr2k
#define cublasCher2k smalti_cher2k
#define cublasZher2k smalti_zher2k
#define cublasStrmm smalti_strmm
#define cublasDtrmm smalti_dtrmm
#define cublasCtrmm smalti_ctrmm
#define cublasZtrmm smalti_ztrmm
#define cublasStrsm smalti_strsm
#define cublasDtrsm smalti_dtrsm
#define cublasCtrsm smalti_ctrsm
#define cublasZtrsm smalti_ztrsm
