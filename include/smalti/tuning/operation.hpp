// The routines by name.
#pragma once

#include <smalti/core/config.hpp>

// clang-format off
#define SMALTI_DETAIL_OPERATIONS                                                                                       \
  /* Members work on their own elements. */                                                                            \
  axpy, axpby, scal, copy, swap, fill, rot, rotm, transform, clamp, set_identity, add_to_diagonal, scale_rows,         \
  scale_columns, transpose, symmetrize, gemv, symv, hemv, trmv, ger, syr, her, syr2, her2, gemm, symm, hemm, syrk,     \
  herk, syr2k, her2k,                                                                                                  \
  /* Members combine values. */                                                                                        \
  dot, dotc, nrm2, asum, norm_inf, distance_l1, iamax, iamin, reduce, any, all, argmax, argmin, inclusive_scan,        \
  exclusive_scan, softmax, logsumexp, gemm_batch, gemv_batch, inertia,                                                 \
  /* Each member does the whole of it. */                                                                              \
  eig2, eig3, svd2, svd3, closest_rotation,                                                                            \
  /* Substitutions, which hold their right-hand sides. */                                                              \
  trsv, trsm, trmm, potrs, getrs,                                                                                      \
  /* The others that hold only right-hand sides. */                                                                    \
  ormqr, ldlt_solve_no_pivoting,                                                                                       \
  /* These hold a matrix. */                                                                                           \
  potrf, posv, potri, cholesky_update, cholesky_downdate, getrf, getrf_no_pivoting, gesv, gesv_no_pivoting, laswp,     \
  inverse, det, logdet, ldlt, ldlt_no_pivoting, ldlt_solve, geqrf, orgqr, gels, geqp3, gelsy, syev, project_psd,       \
  gesvd, polar
// clang-format on

namespace smalti {

/// The last three are LAPACK's names for complex numbers.
enum class operation { SMALTI_DETAIL_OPERATIONS, unmqr = ormqr, ungqr = orgqr, heev = syev };

namespace detail {

SMALTI_INLINE constexpr bool is_within(operation op, operation first, operation last) {
  return op >= first && op <= last;
}

}  // namespace detail
}  // namespace smalti
