#pragma once

#include <smalti/blas/trsm.hpp>
#include <smalti/lapack/pivots.hpp>

namespace smalti {
namespace detail {

/// Unless `wanted`, B stays as it is.
template <bool Transposed, class Scope, class Matrix, class Pivots, class Sides>
SMALTI_INLINE int solve_with_lu(Scope scope, Matrix A, Pivots pivots, Sides B, bool wanted = true) {
  return solve_for(scope, 1, A, B, wanted, [&](auto team, auto& held) SMALTI_INLINE_LAMBDA {
    const auto factors = consult(team, A);
    if constexpr (Transposed) {
      substitute<form::lower>(factors, held);
      substitute<form::upper | form::unit_diagonal>(factors, held);
      permute<direction::backward>(held, pivots);
    } else {
      permute_fresh(held, B, pivots);
      substitute<form::lower | form::unit_diagonal>(factors, held);
      substitute<form::upper>(factors, held);
    }
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_GETRS(A, pivots, B) \
  SMALTI_DETAIL_REQUIRE_INPUT(getrs, A)           \
  SMALTI_DETAIL_REQUIRE_PIVOTS(getrs, A, pivots)  \
  SMALTI_DETAIL_REQUIRE_SYSTEM(getrs, A, B)       \
  SMALTI_DETAIL_REQUIRE_UPRIGHT(getrs, B)

/// Solves A X = B from the factors and pivots of getrf, and overwrites B with X. For A^T X = B or A^H X = B, pass
/// sm::transposed(A) or sm::adjoint(A), and the view of the pivots transposed. Returns 0, or -i if the extents of
/// argument i do not fit or a pivot is out of range.
template <class Scope, class Matrix, class Pivots, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int getrs(Scope scope, Matrix&& A, Pivots pivots, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_GETRS(A, pivots, B)
  SMALTI_DETAIL_DELEGATE(getrs, A, pivots, B)
  {
    if (const int info = detail::system_misfit(A.view(), 1, B.view(), 3)) return info;
    const auto exchanges = detail::upright(detail::pivot_view(pivots, A.rows()));
    if (exchanges.rows() != detail::pivot_count<Pivots>(A.rows()) || exchanges.cols() != 1) return -2;
    const bool in_range = detail::are_in_range(exchanges, A.rows());
    detail::solve_with_lu<detail::is_reversed<Pivots>>(scope, A.view(), exchanges, B.view(), in_range);
    return in_range ? 0 : -2;
  }
}

}  // namespace smalti
