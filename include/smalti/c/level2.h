// Level 2 of the C API: a matrix and vectors. op(A) is A, A^T or A^H as trans is 'N', 'T' or 'C'.
#pragma once

#include <smalti/c/types.h>

/// y = alpha op(A) x + beta y, for a general or a banded A
SMALTI_DETAIL_API void smalti_sgemv(char trans, int m, int n, float alpha, const float* A, int lda, const float* x,
                                    int incx, float beta, float* y, int incy);
SMALTI_DETAIL_API void smalti_dgemv(char trans, int m, int n, double alpha, const double* A, int lda, const double* x,
                                    int incx, double beta, double* y, int incy);
SMALTI_DETAIL_API void smalti_cgemv(char trans, int m, int n, smalti_complex alpha, const smalti_complex* A, int lda,
                                    const smalti_complex* x, int incx, smalti_complex beta, smalti_complex* y,
                                    int incy);
SMALTI_DETAIL_API void smalti_zgemv(char trans, int m, int n, smalti_double_complex alpha,
                                    const smalti_double_complex* A, int lda, const smalti_double_complex* x, int incx,
                                    smalti_double_complex beta, smalti_double_complex* y, int incy);
SMALTI_DETAIL_API void smalti_sgbmv(char trans, int m, int n, int kl, int ku, float alpha, const float* A, int lda,
                                    const float* x, int incx, float beta, float* y, int incy);
SMALTI_DETAIL_API void smalti_dgbmv(char trans, int m, int n, int kl, int ku, double alpha, const double* A, int lda,
                                    const double* x, int incx, double beta, double* y, int incy);
SMALTI_DETAIL_API void smalti_cgbmv(char trans, int m, int n, int kl, int ku, smalti_complex alpha,
                                    const smalti_complex* A, int lda, const smalti_complex* x, int incx,
                                    smalti_complex beta, smalti_complex* y, int incy);
SMALTI_DETAIL_API void smalti_zgbmv(char trans, int m, int n, int kl, int ku, smalti_double_complex alpha,
                                    const smalti_double_complex* A, int lda, const smalti_double_complex* x, int incx,
                                    smalti_double_complex beta, smalti_double_complex* y, int incy);

/// y = alpha A x + beta y, for a symmetric or Hermitian A: dense, banded or packed
SMALTI_DETAIL_API void smalti_ssymv(char uplo, int n, float alpha, const float* A, int lda, const float* x, int incx,
                                    float beta, float* y, int incy);
SMALTI_DETAIL_API void smalti_dsymv(char uplo, int n, double alpha, const double* A, int lda, const double* x, int incx,
                                    double beta, double* y, int incy);
SMALTI_DETAIL_API void smalti_chemv(char uplo, int n, smalti_complex alpha, const smalti_complex* A, int lda,
                                    const smalti_complex* x, int incx, smalti_complex beta, smalti_complex* y,
                                    int incy);
SMALTI_DETAIL_API void smalti_zhemv(char uplo, int n, smalti_double_complex alpha, const smalti_double_complex* A,
                                    int lda, const smalti_double_complex* x, int incx, smalti_double_complex beta,
                                    smalti_double_complex* y, int incy);
SMALTI_DETAIL_API void smalti_ssbmv(char uplo, int n, int k, float alpha, const float* A, int lda, const float* x,
                                    int incx, float beta, float* y, int incy);
SMALTI_DETAIL_API void smalti_dsbmv(char uplo, int n, int k, double alpha, const double* A, int lda, const double* x,
                                    int incx, double beta, double* y, int incy);
SMALTI_DETAIL_API void smalti_chbmv(char uplo, int n, int k, smalti_complex alpha, const smalti_complex* A, int lda,
                                    const smalti_complex* x, int incx, smalti_complex beta, smalti_complex* y,
                                    int incy);
SMALTI_DETAIL_API void smalti_zhbmv(char uplo, int n, int k, smalti_double_complex alpha,
                                    const smalti_double_complex* A, int lda, const smalti_double_complex* x, int incx,
                                    smalti_double_complex beta, smalti_double_complex* y, int incy);
SMALTI_DETAIL_API void smalti_sspmv(char uplo, int n, float alpha, const float* AP, const float* x, int incx,
                                    float beta, float* y, int incy);
SMALTI_DETAIL_API void smalti_dspmv(char uplo, int n, double alpha, const double* AP, const double* x, int incx,
                                    double beta, double* y, int incy);
SMALTI_DETAIL_API void smalti_chpmv(char uplo, int n, smalti_complex alpha, const smalti_complex* AP,
                                    const smalti_complex* x, int incx, smalti_complex beta, smalti_complex* y,
                                    int incy);
SMALTI_DETAIL_API void smalti_zhpmv(char uplo, int n, smalti_double_complex alpha, const smalti_double_complex* AP,
                                    const smalti_double_complex* x, int incx, smalti_double_complex beta,
                                    smalti_double_complex* y, int incy);

/// x = op(A) x, for a triangle A: dense, banded or packed
SMALTI_DETAIL_API void smalti_strmv(char uplo, char trans, char diag, int n, const float* A, int lda, float* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_dtrmv(char uplo, char trans, char diag, int n, const double* A, int lda, double* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_ctrmv(char uplo, char trans, char diag, int n, const smalti_complex* A, int lda,
                                    smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_ztrmv(char uplo, char trans, char diag, int n, const smalti_double_complex* A, int lda,
                                    smalti_double_complex* x, int incx);
SMALTI_DETAIL_API void smalti_stbmv(char uplo, char trans, char diag, int n, int k, const float* A, int lda, float* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_dtbmv(char uplo, char trans, char diag, int n, int k, const double* A, int lda, double* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_ctbmv(char uplo, char trans, char diag, int n, int k, const smalti_complex* A, int lda,
                                    smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_ztbmv(char uplo, char trans, char diag, int n, int k, const smalti_double_complex* A,
                                    int lda, smalti_double_complex* x, int incx);
SMALTI_DETAIL_API void smalti_stpmv(char uplo, char trans, char diag, int n, const float* AP, float* x, int incx);
SMALTI_DETAIL_API void smalti_dtpmv(char uplo, char trans, char diag, int n, const double* AP, double* x, int incx);
SMALTI_DETAIL_API void smalti_ctpmv(char uplo, char trans, char diag, int n, const smalti_complex* AP,
                                    smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_ztpmv(char uplo, char trans, char diag, int n, const smalti_double_complex* AP,
                                    smalti_double_complex* x, int incx);

/// x = op(A)^-1 x, for a triangle A: dense, banded or packed
SMALTI_DETAIL_API void smalti_strsv(char uplo, char trans, char diag, int n, const float* A, int lda, float* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_dtrsv(char uplo, char trans, char diag, int n, const double* A, int lda, double* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_ctrsv(char uplo, char trans, char diag, int n, const smalti_complex* A, int lda,
                                    smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_ztrsv(char uplo, char trans, char diag, int n, const smalti_double_complex* A, int lda,
                                    smalti_double_complex* x, int incx);
SMALTI_DETAIL_API void smalti_stbsv(char uplo, char trans, char diag, int n, int k, const float* A, int lda, float* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_dtbsv(char uplo, char trans, char diag, int n, int k, const double* A, int lda, double* x,
                                    int incx);
SMALTI_DETAIL_API void smalti_ctbsv(char uplo, char trans, char diag, int n, int k, const smalti_complex* A, int lda,
                                    smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_ztbsv(char uplo, char trans, char diag, int n, int k, const smalti_double_complex* A,
                                    int lda, smalti_double_complex* x, int incx);
SMALTI_DETAIL_API void smalti_stpsv(char uplo, char trans, char diag, int n, const float* AP, float* x, int incx);
SMALTI_DETAIL_API void smalti_dtpsv(char uplo, char trans, char diag, int n, const double* AP, double* x, int incx);
SMALTI_DETAIL_API void smalti_ctpsv(char uplo, char trans, char diag, int n, const smalti_complex* AP,
                                    smalti_complex* x, int incx);
SMALTI_DETAIL_API void smalti_ztpsv(char uplo, char trans, char diag, int n, const smalti_double_complex* AP,
                                    smalti_double_complex* x, int incx);

/// A = A + alpha x y^T, and for gerc A + alpha x y^H
SMALTI_DETAIL_API void smalti_sger(int m, int n, float alpha, const float* x, int incx, const float* y, int incy,
                                   float* A, int lda);
SMALTI_DETAIL_API void smalti_dger(int m, int n, double alpha, const double* x, int incx, const double* y, int incy,
                                   double* A, int lda);
SMALTI_DETAIL_API void smalti_cgeru(int m, int n, smalti_complex alpha, const smalti_complex* x, int incx,
                                    const smalti_complex* y, int incy, smalti_complex* A, int lda);
SMALTI_DETAIL_API void smalti_zgeru(int m, int n, smalti_double_complex alpha, const smalti_double_complex* x, int incx,
                                    const smalti_double_complex* y, int incy, smalti_double_complex* A, int lda);
SMALTI_DETAIL_API void smalti_cgerc(int m, int n, smalti_complex alpha, const smalti_complex* x, int incx,
                                    const smalti_complex* y, int incy, smalti_complex* A, int lda);
SMALTI_DETAIL_API void smalti_zgerc(int m, int n, smalti_double_complex alpha, const smalti_double_complex* x, int incx,
                                    const smalti_double_complex* y, int incy, smalti_double_complex* A, int lda);

/// A = A + alpha x x^H, in one triangle: dense or packed
SMALTI_DETAIL_API void smalti_ssyr(char uplo, int n, float alpha, const float* x, int incx, float* A, int lda);
SMALTI_DETAIL_API void smalti_dsyr(char uplo, int n, double alpha, const double* x, int incx, double* A, int lda);
SMALTI_DETAIL_API void smalti_cher(char uplo, int n, float alpha, const smalti_complex* x, int incx, smalti_complex* A,
                                   int lda);
SMALTI_DETAIL_API void smalti_zher(char uplo, int n, double alpha, const smalti_double_complex* x, int incx,
                                   smalti_double_complex* A, int lda);
SMALTI_DETAIL_API void smalti_sspr(char uplo, int n, float alpha, const float* x, int incx, float* AP);
SMALTI_DETAIL_API void smalti_dspr(char uplo, int n, double alpha, const double* x, int incx, double* AP);
SMALTI_DETAIL_API void smalti_chpr(char uplo, int n, float alpha, const smalti_complex* x, int incx,
                                   smalti_complex* AP);
SMALTI_DETAIL_API void smalti_zhpr(char uplo, int n, double alpha, const smalti_double_complex* x, int incx,
                                   smalti_double_complex* AP);

/// A = A + alpha x y^H + conj(alpha) y x^H, in one triangle: dense or packed
SMALTI_DETAIL_API void smalti_ssyr2(char uplo, int n, float alpha, const float* x, int incx, const float* y, int incy,
                                    float* A, int lda);
SMALTI_DETAIL_API void smalti_dsyr2(char uplo, int n, double alpha, const double* x, int incx, const double* y,
                                    int incy, double* A, int lda);
SMALTI_DETAIL_API void smalti_cher2(char uplo, int n, smalti_complex alpha, const smalti_complex* x, int incx,
                                    const smalti_complex* y, int incy, smalti_complex* A, int lda);
SMALTI_DETAIL_API void smalti_zher2(char uplo, int n, smalti_double_complex alpha, const smalti_double_complex* x,
                                    int incx, const smalti_double_complex* y, int incy, smalti_double_complex* A,
                                    int lda);
SMALTI_DETAIL_API void smalti_sspr2(char uplo, int n, float alpha, const float* x, int incx, const float* y, int incy,
                                    float* AP);
SMALTI_DETAIL_API void smalti_dspr2(char uplo, int n, double alpha, const double* x, int incx, const double* y,
                                    int incy, double* AP);
SMALTI_DETAIL_API void smalti_chpr2(char uplo, int n, smalti_complex alpha, const smalti_complex* x, int incx,
                                    const smalti_complex* y, int incy, smalti_complex* AP);
SMALTI_DETAIL_API void smalti_zhpr2(char uplo, int n, smalti_double_complex alpha, const smalti_double_complex* x,
                                    int incx, const smalti_double_complex* y, int incy, smalti_double_complex* AP);
