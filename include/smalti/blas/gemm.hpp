// The product of general matrices.
#pragma once

#include <smalti/blas/require.hpp>
#include <smalti/blas/tensor_product.hpp>

/// What C = A B asks of the shapes of its operands, whatever they hold.
#define SMALTI_DETAIL_REQUIRE_SHAPES(routine, A, B, C)   \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, B)              \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, C)              \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, B, rows, A, cols) \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, C, rows, A, rows)

namespace smalti {
namespace detail {

/// Whether a product has factors of fewer bits than its sums.
template <class Left, class Mode>
inline constexpr bool is_mixed =
    is_float16<scalar_for<Left>> || is_int8<scalar_for<Left>> || !is_same<Mode, full_precision>;

template <class Scope, class = void>
inline constexpr bool forces_vendor = false;
template <class Scope>
inline constexpr bool forces_vendor<Scope, decltype(void(Scope::is_forced))> = Scope::is_forced;

template <class Result>
using sum_for = sum_type<scalar_for<Result>>;

template <class Mode, class Scope, class Left, class Right, class Result>
SMALTI_INLINE int multiply_mixed(Scope scope, sum_for<Result> alpha, Left& A, Right& B, sum_for<Result> beta,
                                 Result& C) {
  using factor = scalar_for<Left>;
  using output = scalar_for<Result>;
  SMALTI_DETAIL_REQUIRE(gemm, (is_same<Mode, full_precision> || (is_same<Mode, tf32> && is_same<factor, float>)),
                        "in a kernel the only option is sm::tf32{}, and only for float. Remove it.")
  SMALTI_DETAIL_REQUIRE(gemm, is_view<bare<Left>> && is_view<bare<Right>> && is_view<bare<Result>>,
                        "in mixed precision A, B and C must be dense views. Use sm::matrix.")
  SMALTI_DETAIL_REQUIRE(gemm, (can_multiply<factor, scalar_for<Right>>),
                        "A and B must hold the same type, or both 8-bit integers. Convert one of them.")
  SMALTI_DETAIL_REQUIRE(gemm, (is_same<output, sum_type<factor>> || (is_float16<factor> && is_same<output, factor>)),
                        "C must hold int for 8-bit integers, and otherwise float or the type of A. Convert it.")
  SMALTI_DETAIL_REQUIRE(gemm, !forces_vendor<Scope>, "mixed precision is native code. Remove sm::nvidia::always.")
  SMALTI_DETAIL_REQUIRE_WRITABLE(gemm, C)
  SMALTI_DETAIL_REQUIRE_SHAPES(gemm, A, B, C)
  SMALTI_DETAIL_REQUIRE_GENERAL(gemm, A)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, cols, B, cols)
  { return multiply_in_mode<Mode>(scope, alpha, A.view(), B.view(), beta, C.view()); }
}

}  // namespace detail

/// What C = A B asks of its operands, however A is stored.
#define SMALTI_DETAIL_REQUIRE_FACTORS(routine, A, B, C) \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, A)               \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, B)               \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, C)              \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, B)            \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, C)            \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, B, C)            \
  SMALTI_DETAIL_REQUIRE_SHAPES(routine, A, B, C)

#define SMALTI_DETAIL_REQUIRE_PRODUCT(routine, A, B, C) \
  SMALTI_DETAIL_REQUIRE_FACTORS(routine, A, B, C)       \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)

#define SMALTI_DETAIL_REQUIRE_SYMMETRIC_OPERAND(routine, X) \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, X)                  \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, X, #X " is symmetric, and its diagonal is used.")

/// C = alpha A B + beta C. A and B may also hold half, bfloat16 or 8-bit integers, and floats may be multiplied as
/// sm::tf32{}. Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Left, class Right, class Result, class Mode = detail::full_precision,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemm(Scope scope, detail::scalar_parameter<detail::sum_for<Result>> alpha, Left&& A, Right&& B,
                       detail::scalar_parameter<detail::sum_for<Result>> beta, Result&& C, Mode /*mode*/ = {}) {
  if constexpr (detail::is_mixed<Left, Mode>) {
    return detail::multiply_mixed<Mode>(scope, alpha, A, B, beta, C);
  } else {
    SMALTI_DETAIL_REQUIRE_PRODUCT(gemm, A, B, C)
    SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, cols, B, cols)
    SMALTI_DETAIL_DELEGATE(gemm, alpha, A, B, beta, C)
    { return detail::multiply_in_mode<Mode>(scope, alpha, A.view(), B.view(), beta, C.view()); }
  }
}

}  // namespace smalti
