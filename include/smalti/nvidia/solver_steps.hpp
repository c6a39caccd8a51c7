// cuSOLVERDx's routines on resident operands. Each step waits for what came before it, and leaves its results visible.
#pragma once

#include <smalti/core/target.hpp>
#include <smalti/nvidia/cusolverdx.hpp>
#include <smalti/nvidia/resident.hpp>

#ifdef __CUDA_ARCH__

namespace smalti::detail::vendor {

template <class Scope, int Function, int M, int N, int K, class A, class B = A, bool Adjoint = false>
using call_for =
    solver_call_v1<Function,
                   (sizeof(real_of<typename A::scalar>) == 8 ? in_double : 0) |
                       (is_complex<typename A::scalar> ? in_complex : 0) | (A::by_rows ? a_by_rows : 0) |
                       (B::by_rows ? b_by_rows : 0) | ((A::form & form::upper) != 0 ? a_is_upper : 0) |
                       ((A::form & form::unit_diagonal) != 0 ? a_is_unit : 0) | (Adjoint ? with_adjoint : 0),
                   M, N, K, Scope::static_size, target>;

template <class Scope, class Call, class... Arguments>
__device__ __forceinline__ void run_step(Scope scope, Call call, Arguments... arguments) {
  scope.sync();
  run_cusolverdx(call, arguments...);
  scope.sync();
}

/// Factors A, and gives every member the vendor's info. `pivots` is a pointer or nothing.
template <int Function, class Scope, class A, class... Pivots>
__device__ __forceinline__ int factor([[maybe_unused]] Scope scope, A a, Pivots... pivots) {
  int own_info = 0;
  int* info = &own_info;
  if constexpr (Scope::is_block) info = claim_scratch<int, 1>();
  run_cusolverdx(call_for<Scope, Function, A::rows, A::cols, 1, A>{}, a.data, a.leading, pivots..., info);
  scope.sync();
  return *info;
}

/// Solves with the factors in A, or with their adjoint.
template <int Function, bool Adjoint = false, class Scope, class A, class B, class... Pivots>
__device__ __forceinline__ void solve(Scope scope, A a, B b, Pivots... pivots) {
  using call = call_for<Scope, Function, A::rows, A::rows, B::cols, A, B, Adjoint>;
  run_step(scope, call{}, a.data, a.leading, pivots..., b.data, b.leading);
}

/// Solves with the triangle that Form names, in the leading square of A. Releases differ on whether N or K counts the
/// columns of B.
template <unsigned Form, bool Adjoint = false, class Scope, class A, class B>
__device__ __forceinline__ void solve_with_triangle(Scope scope, A a, B b) {
  using triangle = resident<decltype(a.given.template with_form<Form>()), A::by_rows>;
  using call = call_for<Scope, triangular_solve, A::cols, B::cols, B::cols, triangle, B, Adjoint>;
  run_step(scope, call{}, a.data, a.leading, b.data, b.leading);
}

template <class Scope, class A, class Taus>
__device__ __forceinline__ void reflect(Scope scope, A a, Taus tau) {
  run_step(scope, call_for<Scope, qr_factor, A::rows, A::cols, 1, A>{}, a.data, a.leading, tau.data);
}

template <bool Adjoint, class Scope, class A, class Taus, class B>
__device__ __forceinline__ void multiply_by_q(Scope scope, A a, Taus tau, B b) {
  using call = call_for<Scope, q_product, B::rows, B::cols, A::cols, A, B, Adjoint>;
  run_step(scope, call{}, a.data, a.leading, tau.data, b.data, b.leading);
}

}  // namespace smalti::detail::vendor

#endif
