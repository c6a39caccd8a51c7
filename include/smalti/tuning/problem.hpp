// One problem of a routine, as the queries and the planners see it.
#pragma once

#include <smalti/core/scalar.hpp>
#include <smalti/tuning/operation.hpp>

namespace smalti {

struct problem {
  operation op;
  int rows, cols;  // Of the first operand. Each may be sm::dynamic.
  int sides;       // The columns of B in a solve, and of the result in a product. Otherwise 0.
  int scalar_bytes;
  bool is_complex;
};

namespace detail {

SMALTI_INLINE constexpr bool takes_vector(operation op) {
  return op <= operation::clamp || is_within(op, operation::dot, operation::logsumexp);
}

SMALTI_INLINE constexpr bool is_matrix_product(operation op) {
  return is_within(op, operation::gemm, operation::her2k) || op == operation::gemm_batch;
}

SMALTI_INLINE constexpr bool has_sides(operation op) {
  return is_within(op, operation::gemv, operation::trmv) || op == operation::gemv_batch ||
         is_within(op, operation::trsv, operation::ldlt_solve_no_pivoting) || op == operation::posv ||
         op == operation::gesv || op == operation::gesv_no_pivoting || op == operation::ldlt_solve ||
         op == operation::gels || op == operation::gelsy || op == operation::cholesky_update ||
         op == operation::cholesky_downdate;
}

/// The problem with an extent of 0 replaced by its usual value.
SMALTI_INLINE constexpr problem completed(problem given) {
  if (given.cols == 0) given.cols = takes_vector(given.op) ? 1 : given.rows;
  if (given.sides == 0) given.sides = is_matrix_product(given.op) ? given.rows : has_sides(given.op) ? 1 : 0;
  return given;
}

SMALTI_INLINE constexpr bool is_static(problem p) {
  return p.rows != dynamic && p.cols != dynamic && p.sides != dynamic;
}

/// Whether it is of the kind that is measured: real, and with every extent but the rows at its usual value.
SMALTI_INLINE constexpr bool is_usual(problem p) {
  const problem usual = completed({p.op, p.rows, 0, 0, p.scalar_bytes, false});
  return p.rows > 0 && p.cols == usual.cols && p.sides == usual.sides && !p.is_complex;
}

}  // namespace detail

/// A problem in scalars of type T. Left out, `cols` makes a vector or a square matrix, and `sides` makes one right-hand
/// side or a square product.
template <class T>
SMALTI_INLINE constexpr problem problem_of(operation op, int rows, int cols = 0, int sides = 0) {
  return detail::completed({op, rows, cols, sides, sizeof(T), detail::is_complex<T>});
}

}  // namespace smalti
