// The fused products and the Gauss-Newton step from the host. Each does for every item what it does in a kernel, and
// needs no workspace. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_fused.hpp>
#include <smalti/structured/congruence.hpp>
#include <smalti/structured/gauss_newton.hpp>

namespace smalti {
namespace detail {

template <class T>
struct congruence_call {
  static constexpr staging staged = staging::all;
  T alpha, beta;

  template <class Team, class Basis, class Middle, class Result, class... Work>
  SMALTI_INLINE int operator()(Team team, Basis X, Middle M, Result C, Work... work) const {
    return congruence(team, alpha, X, M, beta, C, work...);
  }
};

template <class T>
struct bilinear_call {
  static constexpr staging staged = staging::all;
  T alpha, beta;

  template <class Team, class Left, class Middle, class Right, class Result, class... Work>
  SMALTI_INLINE int operator()(Team team, Left X, Middle M, Right Y, Result C, Work... work) const {
    return bilinear(team, alpha, X, M, Y, beta, C, work...);
  }
};

template <class T>
struct gauss_newton_call {
  static constexpr staging staged = staging::all;
  T damping;

  template <class Team, class Jacobian, class Residual, class... Rest>
  SMALTI_INLINE int operator()(Team team, Jacobian J, Residual r, Rest... rest) const {
    return gauss_newton_step(team, J, r, damping, rest...);
  }
};

}  // namespace detail

/// C = alpha X^T M X + beta C.
template <class Executor, class Basis, class Middle, class Result, detail::if_executor<Executor> = 0>
status congruence(Executor executor, detail::scalar_for<Result> alpha, Basis X, Middle M,
                  detail::scalar_for<Result> beta, Result C) {
  using namespace detail;
  using Scope = host;
  SMALTI_DETAIL_REQUIRE_CONGRUENCE(X, M, C)
  {
    const auto x = as_batch(X);
    const auto middle = triangle_batch(M);
    const auto c = as_batch(C);
    const int n = x.shape().rows();
    const int k = x.shape().cols();
    argument_check check("congruence", x, middle, c);
    check.input("X", x, alpha != 0);
    check.input("M", middle, alpha != 0);
    check.extents("M", middle, n, n);
    check.output("C", c, k, k);
    if (check.ends_call()) return check.verdict();
    return run_fused<congruence_workspace(rows_for<Basis>, cols_for<Basis>)>(
        executor, job(congruence_call<decltype(alpha)>{alpha, beta}, no_results, check.count()),
        congruence_workspace(n, k), reads(x, alpha != 0), reads(middle, alpha != 0), updates(c, beta != 0));
  }
}

/// C = alpha X^T M Y + beta C.
template <class Executor, class Left, class Middle, class Right, class Result, detail::if_executor<Executor> = 0>
status bilinear(Executor executor, detail::scalar_for<Result> alpha, Left X, Middle M, Right Y,
                detail::scalar_for<Result> beta, Result C) {
  using namespace detail;
  using Scope = host;
  SMALTI_DETAIL_REQUIRE_BILINEAR(X, M, Y, C)
  {
    const auto x = as_batch(X);
    const auto middle = as_batch(M);
    const auto y = as_batch(Y);
    const auto c = as_batch(C);
    const bool is_read = alpha != 0;
    argument_check check("bilinear", x, middle, y, c);
    check.input("X", x, is_read);
    check.input("M", middle, is_read);
    check.input("Y", y, is_read);
    check.extents("M", middle, x.shape().rows(), y.shape().rows());
    check.output("C", c, x.shape().cols(), y.shape().cols());
    if (check.ends_call()) return check.verdict();
    return run_fused<bilinear_workspace(rows_for<Left>, cols_for<Left>, cols_for<Right>)>(
        executor, job(bilinear_call<decltype(alpha)>{alpha, beta}, no_results, check.count()),
        bilinear_workspace(x.shape().rows(), x.shape().cols(), y.shape().cols()), reads(x, is_read),
        reads(middle, is_read), reads(y, is_read), updates(c, beta != 0));
  }
}

/// Sets each item of step to the minimiser of |J step + r|^2 + damping |step|^2.
template <class Executor, class Jacobian, class Residual, class Step, detail::if_executor<Executor> = 0>
status gauss_newton_step(Executor executor, Jacobian J, Residual r, detail::scalar_for<Step> damping, Step step,
                         int* info) {
  using namespace detail;
  using Scope = host;
  SMALTI_DETAIL_REQUIRE_GAUSS_NEWTON(J, r, step)
  {
    const auto jacobians = as_batch(J);
    const auto residuals = as_batch(r);
    const auto steps = as_batch(step);
    const int m = jacobians.shape().rows();
    const int n = jacobians.shape().cols();
    argument_check check("gauss_newton_step", jacobians, residuals, steps);
    check.input("J", jacobians);
    check.input("r", residuals, m, 1);
    check.output("step", steps, n, 1);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return run_fused<gauss_newton_step_workspace(cols_for<Jacobian>, rows_for<Jacobian>)>(
        executor, job(gauss_newton_call<decltype(damping)>{damping}, info, check.count()),
        gauss_newton_step_workspace(n, m), reads(jacobians), reads(residuals), updates(steps));
  }
}

}  // namespace smalti
