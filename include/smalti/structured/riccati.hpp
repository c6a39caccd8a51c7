// The discrete-time Riccati recursion of a linear-quadratic regulator, with n states and m inputs.
#pragma once

#include <smalti/blas/axpy.hpp>
#include <smalti/lapack/posv.hpp>
#include <smalti/structured/congruence.hpp>

namespace smalti {

/// The elements of workspace for n states and m inputs.
SMALTI_INLINE constexpr index_t riccati_gain_workspace(int n, int m) { return (2 * index_t{n} + m) * m; }

SMALTI_INLINE constexpr index_t riccati_sweep_workspace(int n, int m) {
  return 3 * index_t{n} * n + riccati_gain_workspace(n, m);
}

namespace detail {

/// PB = P B, and the lower triangle of S = R + B^T P B.
template <class Team, class Input, class InputCost, class Cost, class Product, class Sum>
SMALTI_INLINE void weigh_inputs(Team s, Input B, InputCost R, Cost P, Product PB, Sum S) {
  copy_symmetric(s, R, S);
  symm(s, 1, P, B, 0, PB);
  gemmt(s, 1, transposed(B), PB, 1, S);
}

/// Sets a temporary K to the gain, and returns the info of posv.
template <class Team, class Room, class State, class Input, class InputCost, class Cost, class T, class Gain>
SMALTI_INLINE int solve_for_gain(Team s, Room room, State A, Input B, InputCost R, Cost P, T rho, Gain K) {
  auto PB = room.take(B, B);
  auto S = room.take(R, R);
  weigh_inputs(s, B, R, P, PB.view(), S.view());
  gemm(s, 1, transposed(PB), A, 0, K);
  return posv(s, S, K, diagonal_shift{rho});
}

/// The lower triangle of a temporary P becomes F^T P F + K^T R K. Unlike the shorter forms that equal it for the best
/// gain, this one subtracts nothing, and so keeps P positive semidefinite.
template <class Team, class Room, class Loop, class Gain, class InputCost, class Cost>
SMALTI_INLINE void close_loop(Team s, Room room, Loop F, Gain K, InputCost R, Cost P) {
  using T = typename Cost::scalar;
  add_congruence(s, room, T(1), F, P, T(0), P);
  add_congruence(s, room, T(1), K, R, T(1), P);
}

template <class Team, class Room, class States, class Inputs, class StateCosts, class InputCosts, class Cost, class T,
          class Gains>
SMALTI_INLINE int sweep_backward(Team s, Room room, States A, Inputs B, StateCosts Q, InputCosts R, Cost P, T rho,
                                 Gains K) {
  auto cost = room.take(P, P);
  copy_symmetric(s, P, cost.view());
  int info = 0;
  if (const int last = A.depth() - 1; last >= 0) {
    auto next_A = room.fetch(A[last]);
    auto next_B = room.fetch(B[last]);
    SMALTI_DETAIL_NO_UNROLL
    for (int k = last; k >= 0 && anywhere(s, info == 0); --k) {
      // The next knot's dynamics travel while this one is worked on.
      const auto Ak = next_A;
      const auto Bk = next_B;
      next_A = room.fetch(A[max(k - 1, 0)]);
      next_B = room.fetch(B[max(k - 1, 0)]);
      const auto Qk = room.fetch(as_lower(Q[k]));
      const auto Rk = room.fetch(as_lower(R[k]));

      Room rest = room;
      auto tall = rest.take(B[k], B[k]);  // It then takes fewer shuffles.
      const auto gain = transposed(tall);
      const int pivot = solve_for_gain(s, rest, Ak.view(), Bk.view(), Rk.view(), cost.view(), rho, gain);
      if (info == 0 && pivot != 0) info = k * K.rows() + pivot;

      auto F = rest.take(P, P);
      copy(s, Ak, F);
      gemm(s, -1, Bk, gain, 1, F);
      close_loop(s, rest, F.view(), gain, Rk.view(), cost.view());
      axpy(s, 1, lower(Qk), lower(cost));
      deliver(s, info == 0, tall.view(), transposed(K[k]));
    }
  }
  deliver_symmetric(s, info == 0, cost.view(), P);
  return info;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_RICCATI(routine, EACH, A, B, R, P, K)                                     \
  EACH(routine, B, B, whole, dynamic, dynamic, "n x m")                                                 \
  EACH(routine, A, B, whole, SMALTI_DETAIL_ROWS(B), SMALTI_DETAIL_ROWS(B), "n x n, for an n x m B")     \
  EACH(routine, R, B, symmetric, SMALTI_DETAIL_COLS(B), SMALTI_DETAIL_COLS(B), "m x m, for an n x m B") \
  EACH(routine, K, B, whole, SMALTI_DETAIL_COLS(B), SMALTI_DETAIL_ROWS(B), "m x n, for an n x m B")     \
  SMALTI_DETAIL_REQUIRE_WRITABLE_ENTRIES(routine, K)                                                    \
  SMALTI_DETAIL_REQUIRE_READ(routine, P, B, symmetric, SMALTI_DETAIL_ROWS(B), SMALTI_DETAIL_ROWS(B),    \
                             "n x n, for an n x m B")

#define SMALTI_DETAIL_REQUIRE_RICCATI_GAIN(A, B, R, P, K) \
  SMALTI_DETAIL_REQUIRE_RICCATI(riccati_gain, SMALTI_DETAIL_REQUIRE_READ, A, B, R, P, K)

#define SMALTI_DETAIL_REQUIRE_RICCATI_SWEEP(A, B, Q, R, P, K)                                               \
  SMALTI_DETAIL_REQUIRE_RICCATI(riccati_sweep, SMALTI_DETAIL_REQUIRE_KNOTS, A, B, R, P, K)                  \
  SMALTI_DETAIL_REQUIRE_WRITABLE_ENTRIES(riccati_sweep, P)                                                  \
  SMALTI_DETAIL_REQUIRE_KNOTS(riccati_sweep, Q, B, symmetric, SMALTI_DETAIL_ROWS(B), SMALTI_DETAIL_ROWS(B), \
                              "n x n, for an n x m B")

/// K = (R + B^T P B + rho I)^-1 B^T P A, for symmetric R and P. Returns 0; k if pivot k of the sum is not positive and
/// finite; or -i if argument i does not fit. K is unchanged unless it returns 0.
template <class Scope, class State, class Input, class InputCost, class Cost, class Gain,
          class Work = detail::no_workspace, detail::if_scope<Scope> = 0>
SMALTI_INLINE int riccati_gain(Scope scope, State&& A, Input&& B, InputCost&& R, Cost&& P, detail::scalar_for<Gain> rho,
                               Gain&& K, Work work = {}) {
  using namespace detail;
  SMALTI_DETAIL_REQUIRE_RICCATI_GAIN(A, B, R, P, K)
  SMALTI_DETAIL_REQUIRE_WORKSPACE(riccati_gain, State, Input, InputCost, Cost, Gain)
  {
    const int n = A.rows();
    const int m = B.cols();
    if (const int info = first_misfit(has_shape(A, n, n), has_shape(B, n, m), has_shape(R, m, m), has_shape(P, n, n),
                                      true, has_shape(K, m, n), has_room(work, riccati_gain_workspace(n, m)))) {
      return info;
    }
    constexpr index_t elements = riccati_gain_workspace(rows_for<Input>, cols_for<Input>);
    return fuse<elements, State, Input, InputCost, Cost, Gain>(
        scope, work, [&](auto s, auto room) SMALTI_INLINE_LAMBDA {
          auto gain = room.take(K.view(), K.view());
          const int info = solve_for_gain(s, room, A.view(), B.view(), R.view(), P.view(), rho, gain.view());
          deliver(s, info == 0, gain.view(), K.view());
          return info;
        });
  }
}

/// For each knot k from the last to the first, sets K[k] to the gain for P, and P to the cost of using u = -K[k] x
/// from there on. A, B, Q, R and K are tensors with a slice for each knot. Returns 0; m k + i if pivot i fails at knot
/// k, which leaves P and the gains up to K[k] unchanged; or -i if argument i does not fit.
template <class Scope, class States, class Inputs, class StateCosts, class InputCosts, class Cost, class Gains,
          class Work = detail::no_workspace, detail::if_scope<Scope> = 0>
SMALTI_INLINE int riccati_sweep(Scope scope, States A, Inputs B, StateCosts Q, InputCosts R, Cost&& P,
                                detail::scalar_for<Cost> rho, Gains K, Work work = {}) {
  using namespace detail;
  SMALTI_DETAIL_REQUIRE_RICCATI_SWEEP(A, B, Q, R, P, K)
  SMALTI_DETAIL_REQUIRE_WORKSPACE(riccati_sweep, States, Inputs, StateCosts, InputCosts, Cost, Gains)
  {
    const int n = A.rows();
    const int m = B.cols();
    const auto fits = [&](auto X, int rows, int cols) { return has_shape(X, rows, cols) && X.depth() == A.depth(); };
    if (const int info =
            first_misfit(fits(A, n, n) && A.depth() >= 0, fits(B, n, m), fits(Q, n, n), fits(R, m, m),
                         has_shape(P, n, n), true, fits(K, m, n), has_room(work, riccati_sweep_workspace(n, m)))) {
      return info;
    }
    constexpr index_t elements = riccati_sweep_workspace(rows_for<Inputs>, cols_for<Inputs>);
    return fuse<elements, Cost>(scope, work, [&](auto s, auto room) SMALTI_INLINE_LAMBDA {
      return sweep_backward(s, room, A, B, Q, R, P.view(), rho, K);
    });
  }
}

}  // namespace smalti
