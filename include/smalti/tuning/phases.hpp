// What each routine would hold in registers. tests/tuning checks this against what they do.
#pragma once

#include <smalti/scope/workload.hpp>
#include <smalti/tuning/problem.hpp>

namespace smalti::detail {

/// What a routine places in turn.
struct phases {
  int count = 0;
  workload work[4] = {};  // NOLINT(modernize-avoid-c-arrays): NVRTC has no std::array.
};

/// For a problem of static size.
SMALTI_INLINE constexpr phases phases_of(problem p) {
  const auto [op, rows, cols, sides, bytes, is_complex] = p;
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
      return {1, {{method::cholesky, rows, rows, sides, bytes}}};
    case operation::potri:
    case operation::cholesky_update:
    case operation::cholesky_downdate:
      return {1, {{method::cholesky, rows, rows, 1, bytes}}};
    case operation::getrf:
    case operation::getrf_no_pivoting:
    case operation::laswp:
    case operation::det:
    case operation::logdet:
      return {1, {{method::pivoted_lu, rows, cols, 0, bytes}}};
    case operation::gesv:
    case operation::gesv_no_pivoting:
      return {1, {{method::pivoted_lu, rows, rows, sides, bytes}}};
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
      return is_within(op, operation::trsv, operation::ldlt_solve_no_pivoting)
                 ? phases{1, {{method::substitution, rows, rows, sides, bytes}}}
                 : phases{};
  }
}

}  // namespace smalti::detail
