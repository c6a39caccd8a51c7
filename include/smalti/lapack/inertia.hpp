// The signs of the eigenvalues of a symmetric matrix. By Sylvester's law they are those of D in A = L D L^T.
#pragma once

#include <smalti/lapack/ldlt.hpp>

namespace smalti {

/// How many eigenvalues have each sign. All three are 0 if `info` is not.
struct eigenvalue_signs {
  int positive, negative, zero;
  int info;
};

namespace detail {

template <class Scope, class Matrix, class Pivots>
SMALTI_INLINE eigenvalue_signs count_signs(Scope scope, Matrix L, Pivots pivots) {
  const scope_crew<Scope> crew(scope, L.rows());
  int positive = 0;
  int negative = 0;
  auto factors = take_up(crew, L);
  const int info = check_blocks(crew, factors, pivots, [&](const auto& block) {
    positive += block.has_positive() ? 1 : 0;
    negative += block.has_negative() ? 1 : 0;
    return block.is_sound() || block.is_zero();
  });
  positive = crew.reduce(positive, plus{});
  negative = crew.reduce(negative, plus{});
  finish(scope);
  if (info != 0) return {0, 0, 0, info};
  return {positive, negative, L.rows() - positive - negative, 0};
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_INERTIA(A, pivots) \
  SMALTI_DETAIL_REQUIRE_INPUT(inertia, A)        \
  SMALTI_DETAIL_REQUIRE_VIEW(inertia, A)         \
  SMALTI_DETAIL_REQUIRE_BLOCK_FACTORS(inertia, A, pivots)

/// Counts the eigenvalues of each sign, from the factors and pivots (or sm::no_pivoting) of ldlt. Only an exact zero in
/// D counts as zero. Its info is 0; k if the first block of D that is not finite starts at k; or -i if the extents of
/// argument i do not fit or a pivot is not valid.
template <class Scope, class Matrix, class Pivots, detail::if_scope<Scope> = 0>
SMALTI_INLINE eigenvalue_signs inertia(Scope scope, Matrix&& A, [[maybe_unused]] Pivots pivots) {
  SMALTI_DETAIL_REQUIRE_INERTIA(A, pivots)
  {
    if (A.rows() < 0 || A.cols() != A.rows()) return {0, 0, 0, -1};
    if constexpr (detail::is_pivoted<Pivots>) {
      const auto exchanges = detail::pivot_view(pivots, A.rows());
      if (exchanges.rows() != A.rows()) return {0, 0, 0, -2};
      return detail::count_signs(scope, detail::as_lower(A.view()), exchanges);
    } else {
      return detail::count_signs(scope, detail::as_lower(A.view()), detail::natural_pivots{});
    }
  }
}

}  // namespace smalti
