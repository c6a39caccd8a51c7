// The preconditioned conjugate gradient method, for any row_team.
#pragma once

#include <smalti/structured/iteration.hpp>
#include <smalti/structured/row_products.hpp>

namespace smalti::detail {

template <class T>
SMALTI_INLINE bool is_in_range(T x) {
  return arch::abs(x) <= scalar_traits<T>::largest;
}

/// Adds steps to d, and takes their images from the residual r, until its norm is at most `goal`. p starts as zero.
template <class T, class Team, class Matrix, class Preconditioner, class Vector>
SMALTI_INLINE convergence take_conjugate_steps(Team& team, const Matrix& A, const Preconditioner& M, T goal,
                                               int max_iterations, Vector& d, Vector& r, Vector& p, Vector& q) {
  T last_rho(1);
  SMALTI_DETAIL_NO_UNROLL
  for (int iterations = 0;; ++iterations) {
    multiply(team, M, r, q);
    const auto [rho, squares] = team.total(plus{}, [&](own_row e) { return value_pair<T>{r[e] * q[e], r[e] * r[e]}; });
    if (!is_in_range(rho + squares)) return {convergence::not_finite, iterations};
    if (squares <= goal * goal) return {0, iterations};
    if (iterations == max_iterations) return {convergence::out_of_iterations, iterations};
    if (rho <= 0) return {convergence::not_positive_definite, iterations};
    const T beta = rho / last_rho;
    team.each([&](own_row e) { p[e] = q[e] + beta * p[e]; });
    last_rho = rho;

    multiply(team, A, p, q);
    const T curvature = team.total(plus{}, [&](own_row e) { return p[e] * q[e]; });
    if (!is_in_range(curvature)) return {convergence::not_finite, iterations};
    if (curvature <= 0) return {convergence::not_positive_definite, iterations};
    const T alpha = rho / curvature;
    team.each([&](own_row e) {
      d[e] += alpha * p[e];
      r[e] -= alpha * q[e];
    });
  }
}

/// The power of two at or below x, kept so far within the range that its reciprocal is a normal number.
template <class T>
SMALTI_INLINE T unit_for(T x) {
  constexpr T least = scalar_traits<T>::smallest_normal;
  return min(max(arch::from_exponent_word<T>(arch::exponent_word(x)), least), 1 / least);
}

/// Solves for the correction to x, in a unit that keeps the squares of the residual from overflow and underflow.
template <class Team, class Matrix, class Preconditioner, class B, class X>
SMALTI_INLINE convergence conjugate_gradient(Team& team, const Matrix& A, const Preconditioner& M, B b, X x,
                                             stopping stop) {
  using T = typename X::scalar;
  const auto given = [&](auto view, own_row e) { return team.is_real(e) ? view.load(team.row_in_system(e)) : T(0); };
  auto d = team.vector(0);
  auto r = team.vector(1);
  auto p = team.vector(2);
  auto q = team.vector(3);

  team.each([&](own_row e) { p[e] = given(x, e); });
  multiply(team, A, p, q);
  const value_pair<T> largest = team.total(maximum{}, [&](own_row e) {
    d[e] = given(b, e);
    r[e] = d[e] - q[e];
    return value_pair<T>{arch::abs(d[e]), arch::abs(r[e])};
  });
  if (!is_in_range(largest.second)) return {convergence::not_finite, 0, arch::not_a_number<double>()};
  const T coarse_unit = unit_for(max(largest.first, largest.second));

  // The steps lower the energy x^T A x / 2 - b^T x. Zero has none, so a guess with more is further from the answer,
  // which its rounding errors could swamp.
  const T coarse_scale = 1 / coarse_unit;
  const T energy = team.total(plus{}, [&](own_row e) { return p[e] * ((q[e] / 2 - d[e]) * coarse_scale); });
  const bool keeps_guess = energy < 0;
  const T unit = keeps_guess ? coarse_unit : unit_for(largest.first);
  const T scale = 1 / unit;
  const T squares_of_b = team.total(plus{}, [&](own_row e) {
    const T scaled = d[e] * scale;
    r[e] = keeps_guess ? r[e] * scale : scaled;
    d[e] = p[e] = T(0);
    return scaled * scaled;
  });

  // Past this floor the recurrence would go on shrinking r until it underflows, and x would stay as it is.
  constexpr T floor = scalar_traits<T>::epsilon * scalar_traits<T>::epsilon;
  const T goal = tolerance({stop.relative, stop.absolute * scale}, arch::sqrt(squares_of_b));
  convergence result = take_conjugate_steps(team, A, M, max(goal, floor), stop.max_iterations, d, r, p, q);

  team.each([&](own_row e) { p[e] = (keeps_guess ? given(x, e) : T(0)) + d[e] * unit; });
  multiply(team, A, p, q);
  const T squares = team.total(plus{}, [&](own_row e) {
    const T scaled = (given(b, e) - q[e]) * scale;
    return scaled * scaled;
  });
  if (result.info == convergence::not_finite || !is_in_range(squares)) {
    return {convergence::not_finite, result.iterations, arch::not_a_number<double>()};
  }
  team.each([&](own_row e) {
    if (team.is_real(e)) x.store(team.row_in_system(e), 0, p[e]);
  });
  result.residual = double{arch::sqrt(squares)} * unit;
  return result;
}

}  // namespace smalti::detail
