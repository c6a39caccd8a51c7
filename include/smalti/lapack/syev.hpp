// Eigenvalues and eigenvectors of a symmetric or Hermitian matrix: Householder reflections make it tridiagonal, and
// the QL iteration diagonal. That takes a quarter of the arithmetic of Jacobi's method.
#pragma once

#include <smalti/lapack/memory_eigensystem.hpp>
#include <smalti/lapack/sytrd.hpp>

namespace smalti {
namespace detail {

/// Wilkinson's shift: the eigenvalue of a 2 x 2 block that is nearer to its top.
template <class Real>
SMALTI_INLINE Real shift_for(band_entry<Real> top, Real next) {
  const Real half_gap = (next - top.d) / 2;
  const Real squares = half_gap * half_gap + top.e * top.e;
  const Real radius = arch::copysign(squares * arch::quick_reciprocal_root(squares), half_gap);
  return top.d - top.e * top.e * arch::quick_reciprocal(half_gap + radius);
}

/// Diagonalises a system of order n, from the top down, and tells whether that worked.
///
/// The shift is subtracted outright, so a zero further down the subdiagonal needs no care. Every step therefore starts
/// at the bottom, and teams that share a warp differ only in where they stop.
template <int N, class Real, class Team, class System>
SMALTI_INLINE bool iterate_ql(Team team, System& system, int n) {
  using entry = band_entry<Real>;
  // Teams that share a warp need selects anyway, so they take steps in runs with no branch, which overlap.
  constexpr bool shares_warp = Team::is_grid && Team::static_size > 1 && Team::static_size < arch::warp_size;
  constexpr int run = shares_warp ? 4 : 1;
  constexpr int most_steps_a_value = 30;
  constexpr Real least_root = sizeof(Real) == 4 ? 0x1p-60 : 0x1p-120;  // Negligible, and its square is normal
  const auto is_coupled = [](entry at) {
    return arch::abs(at.e) > scalar_traits<Real>::epsilon * (arch::abs(at.d) + Real(working_size) / 4);
  };
  for (int steps = 0;; ++steps) {
    const step top{system.first(is_coupled), 0, n - 1};
    const int reach = system.first_in_step(top.index);
    if (reach == n - 1 || steps / most_steps_a_value == n) return top.index == n - 1;

    const Real shift = shift_for(system.at(top), system.at(advanced(top)).d);
    Real p = system.at({n - 1, n - 1, n - 1}).d - shift;
    Real gamma = p;
    Real c = 1;
    Real s = 0;
    Real last_e = 0;
    entry ahead = system.at({n - 2, n - 2, n - 2});
    sweep<direction::backward, N - 1, 1>(team, n - 1, [&](auto k) {
      if ((k.index | (run - 1)) < reach) return;
      const bool is_mine = !shares_warp || k.index >= top.index;
      const entry at{ahead.d, arch::abs(ahead.e) < least_root ? least_root : ahead.e};
      if (k.index > 0) ahead = system.at(advanced(k, -1));  // It travels while this step works.
      const Real e_squared = at.e * at.e;
      const Real squares = p * p + e_squared;
      const Real inverse = arch::close_reciprocal_root(squares);
      const Real below = s * squares * inverse;
      const Real coupling = c * e_squared;
      const Real old_gamma = gamma;
      c = is_mine ? p * inverse : 1;
      s = is_mine ? at.e * inverse : 0;
      p = (p * (at.d - shift) - coupling) * inverse;
      gamma = is_mine ? c * p : gamma;
      last_e = is_mine ? s * p : last_e;
      system.set(advanced(k), {old_gamma + (at.d - gamma), below}, is_mine);
      system.mix_columns(k, [&](auto& left, auto& right) {
        const auto mixed = s * left + c * right;
        left = c * left - s * right;
        right = mixed;
      });
    });
    system.set(top, {shift + gamma, last_e}, top.index < n - 1);
  }
}

template <class Team, class Values, class Vectors>
SMALTI_INLINE auto eigensystem(Team team, Values w, Vectors V) {
  if constexpr (Team::is_grid) {
    return register_eigensystem<Team, Values, Vectors>(team, w, V);
  } else {
    return memory_eigensystem<Team, Values, Vectors>(team, w, V);
  }
}

template <class Matrix>
SMALTI_INLINE constexpr workload ql_work() {
  return {method::rotations, Matrix::static_rows, Matrix::static_rows, 0, sizeof(typename Matrix::scalar)};
}

template <class Scope, class Triangle, class Values, class Vectors>
SMALTI_INLINE int diagonalize(Scope scope, Triangle L, Values values, Vectors vectors) {
  using real = typename Values::scalar;
  constexpr int order = Triangle::is_static ? Triangle::static_rows : dynamic;
  const int n = L.rows();
  if (n == 0) return 0;
  const auto w = part<order, 1>(values, 0, 0, n, 1);
  const auto V = part<order, order>(vectors, 0, 0, n, n);
  const rescaling<real> scale = rescaling_of(synced(scope), L);
  tridiagonalize(synced(scope), L, scale, w, V);

  constexpr placement where = phase_placement<Scope>(ql_work<bare<decltype(V)>>());
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto system = eigensystem(team, w, V);
    const bool converged = iterate_ql<order, real>(team, system, n);
    const auto overflows = [&](band_entry<real> at) {
      return !(arch::abs(scale.undo(at.d)) <= scalar_traits<real>::largest);
    };
    const bool is_finite = !overflows(system.at({system.first(overflows), 0, n - 1}));
    system.finish(L, scale);
    return !is_finite ? not_finite : converged ? 0 : not_converged;
  });
}

/// LAPACK's info for the run-time extents of the arguments of syev.
template <class Matrix, class Values, class Vectors>
SMALTI_INLINE int eigen_misfit(Matrix A, Values w, Vectors V) {
  if (A.rows() < 0 || A.cols() != A.rows()) return -1;
  if (w.rows() != A.rows()) return -2;
  return V.rows() != A.rows() || V.cols() != A.rows() ? -3 : 0;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_SYEV(routine, A, w, V)                               \
  SMALTI_DETAIL_REQUIRE_SPECTRUM(routine, A, w, V)                                 \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, A)                                         \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, A, "the diagonal of A is read.") \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, w, rows, A, rows)                           \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, V, rows, A, rows)                           \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, V, cols, A, rows)

/// A = V diag(w) V^H, from the lower triangle of A or from sm::upper(A). Writes the eigenvalues to w in ascending
/// order, and orthonormal eigenvectors to the columns of V. Returns 0; 1 if the triangle is not finite (w is then NaN)
/// or a value overflows; 2 if the iteration reached its cap; or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Values, class Vectors, detail::if_scope<Scope> = 0>
SMALTI_INLINE int syev(Scope scope, Matrix&& A, Values&& w, Vectors&& V) {
  SMALTI_DETAIL_REQUIRE_SYEV(syev, A, w, V)
  {
    if (const int info = detail::eigen_misfit(A.view(), w.view(), V.view())) return info;
    return detail::diagonalize(scope, detail::as_lower(A.view()), w.view(), V.view());
  }
}

/// syev, by LAPACK's name for complex numbers.
template <class Scope, class Matrix, class Values, class Vectors, detail::if_scope<Scope> = 0>
SMALTI_INLINE int heev(Scope scope, Matrix&& A, Values&& w, Vectors&& V) {
  return syev(scope, A, w, V);
}

}  // namespace smalti
