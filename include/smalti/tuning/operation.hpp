// The routines by name, and what each would hold in registers. tests/tuning checks this against what they do.
#pragma once

#include <smalti/scope/crew.hpp>

namespace smalti {

// clang-format off
enum class operation {
  // Members work on their own elements.
  axpy, axpby, scal, copy, swap, fill, rot, rotm, transform, clamp, set_identity, add_to_diagonal, scale_rows,
  scale_columns, transpose, symmetrize, gemv, symv, hemv, trmv, ger, syr, her, syr2, her2, gemm, symm, hemm, syrk, herk,
  syr2k, her2k,
  // Members combine values.
  dot, dotc, nrm2, asum, norm_inf, distance_l1, iamax, iamin, reduce, any, all, argmax, argmin, inclusive_scan,
  exclusive_scan, softmax, logsumexp, gemm_batch, gemv_batch, inertia,
  // Each member does the whole of it.
  eig2, eig3, svd2, svd3, closest_rotation,
  // Substitutions, which hold their right-hand sides.
  trsv, trsm, trmm, potrs, getrs,
  // The others that hold only right-hand sides.
  ormqr, ldlt_solve_no_pivoting,
  // These hold a matrix.
  potrf, posv, potri, cholesky_update, cholesky_downdate, getrf, gesv, laswp, inverse, det, logdet, ldlt,
  ldlt_no_pivoting, ldlt_solve, geqrf, orgqr, gels, geqp3, gelsy, syev, project_psd, gesvd, polar,
  // LAPACK's names for complex numbers
  unmqr = ormqr, ungqr = orgqr, heev = syev,
};
// clang-format on

namespace detail {

SMALTI_INLINE constexpr bool is_within(operation op, operation first, operation last) {
  return op >= first && op <= last;
}

/// Whether `cols` is the number of right-hand sides, and not of a matrix's columns.
SMALTI_INLINE constexpr bool counts_sides(operation op) {
  return is_within(op, operation::trsv, operation::ldlt_solve_no_pivoting) || op == operation::posv ||
         op == operation::gesv || op == operation::ldlt_solve;
}

/// What a routine places in turn.
struct phases {
  int count = 0;
  workload work[4] = {};  // NOLINT(modernize-avoid-c-arrays): NVRTC has no std::array.
};

/// For the extents that requirements_of takes, all of them static.
SMALTI_INLINE constexpr phases phases_of(operation op, int rows, int cols, int sides, int bytes) {
  const int longer = max(rows, cols);
  const int shorter = min(rows, cols);
  const workload qr{method::householder, rows, cols, 0, bytes};
  const workload tall_qr{method::householder, longer, shorter, 0, bytes};
  const workload apply_q{method::substitution, longer, shorter, sides, bytes};
  const workload jacobi{method::tournament, longer, shorter, 0, bytes};
  const workload ql{method::rotations, rows, rows, 0, bytes};
  const workload recompose{method::cholesky, cols, cols, 0, bytes};
  switch (op) {
    case operation::potrf:
    case operation::ldlt:
    case operation::ldlt_no_pivoting:
    case operation::ldlt_solve:
      return {1, {{method::cholesky, rows, rows, 0, bytes}}};
    case operation::posv:
      return {1, {{method::cholesky, rows, rows, cols, bytes}}};
    case operation::potri:
    case operation::cholesky_update:
    case operation::cholesky_downdate:
      return {1, {{method::cholesky, rows, rows, 1, bytes}}};
    case operation::getrf:
    case operation::laswp:
    case operation::det:
    case operation::logdet:
      return {1, {{method::pivoted_lu, rows, cols, 0, bytes}}};
    case operation::gesv:
      return {1, {{method::pivoted_lu, rows, rows, cols, bytes}}};
    case operation::inverse:
      return {1, {{method::pivoted_lu, rows, rows, 1, bytes}}};
    case operation::geqrf:
    case operation::orgqr:
    case operation::geqp3:
      return {1, {qr}};
    case operation::gels:
      return {2, {tall_qr, apply_q}};
    case operation::gelsy:
      return {3, {qr, {method::householder, cols, shorter, 0, bytes}, apply_q}};
    case operation::syev:
      return {2, {ql, qr}};
    case operation::project_psd:
      return {3, {ql, qr, recompose}};
    case operation::gesvd:
      return {2, {jacobi, tall_qr}};
    case operation::polar:
      return {3, {jacobi, tall_qr, recompose}};
    default:
      return counts_sides(op) ? phases{1, {{method::substitution, rows, rows, cols, bytes}}} : phases{};
  }
}

}  // namespace detail
}  // namespace smalti
