// Level 3 of the C API: matrices. op(A) is A, A^T or A^H as trans is 'N', 'T' or 'C'.
#pragma once

#include <smalti/c/types.h>

/// C = alpha op(A) op(B) + beta C
SMALTI_DETAIL_API void smalti_sgemm(char transa, char transb, int m, int n, int k, float alpha, const float* A, int lda,
                                    const float* B, int ldb, float beta, float* C, int ldc);
SMALTI_DETAIL_API void smalti_dgemm(char transa, char transb, int m, int n, int k, double alpha, const double* A,
                                    int lda, const double* B, int ldb, double beta, double* C, int ldc);
SMALTI_DETAIL_API void smalti_cgemm(char transa, char transb, int m, int n, int k, smalti_complex alpha,
                                    const smalti_complex* A, int lda, const smalti_complex* B, int ldb,
                                    smalti_complex beta, smalti_complex* C, int ldc);
SMALTI_DETAIL_API void smalti_zgemm(char transa, char transb, int m, int n, int k, smalti_double_complex alpha,
                                    const smalti_double_complex* A, int lda, const smalti_double_complex* B, int ldb,
                                    smalti_double_complex beta, smalti_double_complex* C, int ldc);

/// C = alpha A B + beta C, or with A on the right, for a symmetric or Hermitian A
SMALTI_DETAIL_API void smalti_ssymm(char side, char uplo, int m, int n, float alpha, const float* A, int lda,
                                    const float* B, int ldb, float beta, float* C, int ldc);
SMALTI_DETAIL_API void smalti_dsymm(char side, char uplo, int m, int n, double alpha, const double* A, int lda,
                                    const double* B, int ldb, double beta, double* C, int ldc);
SMALTI_DETAIL_API void smalti_csymm(char side, char uplo, int m, int n, smalti_complex alpha, const smalti_complex* A,
                                    int lda, const smalti_complex* B, int ldb, smalti_complex beta, smalti_complex* C,
                                    int ldc);
SMALTI_DETAIL_API void smalti_zsymm(char side, char uplo, int m, int n, smalti_double_complex alpha,
                                    const smalti_double_complex* A, int lda, const smalti_double_complex* B, int ldb,
                                    smalti_double_complex beta, smalti_double_complex* C, int ldc);
SMALTI_DETAIL_API void smalti_chemm(char side, char uplo, int m, int n, smalti_complex alpha, const smalti_complex* A,
                                    int lda, const smalti_complex* B, int ldb, smalti_complex beta, smalti_complex* C,
                                    int ldc);
SMALTI_DETAIL_API void smalti_zhemm(char side, char uplo, int m, int n, smalti_double_complex alpha,
                                    const smalti_double_complex* A, int lda, const smalti_double_complex* B, int ldb,
                                    smalti_double_complex beta, smalti_double_complex* C, int ldc);

/// C = alpha op(A) op(A)^T + beta C, in one triangle. herk conjugates the second factor.
SMALTI_DETAIL_API void smalti_ssyrk(char uplo, char trans, int n, int k, float alpha, const float* A, int lda,
                                    float beta, float* C, int ldc);
SMALTI_DETAIL_API void smalti_dsyrk(char uplo, char trans, int n, int k, double alpha, const double* A, int lda,
                                    double beta, double* C, int ldc);
SMALTI_DETAIL_API void smalti_csyrk(char uplo, char trans, int n, int k, smalti_complex alpha, const smalti_complex* A,
                                    int lda, smalti_complex beta, smalti_complex* C, int ldc);
SMALTI_DETAIL_API void smalti_zsyrk(char uplo, char trans, int n, int k, smalti_double_complex alpha,
                                    const smalti_double_complex* A, int lda, smalti_double_complex beta,
                                    smalti_double_complex* C, int ldc);
SMALTI_DETAIL_API void smalti_cherk(char uplo, char trans, int n, int k, float alpha, const smalti_complex* A, int lda,
                                    float beta, smalti_complex* C, int ldc);
SMALTI_DETAIL_API void smalti_zherk(char uplo, char trans, int n, int k, double alpha, const smalti_double_complex* A,
                                    int lda, double beta, smalti_double_complex* C, int ldc);

/// C = P + P^T + beta C, in one triangle, where P = alpha op(A) op(B)^T. her2k conjugates as it transposes.
SMALTI_DETAIL_API void smalti_ssyr2k(char uplo, char trans, int n, int k, float alpha, const float* A, int lda,
                                     const float* B, int ldb, float beta, float* C, int ldc);
SMALTI_DETAIL_API void smalti_dsyr2k(char uplo, char trans, int n, int k, double alpha, const double* A, int lda,
                                     const double* B, int ldb, double beta, double* C, int ldc);
SMALTI_DETAIL_API void smalti_csyr2k(char uplo, char trans, int n, int k, smalti_complex alpha, const smalti_complex* A,
                                     int lda, const smalti_complex* B, int ldb, smalti_complex beta, smalti_complex* C,
                                     int ldc);
SMALTI_DETAIL_API void smalti_zsyr2k(char uplo, char trans, int n, int k, smalti_double_complex alpha,
                                     const smalti_double_complex* A, int lda, const smalti_double_complex* B, int ldb,
                                     smalti_double_complex beta, smalti_double_complex* C, int ldc);
SMALTI_DETAIL_API void smalti_cher2k(char uplo, char trans, int n, int k, smalti_complex alpha, const smalti_complex* A,
                                     int lda, const smalti_complex* B, int ldb, float beta, smalti_complex* C, int ldc);
SMALTI_DETAIL_API void smalti_zher2k(char uplo, char trans, int n, int k, smalti_double_complex alpha,
                                     const smalti_double_complex* A, int lda, const smalti_double_complex* B, int ldb,
                                     double beta, smalti_double_complex* C, int ldc);

/// B = alpha op(A) B, or with A on the right, for a triangle A
SMALTI_DETAIL_API void smalti_strmm(char side, char uplo, char transa, char diag, int m, int n, float alpha,
                                    const float* A, int lda, float* B, int ldb);
SMALTI_DETAIL_API void smalti_dtrmm(char side, char uplo, char transa, char diag, int m, int n, double alpha,
                                    const double* A, int lda, double* B, int ldb);
SMALTI_DETAIL_API void smalti_ctrmm(char side, char uplo, char transa, char diag, int m, int n, smalti_complex alpha,
                                    const smalti_complex* A, int lda, smalti_complex* B, int ldb);
SMALTI_DETAIL_API void smalti_ztrmm(char side, char uplo, char transa, char diag, int m, int n,
                                    smalti_double_complex alpha, const smalti_double_complex* A, int lda,
                                    smalti_double_complex* B, int ldb);

/// B = alpha op(A)^-1 B, or with A on the right, for a triangle A
SMALTI_DETAIL_API void smalti_strsm(char side, char uplo, char transa, char diag, int m, int n, float alpha,
                                    const float* A, int lda, float* B, int ldb);
SMALTI_DETAIL_API void smalti_dtrsm(char side, char uplo, char transa, char diag, int m, int n, double alpha,
                                    const double* A, int lda, double* B, int ldb);
SMALTI_DETAIL_API void smalti_ctrsm(char side, char uplo, char transa, char diag, int m, int n, smalti_complex alpha,
                                    const smalti_complex* A, int lda, smalti_complex* B, int ldb);
SMALTI_DETAIL_API void smalti_ztrsm(char side, char uplo, char transa, char diag, int m, int n,
                                    smalti_double_complex alpha, const smalti_double_complex* A, int lda,
                                    smalti_double_complex* B, int ldb);
