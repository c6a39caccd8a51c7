// One routine of cuSOLVERDx, described by numbers. tools/solvers reads them back from the name of a symbol.
#pragma once

#include <smalti/core/config.hpp>

namespace smalti::detail::vendor {

enum solver_function {
  cholesky_factor,
  cholesky_solve,
  triangular_solve,
  lu_factor,
  lu_solve,
  unpivoted_lu_factor,
  unpivoted_lu_solve,
  qr_factor,
  q_product,
};

enum solver_flag {
  in_double = 1,
  in_complex = 2,
  a_by_rows = 4,
  b_by_rows = 8,
  a_is_upper = 16,
  a_is_unit = 32,
  with_adjoint = 64,
};

/// The name of a generated routine holds these arguments, in this order. A change to their meaning needs a new name, so
/// that an old object cannot be given the wrong routine. M, N and K are cuSOLVERDx's Size, and Threads is 1 for a
/// thread.
template <int Function, int Flags, int M, int N, int K, int Threads, int Sm>
struct solver_call_v1 {};

}  // namespace smalti::detail::vendor
