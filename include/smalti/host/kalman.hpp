// The Kalman filter from the host. A call does for every item what it does in a kernel, and needs no workspace. `info`
// is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_fused.hpp>
#include <smalti/structured/kalman.hpp>

namespace smalti {
namespace detail {

struct kalman_predict_call {
  static constexpr staging staged = staging::all;

  template <class... Arguments>
  SMALTI_INLINE int operator()(Arguments... arguments) const {
    return kalman_predict(arguments...);
  }
};

struct kalman_update_call {
  static constexpr staging staged = staging::all;

  template <class... Arguments>
  SMALTI_INLINE int operator()(Arguments... arguments) const {
    return kalman_update(arguments...);
  }
};

}  // namespace detail

/// x = F x and P = F P F^T + Q.
template <class Executor, class Model, class Noise, class State, class Covariance, detail::if_executor<Executor> = 0>
status kalman_predict(Executor executor, Model F, Noise Q, State x, Covariance P) {
  using namespace detail;
  using Scope = host;
  SMALTI_DETAIL_REQUIRE_KALMAN_PREDICT(F, Q, x, P)
  {
    const auto f = as_batch(F);
    const auto q = triangle_batch(Q);
    const auto states = as_batch(x);
    const auto p = as_batch(P);
    const int n = f.shape().rows();
    argument_check check("kalman_predict", f, q, states, p);
    check.input("F", f, n, n);
    check.input("Q", q, n, n);
    check.output("x", states, n, 1);
    check.output("P", p, n, n);
    if (check.ends_call()) return check.verdict();
    return run_fused<kalman_predict_workspace(rows_for<State>)>(
        executor, job(kalman_predict_call{}, no_results, check.count()), kalman_predict_workspace(n), reads(f),
        reads(q), updates(states), updates(p));
  }
}

/// Corrects x and its covariance P by a measurement z of H x, whose noise has covariance R.
template <class Executor, class Model, class Noise, class Measurement, class State, class Covariance,
          detail::if_executor<Executor> = 0>
status kalman_update(Executor executor, Model H, Noise R, Measurement z, State x, Covariance P, int* info) {
  using namespace detail;
  using Scope = host;
  SMALTI_DETAIL_REQUIRE_KALMAN_UPDATE(H, R, z, x, P)
  {
    const auto h = as_batch(H);
    const auto r = triangle_batch(R);
    const auto measured = as_batch(z);
    const auto states = as_batch(x);
    const auto p = as_batch(P);
    const int m = h.shape().rows();
    const int n = h.shape().cols();
    argument_check check("kalman_update", h, r, measured, states, p);
    check.input("H", h);
    check.input("R", r, m, m);
    check.input("z", measured, m, 1);
    check.output("x", states, n, 1);
    check.output("P", p, n, n);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return run_fused<kalman_update_workspace(cols_for<Model>, rows_for<Model>)>(
        executor, job(kalman_update_call{}, info, check.count()), kalman_update_workspace(n, m), reads(h), reads(r),
        reads(measured), updates(states), updates(p));
  }
}

}  // namespace smalti
