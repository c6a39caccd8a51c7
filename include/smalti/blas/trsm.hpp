// Triangular solves, by substitution.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/blas/require_storage.hpp>
#include <smalti/scope/compact_matrix.hpp>
#include <smalti/scope/read_ahead.hpp>

namespace smalti {
namespace detail {

/// One step of substitution: the unknowns x, which are row k of B over its diagonal element, leave the rows of `rest`.
/// Row k itself stays undivided until divide_rows, which keeps that work off the path from one step to the next.
template <class Sides, class Span, class Multipliers, class Unknowns>
SMALTI_INLINE void eliminate(Sides& B, Span rest, const Multipliers& multipliers, const Unknowns& x) {
  B.update(cells(rest, every()), [&](place i, place j, typename Sides::scalar b) { return b - multipliers[i] * x[j]; });
}

template <class Sides, class Divisors>
SMALTI_INLINE void divide_rows(Sides& B, const Divisors& divisors) {
  B.overwrite(cells(every(), every()), [&](place i, place /*j*/, typename Sides::scalar b) { return divisors[i](b); });
}

/// A Divisor for each of my rows of B, from the diagonal of A.
template <class Divisor, class Triangle, class Sides>
SMALTI_INLINE auto divisors_of(const Triangle& A, const Sides& B) {
  using T = typename Sides::scalar;
  return mapped(B.by_rows(A.diagonal()), [](T d) { return Divisor(d); });
}

/// B = inverse(A) B for the triangle of A that Form names, given what to divide by on its diagonal.
template <unsigned Form, bool IsUrgent = false, class Triangle, class Sides, class Divisors>
SMALTI_INLINE void substitute(const Triangle& A, Sides& B, const Divisors& divisors) {
  constexpr bool is_lower = (Form & form::lower) != 0;
  using side = span<is_lower ? relation::after : relation::before>;
  constexpr direction order = is_lower ? direction::forward : direction::backward;
  sweep_sides<order, Sides::static_rows, IsUrgent>(A, B, B.rows(), [&](auto k) {
    const auto rest = within_band(A, side{k});
    const auto multipliers = B.by_rows(A.column(k, rest));
    eliminate(B, rest, multipliers, B.by_columns(B.row(k, every(), divisors)));
  });
  if constexpr ((Form & form::unit_diagonal) == 0) divide_rows(B, divisors);
}

/// The same with the diagonal that Form names. Views reduce all other cases to these.
template <unsigned Form, class Triangle, class Sides>
SMALTI_INLINE void substitute(const Triangle& A, Sides& B) {
  if constexpr ((Form & form::unit_diagonal) != 0) {
    substitute<Form>(A, B, same_map<unchanged>{});
  } else {
    substitute<Form>(A, B, divisors_of<divisor<typename Sides::scalar>>(A, B));
  }
}

/// LAPACK's info for a system's run-time extents, given the positions of A and B among the arguments.
template <class Matrix, class Sides>
SMALTI_INLINE int system_misfit(Matrix A, int a_position, Sides B, int b_position) {
  if (A.rows() < 0 || A.cols() != A.rows()) return -a_position;
  return B.rows() != A.rows() || B.cols() < 0 ? -b_position : 0;
}

/// A grid that suits A leaves most of its columns idle on a few right-hand sides. Within a warp it can regroup,
/// unless a tile fixes it.
template <class Matrix, class Sides, class Team>
SMALTI_INLINE auto regrouped_for(Team team) {
  if constexpr (Team::is_grid && Team::static_size <= arch::warp_size && !Matrix::is_tile && !Sides::is_tile) {
    constexpr placement where = grid_for({method::substitution, 0, 0, Sides::static_cols, 0}, Team::static_size);
    return grid_in<grid<where.rows, where.cols>>(team);
  } else {
    return team;
  }
}

/// Runs solve(team, held B) on alpha B, where the right-hand sides are best held, with A left where it is.
/// With an alpha of zero, B is not read and is its own solution. B is written only if `wanted`.
template <class Scope, class Matrix, class Sides, class Solve, class T = typename Sides::scalar>
SMALTI_INLINE int solve_for(Scope scope, typename Sides::scalar alpha, Matrix A, Sides B, bool wanted, Solve solve) {
  constexpr workload work{method::substitution, Sides::static_rows, Sides::static_rows, static_sides<Sides>, sizeof(T)};
  constexpr placement where = placement_of<Scope, Matrix, Sides>(work);
  return run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    if (alpha == T(0)) {  // Where the two paths met in registers, nvcc would keep two copies of B.
      auto zeros = hold(team, B, false);
      zeros.clear();
      return write_back(zeros, B, wanted);
    }
    auto held = hold(team, B);
    read_ahead<Sides>(team, A);
    scale(held, alpha);
    if (wanted || decltype(team)::is_grid) solve(team, held);  // Grids that share a warp stay in step.
    write_back(held, B, wanted);
  });
}

template <class Scope, class Matrix, class Sides, class T = typename Sides::scalar>
SMALTI_INLINE int solve_triangle(Scope scope, T alpha, Matrix A, Sides B) {
  return solve_for(scope, alpha, A, B, true, [&](auto team, auto& held) SMALTI_INLINE_LAMBDA {
    substitute<Matrix::form>(consult(team, A), held);
  });
}

}  // namespace detail

/// For the routines that take only a dense triangle.
#define SMALTI_DETAIL_REQUIRE_TRIANGULAR_SYSTEM(routine, A, B) \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, A)                      \
  SMALTI_DETAIL_REQUIRE_TRIANGLE_AND_SIDES(routine, A, B)

/// Solves A X = alpha B for a triangle A, and overwrites B with X. For X A = alpha B, pass both transposed. As in BLAS,
/// a zero on the diagonal is not reported. Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Sides, detail::if_scope<Scope> = 0>
SMALTI_INLINE int trsm(Scope scope, detail::scalar_for<Sides> alpha, Matrix&& A, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_TRIANGLE_AND_SIDES(trsm, A, B)
  SMALTI_DETAIL_DELEGATE(trsm, alpha, A, B)
  {
    if (const int info = detail::system_misfit(A.view(), 2, B.view(), 3)) return info;
    return detail::solve_triangle(scope, alpha, A.view(), B.view());
  }
}

/// Solves A y = x for a triangle A, and overwrites the vector x with y. Returns as trsm does.
template <class Scope, class Matrix, class Vector, detail::if_scope<Scope> = 0>
SMALTI_INLINE int trsv(Scope scope, Matrix&& A, Vector&& x) {
  SMALTI_DETAIL_REQUIRE_TRIANGLE_AND_SIDES(trsv, A, x)
  SMALTI_DETAIL_REQUIRE_VECTOR(trsv, x)
  SMALTI_DETAIL_DELEGATE(trsv, A, x)
  {
    if (const int info = detail::system_misfit(A.view(), 1, x.view(), 2)) return info;
    return detail::solve_triangle(scope, detail::scalar_for<Vector>(1), A.view(), x.view());
  }
}

}  // namespace smalti
