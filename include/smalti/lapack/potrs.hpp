#pragma once

#include <smalti/blas/trsm.hpp>
#include <smalti/lapack/potrf.hpp>

namespace smalti {
namespace detail {

template <class Scope, class Matrix, class Sides>
SMALTI_INLINE int solve_with_cholesky(Scope scope, Matrix L, Sides B) {
  return solve_for(scope, 1, L, B, true, [&](auto team, auto& held) SMALTI_INLINE_LAMBDA {
    const auto factor = consult(team, L);
    const auto divisors = divisors_of<real_divisor<typename Sides::scalar>>(factor, held);
    substitute<form::lower>(factor, held, divisors);
    substitute<form::upper>(consult(team, adjoint(L)), held, divisors);
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_POTRS(A, B)  \
  SMALTI_DETAIL_REQUIRE_INPUT(potrs, A)    \
  SMALTI_DETAIL_REQUIRE_DIAGONAL(potrs, A) \
  SMALTI_DETAIL_REQUIRE_SYSTEM(potrs, A, B)

/// Solves A X = B from the factor that potrf left in A, and overwrites B with X. Returns 0, or -i if the extents of
/// argument i do not fit.
template <class Scope, class Matrix, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int potrs(Scope scope, Matrix&& A, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_POTRS(A, B)
  SMALTI_DETAIL_DELEGATE(potrs, A, B)
  {
    if (const int info = detail::system_misfit(A.view(), 1, B.view(), 2)) return info;
    return detail::solve_with_cholesky(scope, detail::as_lower(A.view()), B.view());
  }
}

}  // namespace smalti
