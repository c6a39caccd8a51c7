// The Riccati recursion from the host. A call does for every item what it does in a kernel, and needs no workspace.
// `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_fused.hpp>
#include <smalti/structured/riccati.hpp>

namespace smalti {
namespace detail {

template <class T>
struct riccati_gain_call {
  static constexpr staging staged = staging::inputs;  // A staged K would be read too, since a failed item keeps it.
  T rho;

  template <class Team, class State, class Input, class InputCost, class Cost, class... Rest>
  SMALTI_INLINE int operator()(Team team, State A, Input B, InputCost R, Cost P, Rest... rest) const {
    return riccati_gain(team, A, B, R, P, rho, rest...);
  }
};

template <class T>
struct riccati_sweep_call {
  static constexpr staging staged = staging::none;
  T rho;

  template <class Team, class States, class Inputs, class StateCosts, class InputCosts, class Cost, class... Rest>
  SMALTI_INLINE int operator()(Team team, States A, Inputs B, StateCosts Q, InputCosts R, Cost P, Rest... rest) const {
    return riccati_sweep(team, A, B, Q, R, P, rho, rest...);
  }
};

}  // namespace detail

/// K = (R + B^T P B + rho I)^-1 B^T P A.
template <class Executor, class State, class Input, class InputCost, class Cost, class Gain,
          detail::if_executor<Executor> = 0>
status riccati_gain(Executor executor, State A, Input B, InputCost R, Cost P, detail::scalar_for<Gain> rho, Gain K,
                    int* info) {
  using namespace detail;
  using Scope = host;
  SMALTI_DETAIL_REQUIRE_RICCATI_GAIN(A, B, R, P, K)
  {
    const auto a = as_batch(A);
    const auto b = as_batch(B);
    const auto r = triangle_batch(R);
    const auto p = triangle_batch(P);
    const auto k = as_batch(K);
    const int n = a.shape().rows();
    const int m = b.shape().cols();
    argument_check check("riccati_gain", a, b, r, p, k);
    check.input("A", a, n, n);
    check.input("B", b, n, m);
    check.input("R", r, m, m);
    check.input("P", p, n, n);
    check.output("K", k, m, n);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return run_fused<riccati_gain_workspace(rows_for<Input>, cols_for<Input>)>(
        executor, job(riccati_gain_call<decltype(rho)>{rho}, info, check.count()), riccati_gain_workspace(n, m),
        reads(a), reads(b), reads(r), reads(p), updates(k));
  }
}

/// Sets the gains K of all knots, and takes P from the final cost to the first knot's.
template <class Executor, class States, class Inputs, class StateCosts, class InputCosts, class Cost, class Gains,
          detail::if_executor<Executor> = 0>
status riccati_sweep(Executor executor, States A, Inputs B, StateCosts Q, InputCosts R, Cost P,
                     detail::scalar_for<Cost> rho, Gains K, int* info) {
  using namespace detail;
  using Scope = host;
  SMALTI_DETAIL_REQUIRE_RICCATI_SWEEP(A, B, Q, R, P, K)
  {
    const auto a = as_batch(A);
    const auto b = as_batch(B);
    const auto q = as_batch(Q);
    const auto r = as_batch(R);
    const auto p = as_batch(P);
    const auto k = as_batch(K);
    const int n = a.shape().rows();
    const int m = b.shape().cols();
    argument_check check("riccati_sweep", a, b, q, r, p, k);
    const auto knots = [&](const char* name, const auto& X, int rows, int cols) {
      check.input(name, X);
      check.extents(name, X, rows, cols, a.shape().depth());
    };
    knots("A", a, n, n);
    knots("B", b, n, m);
    knots("Q", q, n, n);
    knots("R", r, m, m);
    check.output("P", p, n, n);
    knots("K", k, m, n);
    check.output("K", k);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return run_fused<riccati_sweep_workspace(rows_for<Inputs>, cols_for<Inputs>)>(
        executor, job(riccati_sweep_call<decltype(rho)>{rho}, info, check.count()), riccati_sweep_workspace(n, m),
        reads(a), reads(b), reads(q), reads(r), updates(p), updates(k));
  }
}

}  // namespace smalti
