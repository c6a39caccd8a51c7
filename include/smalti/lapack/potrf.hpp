// The Cholesky factorisation.
#pragma once

#include <smalti/blas/require.hpp>

namespace smalti {

/// Raises every pivot below `least` to it, so that a matrix that is only just indefinite still has a factor.
struct pivot_floor {
  double least;
};

namespace detail {

struct no_pivot_floor {};

template <class T>
inline constexpr bool is_floor = is_same<T, pivot_floor> || is_same<T, no_pivot_floor>;

/// Factors the lower triangle, a column at a time. After each, follow(k, column of L, division by its diagonal) may
/// apply it to right-hand sides of SideSlots slots. It runs on past a failure, so that teams that share a warp stay in
/// step.
template <int SideSlots = 0, class Matrix, class Floor = no_pivot_floor, class Follower = no_follower>
SMALTI_INLINE int factor_cholesky(Matrix& A, [[maybe_unused]] Floor floor = {}, Follower follow = {}) {
  using T = typename Matrix::scalar;
  using real = real_of<T>;
  constexpr bool has_floor = is_same<Floor, pivot_floor>;
  first_failure failure;
  sweep<direction::forward, Matrix::static_rows, Matrix::slots + SideSlots>(A.team(), A.rows(), [&](auto k) {
    // The column travels unscaled, so that its journey overlaps the square root.
    auto column = A.column(k, from(k));
    real pivot = real_part(column.at(k));
    if constexpr (has_floor) pivot = max(pivot, static_cast<real>(floor.least));
    const real inverse_root = arch::reciprocal_root(pivot);
    const auto divide = [inverse_root](T x) { return x * inverse_root; };
    const auto down = mapped(A.by_rows(column), divide);
    const auto across = mapped(A.by_columns(column), divide);

    A.update(lower_cells(after(k)), [&](place i, place j, T a) { return a - down[i] * conj(across[j]); });
    A.overwrite(cells(from(k), at(k)), [&](place i, place /*j*/, T /*a*/) {
      return has_floor && i.index == k.index ? divide(pivot) : down[i];
    });
    failure.note(k, !(pivot * inverse_root > 0));  // Zero, negative, infinite or NaN
    follow(k, down, divide);
  });
  return failure.info();
}

template <class Scope, class Matrix, class Floor>
SMALTI_INLINE int cholesky(Scope scope, Matrix L, Floor floor) {
  if (L.rows() < 0 || L.cols() != L.rows()) return -1;
  constexpr workload work{method::cholesky, Matrix::static_rows, Matrix::static_cols, 0,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold(team, L);
    const int info = factor_cholesky(held, floor);
    write_back(held, L);
    return info;
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_DIAGONAL(routine, X)                                                 \
  SMALTI_DETAIL_REQUIRE(routine, (SMALTI_DETAIL_VIEW(X)::form & detail::form::unit_diagonal) == 0, \
                        "the diagonal of " #X " is part of the factor. Remove sm::unit_diagonal.")

#define SMALTI_DETAIL_REQUIRE_POTRF(A, floor)                     \
  SMALTI_DETAIL_REQUIRE_OUTPUT(potrf, A)                          \
  SMALTI_DETAIL_REQUIRE_SQUARE(potrf, A)                          \
  SMALTI_DETAIL_REQUIRE_DIAGONAL(potrf, A)                        \
  SMALTI_DETAIL_REQUIRE(potrf, detail::is_floor<decltype(floor)>, \
                        "the last argument must be an sm::pivot_floor{value}. In a kernel, info is returned.")

/// Overwrites the lower triangle of a positive definite A with L, where A = L L^T, or sm::upper(A) with L^T. Returns 0;
/// k if pivot k is not positive and finite, leaving only k - 1 columns factored; or -1 if A is not square.
template <class Scope, class Matrix, class Floor = detail::no_pivot_floor, detail::if_scope<Scope> = 0>
SMALTI_INLINE int potrf(Scope scope, Matrix&& A, Floor floor = {}) {
  SMALTI_DETAIL_REQUIRE_POTRF(A, floor)
  { return detail::cholesky(scope, detail::as_lower(A.view()), floor); }
}

}  // namespace smalti
