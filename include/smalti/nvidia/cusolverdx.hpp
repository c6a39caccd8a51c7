// The two ways to a routine of cuSOLVERDx. Each takes the arguments of its `execute`, with run-time leading dimensions.
#pragma once

#include <smalti/core/scalar.hpp>
#include <smalti/nvidia/solver_call.hpp>

#if defined(__NVCC__) && defined(SMALTI_CUSOLVERDX)
#include <cusolverdx.hpp>
#endif

#if defined(__CUDA_ARCH__) && defined(SMALTI_GENERATED_SOLVERS)

namespace smalti::detail::vendor {

inline constexpr bool has_block_solvers = true;
inline constexpr bool has_thread_solvers = true;

/// It is defined nowhere in C++. tools/solvers has libmathdx generate each instance that an object names.
template <class Call, class... Pointers>
__device__ void generated_solver(Pointers... pointers);

template <class T>
__device__ __forceinline__ T* by_address(T* pointer) {
  return pointer;
}

__device__ __forceinline__ const unsigned* by_address(const unsigned& leading) { return &leading; }

template <class Call, class... Arguments>
__device__ __forceinline__ void run_cusolverdx(Call /*call*/, Arguments... arguments) {
  generated_solver<Call>(by_address(arguments)...);
}

}  // namespace smalti::detail::vendor

#elif defined(__CUDA_ARCH__) && defined(SMALTI_CUSOLVERDX)

// This branch follows NVIDIA's documentation and is untested: it needs the library of the full MathDx package.
namespace smalti::detail::vendor {

inline constexpr bool has_block_solvers = true;
inline constexpr bool has_thread_solvers = CUSOLVERDX_VERSION >= 400;

template <int Function, int Flags>
constexpr auto cusolverdx_operation() {
  namespace dx = cusolverdx;
  using f = dx::function;
  constexpr f functions[] = {
      f::potrf,          f::potrs, f::trsm, f::getrf_partial_pivot, f::getrs_partial_pivot, f::getrf_no_pivot,
      f::getrs_no_pivot, f::geqrf, f::unmqr};
  constexpr auto adjoint = (Flags & in_complex) != 0 ? dx::conj_trans : dx::trans;
  using named = dx::Function<functions[Function]>;
  using fill = dx::FillMode<(Flags & a_is_upper) != 0 ? dx::upper : dx::lower>;
  using mode = dx::TransposeMode<(Flags & with_adjoint) != 0 ? adjoint : dx::non_trans>;
  using diagonal = dx::Diag<(Flags & a_is_unit) != 0 ? dx::diag::unit : dx::diag::non_unit>;
  using left = dx::Side<dx::side::left>;
  if constexpr (Function == cholesky_factor || Function == cholesky_solve) {
    return identity<decltype(named() + fill())>{};
  } else if constexpr (Function == triangular_solve) {
    return identity<decltype(named() + fill() + mode() + diagonal() + left())>{};
  } else if constexpr (Function == q_product) {
    return identity<decltype(named() + mode() + left())>{};
  } else if constexpr (Function == lu_solve || Function == unpivoted_lu_solve) {
    return identity<decltype(named() + mode())>{};
  } else {
    return identity<named>{};
  }
}

template <class Problem, int Threads>
struct cusolverdx_execution : identity<decltype(Problem() + cusolverdx::Block() + cusolverdx::BlockDim<Threads>())> {};
#if CUSOLVERDX_VERSION >= 400
template <class Problem>
struct cusolverdx_execution<Problem, 1> : identity<decltype(Problem() + cusolverdx::Thread())> {};
#endif

template <class Value, class Argument>
__device__ __forceinline__ auto as_cusolverdx(Argument argument) {
  if constexpr (is_same<Argument, complex<float>*> || is_same<Argument, complex<double>*>) {
    return reinterpret_cast<Value*>(argument);
  } else {
    return argument;
  }
}

template <int Function, int Flags, int M, int N, int K, int Threads, int Sm, class... Arguments>
__device__ __forceinline__ void run_cusolverdx(solver_call_v1<Function, Flags, M, N, K, Threads, Sm> /*call*/,
                                               Arguments... arguments) {
  namespace dx = cusolverdx;
  using operation = typename decltype(cusolverdx_operation<Function, Flags>())::type;
  using real = conditional<(Flags & in_double) != 0, double, float>;
  constexpr auto type = (Flags & in_complex) != 0 ? dx::type::complex : dx::type::real;
  constexpr auto a_order = (Flags & a_by_rows) != 0 ? dx::row_major : dx::col_major;
  constexpr auto b_order = (Flags & b_by_rows) != 0 ? dx::row_major : dx::col_major;
  using problem = decltype(operation() + dx::Size<M, N, K>() + dx::SM<10 * Sm>() + dx::Precision<real>() +
                           dx::Type<type>() + dx::Arrangement<a_order, b_order>());
  using solver = typename cusolverdx_execution<problem, Threads>::type;
  solver().execute(as_cusolverdx<typename solver::a_data_type>(arguments)...);
}

}  // namespace smalti::detail::vendor

#else

namespace smalti::detail::vendor {

inline constexpr bool has_block_solvers = false;
inline constexpr bool has_thread_solvers = false;

}  // namespace smalti::detail::vendor

#endif
