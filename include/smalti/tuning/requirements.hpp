// What a call needs, as constant expressions that the host can use to size a launch.
#pragma once

#include <smalti/scope/placement.hpp>

namespace smalti {

enum class operation { dot, nrm2, gemv, gemm, trsv, trsm, potrf, potrs, posv, getrf, getrs, gesv };

struct requirements {
  /// The most static shared memory that the call reserves by itself. All calls in a kernel share the same bytes.
  int scratch_bytes;
  /// The fewest threads that give a right answer.
  int least_threads;
  /// The members past which the call gets little faster.
  int preferred_threads;
  /// Whether static-size views are loaded into registers once, rather than worked on through memory.
  bool in_registers;
};

namespace detail {

/// `cols` counts the right-hand sides, or the columns of A for getrf.
SMALTI_INLINE constexpr workload workload_of(operation op, int rows, int cols, int scalar_bytes) {
  switch (op) {
    case operation::potrf:
      return {method::cholesky, rows, rows, 0, scalar_bytes};
    case operation::posv:
      return {method::cholesky, rows, rows, cols, scalar_bytes};
    case operation::getrf:
      return {method::pivoted_lu, rows, cols, 0, scalar_bytes};
    case operation::gesv:
      return {method::pivoted_lu, rows, rows, cols, scalar_bytes};
    default:
      return {method::substitution, rows, rows, cols, scalar_bytes};
  }
}

}  // namespace detail

/// The needs of `op` on views. `rows` and `cols` are the extents of its last operand, and `cols` may be left out for a
/// vector or a square matrix. Pass sm::dynamic for a run-time extent.
template <class T, class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE constexpr requirements requirements_of(operation op, Scope /*scope*/, int rows, int cols = 0) {
  constexpr int usual_block = 128;
  if (cols == 0) cols = (op == operation::getrf || op == operation::gemm) ? rows : 1;
  const bool is_product = op == operation::gemv || op == operation::gemm;
  const bool is_reduction = op == operation::dot || op == operation::nrm2;
  const detail::workload work = detail::workload_of(op, rows, cols, sizeof(T));
  const detail::placement where =
      is_product || is_reduction ? detail::placement{} : detail::place_work(work, Scope::static_size, Scope::is_block);

  // Products never pass values between members, and a substitution does so only between the warps of a grid.
  const bool exchanges = !is_product && (is_reduction || work.kind != detail::method::substitution ||
                                         where.members() > detail::arch::warp_size);
  const int scratch_bytes = Scope::is_block && exchanges ? detail::arch::block_scratch_bytes : 0;
  if (Scope::static_size != dynamic) {
    return {scratch_bytes, Scope::static_size, Scope::static_size, where.in_registers()};
  }
  const int elements_a_thread = 8;
  const bool is_factorisation = work.kind != detail::method::substitution;
  const index_t elements = index_t{rows} * (is_factorisation ? work.cols + work.sides : cols);
  const int busy = static_cast<int>(detail::min<index_t>(elements / elements_a_thread, 256));
  const int preferred = (rows == dynamic || cols == dynamic) ? usual_block
                        : where.in_registers()               ? detail::arch::warp_size
                                                             : detail::ceil_power_of_two(detail::max(busy, 32));
  return {scratch_bytes, 1, preferred, where.in_registers()};
}

}  // namespace smalti
