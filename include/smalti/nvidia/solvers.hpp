// The LAPACK routines on cuSOLVERDx. Its own posv, gesv and gels go on past a failure, so each is made here of the
// vendor's factorisation and solve, and B is unchanged unless it returns 0.
#pragma once

#include <smalti/blas/symmetric_view.hpp>
#include <smalti/lapack/gels.hpp>
#include <smalti/nvidia/solver_steps.hpp>

#ifdef __CUDA_ARCH__

namespace smalti::detail::vendor {

/// cuSOLVERDx's info, unless it let an earlier pivot pass that is not finite.
template <class Scope, class A>
__device__ __forceinline__ int factor_definite(Scope scope, A a) {
  const int info = factor<cholesky_factor>(scope, a);
  const int unusable = first_unusable(a.view());
  return unusable != 0 && (info == 0 || unusable < info) ? unusable : info;
}

/// With a B it is posv.
template <operation Op, class Scope, class Stage, class Matrix, class... Sides,
          enable_if<Op == operation::potrf || Op == operation::posv> = 0>
__device__ __forceinline__ int run_solver(call_of<Op> /*call*/, Scope scope, Stage& on, Matrix A, Sides... B) {
  const auto a = on.matrix(named_triangle(A));
  const int info = factor_definite(scope, a);
  on.put_back(a);
  if constexpr (Op == operation::posv) {
    if (info != 0) return info;
    const auto b = on.matrix(B...);
    solve<cholesky_solve>(scope, a, b);
    on.put_back(b);
  }
  return info;
}

template <class Scope, class Stage, class Matrix, class Sides>
__device__ __forceinline__ int run_solver(call_of<operation::potrs> /*call*/, Scope scope, Stage& on, Matrix A,
                                          Sides B) {
  const auto a = on.matrix(named_triangle(A));
  const auto b = on.matrix(B);
  solve<cholesky_solve>(scope, a, b);
  on.put_back(b);
  return 0;
}

template <class Scope, class Stage, class T, class Matrix, class Sides>
__device__ __forceinline__ int run_solver(call_of<operation::trsm> /*call*/, Scope scope, Stage& on, T alpha, Matrix A,
                                          Sides B) {
  if (alpha == T(0)) return scale_or_clear(no_trailing_sync(scope), alpha, B);
  const auto a = on.matrix(A);
  const auto b = on.matrix(B);
  if (alpha != T(1)) {
    on.publish();
    scale_or_clear(no_trailing_sync(scope), alpha, b.view());
  }
  solve_with_triangle<Matrix::form>(scope, a, b);
  on.put_back(b);
  return 0;
}

/// With a B it is gesv.
template <operation Op, class Scope, class Stage, class Matrix, class Pivots, class... Sides,
          enable_if<Op == operation::getrf || Op == operation::gesv> = 0>
__device__ __forceinline__ int run_solver(call_of<Op> /*call*/, Scope scope, Stage& on, Matrix A,
                                          [[maybe_unused]] Pivots pivots, Sides... B) {
  constexpr int steps = static_steps<Matrix>;
  const auto exchanges = pivot_view(pivots, steps);
  if (exchanges.rows() != pivot_count<Pivots>(steps)) return -2;
  const auto a = on.matrix(A);
  const auto with = [&](auto... b) SMALTI_INLINE_LAMBDA {
    int info = 0;
    if constexpr (is_pivoted<Pivots>) {
      const auto p = on.list(part<steps, 1>(exchanges, 0, 0, steps, 1), false);
      info = factor<lu_factor>(scope, a, p.data);
      if (info == 0) (solve<lu_solve>(scope, a, b, p.data), ...);
      on.put_back(p);
    } else {
      info = factor<unpivoted_lu_factor>(scope, a);
      if (info == 0) (solve<unpivoted_lu_solve>(scope, a, b), ...);
    }
    on.put_back(a);
    if (info == 0) (on.put_back(b), ...);
    return info;
  };
  return with(on.matrix(B)...);
}

template <class Scope, class Stage, class Matrix, class Pivots, class Sides>
__device__ __forceinline__ int run_solver(call_of<operation::getrs> /*call*/, Scope scope, Stage& on, Matrix A,
                                          Pivots pivots, Sides B) {
  constexpr int n = Matrix::static_rows;
  constexpr bool reversed = is_reversed<Pivots>;
  const auto exchanges = upright(pivot_view(pivots, n));
  if (exchanges.rows() != pivot_count<Pivots>(n) || exchanges.cols() != 1 || !are_in_range(exchanges, n)) return -2;
  const auto a = [&] {
    if constexpr (reversed) {
      return on.matrix(adjoint(A));
    } else {
      return on.matrix(A);
    }
  }();
  const auto b = on.matrix(B);
  if constexpr (is_pivoted<Pivots>) {
    solve<lu_solve, reversed>(scope, a, b, on.list(part<n, 1>(exchanges, 0, 0, n, 1), true).data);
  } else {
    solve<unpivoted_lu_solve, reversed>(scope, a, b);
  }
  on.put_back(b);
  return 0;
}

/// With a B it is gels, of the adjoint of A unless Tall.
template <bool Tall, class Scope, class Stage, class Matrix, class Taus, class... Sides>
__device__ __forceinline__ int solve_by_qr(Scope scope, Stage& on, Matrix A, Taus tau, Sides... B) {
  const auto a = on.matrix(A);
  const auto taus = on.list(tau, false);
  reflect(scope, a, taus);
  on.put_back(a);
  on.put_back(taus);
  if constexpr (sizeof...(Sides) != 0) {
    if (const int info = first_unusable(a.view())) return info;
    const auto b = on.matrix(B...);
    if constexpr (Tall) {
      multiply_by_q<true>(scope, a, taus, b);
      solve_with_triangle<form::upper>(scope, a, b);
    } else {
      solve_with_triangle<form::upper, true>(scope, a, b);
      constexpr int solved = Matrix::static_cols;
      const auto rest = submatrix<Matrix::static_rows - solved, decltype(b)::cols>(b.view(), solved, 0);
      scale_or_clear(no_trailing_sync(scope), typename Matrix::scalar(0), rest);
      multiply_by_q<false>(scope, a, taus, b);
    }
    on.put_back(b);
  }
  return 0;
}

template <operation Op, class Scope, class Stage, class Matrix, class... Others,
          enable_if<Op == operation::geqrf || Op == operation::gels> = 0>
__device__ __forceinline__ int run_solver(call_of<Op> /*call*/, Scope scope, Stage& on, Matrix A, Others... others) {
  if constexpr (Op == operation::geqrf || Matrix::static_rows >= Matrix::static_cols) {
    return vendor::solve_by_qr<true>(scope, on, A, others...);
  } else {
    return vendor::solve_by_qr<false>(scope, on, adjoint(A), others...);
  }
}

}  // namespace smalti::detail::vendor

#endif
