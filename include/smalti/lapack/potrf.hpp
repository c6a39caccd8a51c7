// The Cholesky factorisation.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/blas/require.hpp>

namespace smalti {

/// Factors A + amount I in place of A.
struct diagonal_shift {
  double amount;
};

/// Raises every pivot below `least` to it, so that a matrix that is only just indefinite still has a factor.
struct pivot_floor {
  double least;
};

namespace detail {

/// What the options of a call do to each pivot. The shift comes after the elimination, which could round it away.
template <class... Options>
struct adjustments : Options... {
  static constexpr bool is_any = sizeof...(Options) != 0;

  template <class Real>
  SMALTI_INLINE Real operator()(Real pivot) const {
    if constexpr ((is_same<Options, diagonal_shift> || ...)) pivot += static_cast<Real>(this->amount);
    if constexpr ((is_same<Options, pivot_floor> || ...)) pivot = max(pivot, static_cast<Real>(this->least));
    return pivot;
  }
};

template <class... Options>
inline constexpr bool are_adjustments = (is_same<Options, diagonal_shift> || ...) +
                                            (is_same<Options, pivot_floor> || ...) ==
                                        sizeof...(Options);

/// Factors the lower triangle, a column at a time. After each, follow(k, column of L, division by its diagonal) may
/// apply it to right-hand sides of that SideWeight. It runs on past a failure, so that teams that share a warp stay in
/// step.
template <int SideWeight = 0, class Matrix, class Adjustments = adjustments<>, class Follower = no_follower>
SMALTI_INLINE int factor_cholesky(Matrix& A, Adjustments adjust = {}, Follower follow = {}) {
  using T = typename Matrix::scalar;
  using real = real_of<T>;
  constexpr bool is_pivot_in_column = !Adjustments::is_any && !is_complex<T>;
  first_failure failure;
  factor_sweep<Matrix::static_rows, Matrix::weight + SideWeight>(A.team(), A.rows(), [&](auto k) {
    // The column travels unscaled, so that its journey overlaps the square root.
    auto column = A.column(k, from(k));
    const real pivot = adjust(real_part(column.at(k)));
    const real inverse_root = arch::reciprocal_root(pivot);
    const auto divide = root_divisor<T>::by_inverse(inverse_root);
    const auto down = mapped(A.by_rows(column), divide);
    const auto across = mapped(A.by_columns(column), divide);

    A.update(lower_cells(after(k)), [&](place i, place j, T a) { return a - down[i] * conj(across[j]); });
    A.overwrite(cells(from(k), at(k)), [&](place i, place /*j*/, T /*a*/) {
      return !is_pivot_in_column && i.index == k.index ? divide(pivot) : down[i];
    });
    failure.note(k, !(pivot * inverse_root > 0));  // Zero, negative, infinite or NaN
    follow(k, down, divide);
  });
  return failure.info();
}

/// Overwrites a triangle by change(what `hold` made of it), and returns that info, or -1 if it is not square. The
/// change takes as many more registers as so many Sides would.
template <int Sides = 0, class Scope, class Matrix, class Change>
SMALTI_INLINE int change_triangle(Scope scope, Matrix L, Change change) {
  if (L.rows() < 0 || L.cols() != L.rows()) return -1;
  constexpr workload work{method::cholesky, Matrix::static_rows, Matrix::static_cols, Sides,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold(team, L);
    const int info = change(held);
    write_back(held, L);
    return info;
  });
}

template <class Scope, class Matrix, class Adjustments>
SMALTI_INLINE int cholesky(Scope scope, Matrix L, Adjustments adjust) {
  return change_triangle(scope, L, [&](auto& held) SMALTI_INLINE_LAMBDA { return factor_cholesky(held, adjust); });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_DIAGONAL(routine, X) \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, X, "the diagonal of " #X " is part of the factor.")

#define SMALTI_DETAIL_REQUIRE_ADJUSTMENTS(routine, Options)                                           \
  SMALTI_DETAIL_REQUIRE(                                                                              \
      routine, detail::are_adjustments<Options...>,                                                   \
      "the last argument must be an sm::pivot_floor{value} or an sm::diagonal_shift{value}, with at " \
      "most one of each. In a kernel, info is returned.")

/// A square triangle that is overwritten, diagonal and all.
#define SMALTI_DETAIL_REQUIRE_FACTOR(routine, A) \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, A)       \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, A)       \
  SMALTI_DETAIL_REQUIRE_DIAGONAL(routine, A)

/// Overwrites the lower triangle of a positive definite A with L, where A = L L^H, or sm::upper(A) with L^H. The
/// options are a diagonal_shift, a pivot_floor or both. Returns 0; k if pivot k is not positive and finite, leaving
/// only k - 1 columns factored; or -1 if A is not square.
template <class Scope, class Matrix, class... Options, detail::if_scope<Scope> = 0>
SMALTI_INLINE int potrf(Scope scope, Matrix&& A, Options... options) {
  SMALTI_DETAIL_REQUIRE_FACTOR(potrf, A)
  SMALTI_DETAIL_REQUIRE_ADJUSTMENTS(potrf, Options)
  SMALTI_DETAIL_DELEGATE(potrf, A, options...)
  { return detail::cholesky(scope, detail::as_lower(A.view()), detail::adjustments<Options...>{options...}); }
}

}  // namespace smalti
