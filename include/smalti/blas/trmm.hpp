// The product with a triangle, in place.
#pragma once

#include <smalti/blas/accumulator.hpp>
#include <smalti/blas/trsm.hpp>

namespace smalti {
namespace detail {

/// B = A B for the triangle of A that Form names. It is substitution run backwards: row k goes into the rows that are
/// done with, and only then meets its own diagonal element.
template <unsigned Form, class Triangle, class Sides>
SMALTI_INLINE void spread_rows(const Triangle& A, Sides& B) {
  using T = typename Sides::scalar;
  constexpr bool is_lower = (Form & form::lower) != 0;
  using rest = span<is_lower ? relation::after : relation::before>;
  constexpr direction order = is_lower ? direction::backward : direction::forward;
  sweep_sides<order, Sides::static_rows>(A, B, B.rows(), [&](auto k) {
    const auto x = B.by_columns(B.row(k, every()));
    const auto a = B.by_rows(A.column(k, rest{k}));
    B.update(cells(rest{k}, every()), [&](place i, place j, T b) { return add_term(b, a[i], x[j]); });
    if constexpr ((Form & form::unit_diagonal) == 0) {
      const T diagonal = A.column(k, at(k)).at(k);
      if constexpr (is_complex<T>) {  // Times one, an infinite part would make the other NaN.
        B.overwrite(cells(at(k), every()), [&](place /*i*/, place /*j*/, T b) { return diagonal * b; });
      } else {
        B.overwrite(cells(unchecked<span<relation::at>>{at(k)}, every()),
                    [&](place i, place /*j*/, T b) { return (i.index == k.index ? diagonal : T(1)) * b; });
      }
    }
  });
}

}  // namespace detail

/// B = alpha A B for a triangle A. For B = alpha B A, pass both transposed. Returns 0, or -i if the extents of argument
/// i do not fit.
template <class Scope, class Matrix, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int trmm(Scope scope, detail::scalar_for<Sides> alpha, Matrix&& A, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_TRIANGULAR_SYSTEM(trmm, A, B)
  {
    using triangle = SMALTI_DETAIL_VIEW(A);
    if (const int info = detail::system_misfit(A.view(), 2, B.view(), 3)) return info;
    return detail::solve_for(scope, alpha, A.view(), B.view(), true, [&](auto team, auto& held) SMALTI_INLINE_LAMBDA {
      detail::spread_rows<triangle::form>(detail::consult(team, A.view()), held);
    });
  }
}

}  // namespace smalti
