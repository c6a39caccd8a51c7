// Level 1 of the C API: vectors.
#pragma once

#include <smalti/c/types.h>

/// y = alpha x + y
SMALTI_DETAIL_API void smalti_saxpy(int n, float alpha, const float* x, int incx, float* y, int incy);
SMALTI_DETAIL_API void smalti_daxpy(int n, double alpha, const double* x, int incx, double* y, int incy);
SMALTI_DETAIL_API void smalti_caxpy(int n, smalti_complex alpha, const smalti_complex* x, int incx, smalti_complex* y,
                                    int incy);
SMALTI_DETAIL_API void smalti_zaxpy(int n, smalti_double_complex alpha, const smalti_double_complex* x, int incx,
                                    smalti_double_complex* y, int incy);

/// x = alpha x. A NaN stays, even if alpha is zero.
SMALTI_DETAIL_API void smalti_sscal(int n, float alpha, float* x, int incx);
SMALTI_DETAIL_API void smalti_dscal(int n, double alpha, double* x, int incx);
SMALTI_DETAIL_API void smalti_cscal(int n, smalti_complex alpha, smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_zscal(int n, smalti_double_complex alpha, smalti_double_complex* x, int incx);
SMALTI_DETAIL_API void smalti_csscal(int n, float alpha, smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_zdscal(int n, double alpha, smalti_double_complex* x, int incx);

/// y = x
SMALTI_DETAIL_API void smalti_scopy(int n, const float* x, int incx, float* y, int incy);
SMALTI_DETAIL_API void smalti_dcopy(int n, const double* x, int incx, double* y, int incy);
SMALTI_DETAIL_API void smalti_ccopy(int n, const smalti_complex* x, int incx, smalti_complex* y, int incy);
SMALTI_DETAIL_API void smalti_zcopy(int n, const smalti_double_complex* x, int incx, smalti_double_complex* y,
                                    int incy);

/// Exchanges x and y.
SMALTI_DETAIL_API void smalti_sswap(int n, float* x, int incx, float* y, int incy);
SMALTI_DETAIL_API void smalti_dswap(int n, double* x, int incx, double* y, int incy);
SMALTI_DETAIL_API void smalti_cswap(int n, smalti_complex* x, int incx, smalti_complex* y, int incy);
SMALTI_DETAIL_API void smalti_zswap(int n, smalti_double_complex* x, int incx, smalti_double_complex* y, int incy);

/// x^T y, and for dotc x^H y
SMALTI_DETAIL_API float smalti_sdot(int n, const float* x, int incx, const float* y, int incy);
SMALTI_DETAIL_API double smalti_ddot(int n, const double* x, int incx, const double* y, int incy);
SMALTI_DETAIL_API smalti_complex smalti_cdotu(int n, const smalti_complex* x, int incx, const smalti_complex* y,
                                              int incy);
SMALTI_DETAIL_API smalti_double_complex smalti_zdotu(int n, const smalti_double_complex* x, int incx,
                                                     const smalti_double_complex* y, int incy);
SMALTI_DETAIL_API smalti_complex smalti_cdotc(int n, const smalti_complex* x, int incx, const smalti_complex* y,
                                              int incy);
SMALTI_DETAIL_API smalti_double_complex smalti_zdotc(int n, const smalti_double_complex* x, int incx,
                                                     const smalti_double_complex* y, int incy);

/// x^T y and sb + x^T y, summed in double. cublas.h lacks these two.
SMALTI_DETAIL_API double smalti_dsdot(int n, const float* x, int incx, const float* y, int incy);
SMALTI_DETAIL_API float smalti_sdsdot(int n, float sb, const float* x, int incx, const float* y, int incy);

/// The 2-norm of x, safe over the whole range
SMALTI_DETAIL_API float smalti_snrm2(int n, const float* x, int incx);
SMALTI_DETAIL_API double smalti_dnrm2(int n, const double* x, int incx);
SMALTI_DETAIL_API float smalti_scnrm2(int n, const smalti_complex* x, int incx);
SMALTI_DETAIL_API double smalti_dznrm2(int n, const smalti_double_complex* x, int incx);

/// The sum of |re| + |im| over x
SMALTI_DETAIL_API float smalti_sasum(int n, const float* x, int incx);
SMALTI_DETAIL_API double smalti_dasum(int n, const double* x, int incx);
SMALTI_DETAIL_API float smalti_scasum(int n, const smalti_complex* x, int incx);
SMALTI_DETAIL_API double smalti_dzasum(int n, const smalti_double_complex* x, int incx);

/// The first place, counted from 1, where |re| + |im| is largest or smallest
SMALTI_DETAIL_API int smalti_isamax(int n, const float* x, int incx);
SMALTI_DETAIL_API int smalti_idamax(int n, const double* x, int incx);
SMALTI_DETAIL_API int smalti_icamax(int n, const smalti_complex* x, int incx);
SMALTI_DETAIL_API int smalti_izamax(int n, const smalti_double_complex* x, int incx);
SMALTI_DETAIL_API int smalti_isamin(int n, const float* x, int incx);
SMALTI_DETAIL_API int smalti_idamin(int n, const double* x, int incx);
SMALTI_DETAIL_API int smalti_icamin(int n, const smalti_complex* x, int incx);
SMALTI_DETAIL_API int smalti_izamin(int n, const smalti_double_complex* x, int incx);

/// (x, y) = (c x + s y, c y - conj(s) x)
SMALTI_DETAIL_API void smalti_srot(int n, float* x, int incx, float* y, int incy, float c, float s);
SMALTI_DETAIL_API void smalti_drot(int n, double* x, int incx, double* y, int incy, double c, double s);
SMALTI_DETAIL_API void smalti_csrot(int n, smalti_complex* x, int incx, smalti_complex* y, int incy, float c, float s);
SMALTI_DETAIL_API void smalti_zdrot(int n, smalti_double_complex* x, int incx, smalti_double_complex* y, int incy,
                                    double c, double s);
SMALTI_DETAIL_API void smalti_crot(int n, smalti_complex* x, int incx, smalti_complex* y, int incy, float c,
                                   smalti_complex s);
SMALTI_DETAIL_API void smalti_zrot(int n, smalti_double_complex* x, int incx, smalti_double_complex* y, int incy,
                                   double c, smalti_double_complex s);

/// The rotation that takes (a, b) to (r, 0). It leaves r in a, and in a real b the z of BLAS. All in host memory.
SMALTI_DETAIL_API void smalti_srotg(float* a, float* b, float* c, float* s);
SMALTI_DETAIL_API void smalti_drotg(double* a, double* b, double* c, double* s);
SMALTI_DETAIL_API void smalti_crotg(smalti_complex* a, smalti_complex b, float* c, smalti_complex* s);
SMALTI_DETAIL_API void smalti_zrotg(smalti_double_complex* a, smalti_double_complex b, double* c,
                                    smalti_double_complex* s);

/// Applies a modified rotation to (x, y). Its five parameters are in host memory.
SMALTI_DETAIL_API void smalti_srotm(int n, float* x, int incx, float* y, int incy, const float* param);
SMALTI_DETAIL_API void smalti_drotm(int n, double* x, int incx, double* y, int incy, const double* param);

/// Makes a modified rotation, and overwrites d1, d2 and x1. All in host memory.
SMALTI_DETAIL_API void smalti_srotmg(float* d1, float* d2, float* x1, const float* y1, float* param);
SMALTI_DETAIL_API void smalti_drotmg(double* d1, double* d2, double* x1, const double* y1, double* param);
