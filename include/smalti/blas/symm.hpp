// Products with a symmetric or Hermitian matrix A. Each reads the lower triangle of A, unless given sm::upper(A). For
// C = alpha B A + beta C, pass sm::transposed of sm::lower(A) (or of sm::upper(A)), of B and of C.
#pragma once

#include <smalti/blas/gemm.hpp>

namespace smalti {
namespace detail {

template <class Formula, class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE int multiply_symmetric(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  if (A.cols() != A.rows()) return -2;
  if (const int info = product_misfit(A, B, C)) return info;
  return evaluate<Formula>(scope, alpha, A, B, beta, C);
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_SYMMETRIC_PRODUCT(routine, A, B, C) \
  SMALTI_DETAIL_REQUIRE_FACTORS(routine, A, B, C)                 \
  SMALTI_DETAIL_REQUIRE_SYMMETRIC_OPERAND(routine, A)             \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, C, cols, B, cols)

/// C = alpha A B + beta C for a symmetric A. Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Left, class Right, class Result, detail::if_scope<Scope> = 0>
SMALTI_INLINE int symm(Scope scope, detail::scalar_for<Result> alpha, Left&& A, Right&& B,
                       detail::scalar_for<Result> beta, Result&& C) {
  using formula = detail::formula<detail::product::symmetric>;
  SMALTI_DETAIL_REQUIRE_SYMMETRIC_PRODUCT(symm, A, B, C)
  { return detail::multiply_symmetric<formula>(scope, alpha, A.view(), B.view(), beta, C.view()); }
}

/// The same for a Hermitian A. The imaginary part of its diagonal counts as zero.
template <class Scope, class Left, class Right, class Result, detail::if_scope<Scope> = 0>
SMALTI_INLINE int hemm(Scope scope, detail::scalar_for<Result> alpha, Left&& A, Right&& B,
                       detail::scalar_for<Result> beta, Result&& C) {
  using formula = detail::hermitian_formula<detail::product::symmetric, detail::scalar_for<Result>>;
  SMALTI_DETAIL_REQUIRE_SYMMETRIC_PRODUCT(hemm, A, B, C)
  { return detail::multiply_symmetric<formula>(scope, alpha, A.view(), B.view(), beta, C.view()); }
}

}  // namespace smalti
