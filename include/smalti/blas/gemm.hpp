// The product of general matrices.
#pragma once

#include <smalti/blas/product.hpp>
#include <smalti/blas/require.hpp>

namespace smalti {

/// What C = A B asks of its operands, however A is stored.
#define SMALTI_DETAIL_REQUIRE_FACTORS(routine, A, B, C)  \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, A)                \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, B)                \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, C)               \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, B)             \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, C)             \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, B, C)             \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, B)              \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, C)              \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, B, rows, A, cols) \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, C, rows, A, rows)

#define SMALTI_DETAIL_REQUIRE_PRODUCT(routine, A, B, C) \
  SMALTI_DETAIL_REQUIRE_FACTORS(routine, A, B, C)       \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)

#define SMALTI_DETAIL_REQUIRE_SYMMETRIC_OPERAND(routine, X) \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, X)                  \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, X, #X " is symmetric, and its diagonal is used.")

/// C = alpha A B + beta C. Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Left, class Right, class Result, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemm(Scope scope, detail::scalar_for<Result> alpha, Left&& A, Right&& B,
                       detail::scalar_for<Result> beta, Result&& C) {
  SMALTI_DETAIL_REQUIRE_PRODUCT(gemm, A, B, C)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, cols, B, cols)
  SMALTI_DETAIL_DELEGATE(gemm, alpha, A, B, beta, C)
  { return detail::multiply(scope, alpha, A.view(), B.view(), beta, C.view()); }
}

}  // namespace smalti
