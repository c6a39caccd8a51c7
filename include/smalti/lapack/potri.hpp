// The inverse of a positive definite matrix, from its Cholesky factor.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/lapack/potrf.hpp>

namespace smalti {
namespace detail {

/// Turns L into the lower triangle of M^H M, where M is the inverse of L, in one sweep. Step k completes row k of M,
/// eliminates it from the rows below, and adds its outer product to the rows above, which M no longer needs.
template <class Matrix>
SMALTI_INLINE int invert_factor(Matrix& A) {
  using T = typename Matrix::scalar;
  using real = real_of<T>;
  using earlier = span<relation::before>;
  first_failure singular;
  factor_sweep<Matrix::static_rows, Matrix::weight>(A.team(), A.rows(), [&](auto k) {
    auto column = A.column(k, from(k));
    const real diagonal = real_part(column.at(k));
    const real inverse = divisor<real>(diagonal)(1);
    const auto divide = [inverse](T x) { return x * inverse; };
    const auto below = A.by_rows(column);
    auto row = A.row(k, earlier{k});
    const auto above = mapped(A.by_rows(row), divide);
    const auto across = mapped(A.by_columns(row), divide);

    A.update(region<earlier, earlier, form::lower>{{k}, {k}},
             [&](place i, place j, T a) { return a + conj(above[i]) * across[j]; });
    A.update(cells(after(k), earlier{k}), [&](place i, place j, T a) { return a - below[i] * across[j]; });
    A.overwrite(cells(at(k), earlier{k}), [&](place /*i*/, place j, T /*a*/) { return divide(across[j]); });
    A.overwrite(cells(from(k), at(k)),
                [&](place i, place /*j*/, T a) { return divide(i.index == k.index ? T(inverse) : -a); });
    singular.note(k, diagonal == 0);
  });
  if constexpr (is_complex<T>) {  // A fused multiply-add leaves conj(x) x a small imaginary part.
    A.overwrite(lower_cells(every()), [](place i, place j, T a) { return i.index == j.index ? T(a.re) : a; });
  }
  return singular.info();
}

template <class Scope, class Matrix>
SMALTI_INLINE int inverse_from_cholesky(Scope scope, Matrix L) {
  return change_triangle<1>(scope, L, [](auto& held) SMALTI_INLINE_LAMBDA { return invert_factor(held); });
}

}  // namespace detail

/// Overwrites the factor that potrf left in A with the same triangle of the inverse of A. Returns 0; k if L(k, k) is
/// the first that is exactly zero, which leaves no result; or -1 if A is not square.
template <class Scope, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int potri(Scope scope, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_FACTOR(potri, A)
  { return detail::inverse_from_cholesky(scope, detail::as_lower(A.view())); }
}

}  // namespace smalti
