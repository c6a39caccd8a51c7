// Sends each call at a vendor scope to its library, after the routine's own compile-time checks.
#pragma once

#include <smalti/lapack/potrf.hpp>
#include <smalti/nvidia/cub.hpp>
#include <smalti/nvidia/products.hpp>
#include <smalti/nvidia/solvers.hpp>
#include <smalti/tuning/tuned.hpp>

namespace smalti::detail {
namespace vendor {

template <class Scope, class... Arguments>
constexpr library library_of(operation op) {
  const call_census census = census_of<Arguments...>(op);
  const bool has_option = is_among<diagonal_shift, Arguments...> || is_among<pivot_floor, Arguments...> ||
                          is_among<add_atomically, Arguments...>;
  const bool is_plain = census.is_dense && !has_option && (op != operation::gemv || census.is_general);
  const bool can_take = is_plain || library_with<Scope>(op) == library::cub;
  return can_take ? library_for<Scope>(built_table, census.found) : library::native;
}

/// Device code can read this, as it cannot read the table.
template <class Scope, operation Op, class... Arguments>
inline constexpr library library_of_call = library_of<Scope, Arguments...>(Op);

/// The number of the first reason why a call cannot be compiled, or 0. The simulator needs no library.
template <class Scope>
SMALTI_INLINE constexpr int call_fault(library owner, library body) {
  if (owner == library::native || owner == library::cub) return 0;
  if (body == library::native) return Scope::is_forced ? 1 : 0;
  if (Scope::is_block && Scope::static_size % arch::warp_size != 0) return 2;
#ifdef __CUDA_ARCH__
  if (10 * target > __CUDA_ARCH__) return 3;
  if (body == library::cublasdx) return has_cublasdx ? 0 : 4;
  if (!has_block_solvers) return 5;
  if (!Scope::is_block && !has_thread_solvers) return 6;
#endif
  return 0;
}

template <int Fault, class /*Call*/>
SMALTI_INLINE int refuse() {
  static_assert(Fault != 1,
                "smalti::nvidia::always: NVIDIA's libraries take only dense views of static size that fit in shared "
                "memory, and no options. Drop sm::nvidia::always, and this call is native.");
  static_assert(Fault != 2,
                "smalti::nvidia::block: cuBLASDx and cuSOLVERDx need whole warps. Make Threads a multiple of 32.");
  static_assert(Fault != 3,
                "smalti::nvidia: SMALTI_TARGET_SM is newer than an architecture being compiled, which could not run "
                "NVIDIA's code for it. Set it to the oldest one.");
  static_assert(Fault != 4,
                "smalti::nvidia: this product needs cuBLASDx. Install MathDx and link smalti::nvidia, or give nvcc "
                "MathDx's include paths and --expt-relaxed-constexpr. SMALTI_NO_CUBLASDX must not be defined.");
  static_assert(Fault != 5,
                "smalti::nvidia: this routine needs cuSOLVERDx. Install libmathdx or MathDx, and call "
                "smalti_link_solvers(your_target) in CMake.");
  static_assert(Fault != 6, "smalti::nvidia::thread: this routine needs cuSOLVERDx 0.4 or later, or libmathdx.");
  return 0;
}

}  // namespace vendor

template <class Scope, operation Op, class Native, class... Arguments, enable_if<is_vendor_scope<Scope>> = 0>
SMALTI_INLINE auto delegate([[maybe_unused]] Scope scope, [[maybe_unused]] call_of<Op> call,
                            [[maybe_unused]] Native native, [[maybe_unused]] Arguments&&... arguments) {
  using nvidia::library;
  using same_threads = typename Scope::native_scope;
  constexpr library body = vendor::library_of_call<Scope, Op, Arguments...>;
  constexpr int fault = vendor::call_fault<Scope>(vendor::library_with<Scope>(Op), body);
  if constexpr (fault != 0) {
    return vendor::refuse<fault, Native>();
  } else {
#ifdef __CUDA_ARCH__
    constexpr problem p = census_of<Arguments...>(Op).found;
    vendor::require_launch(scope);
    if constexpr (body == library::cub) {
      vendor::require_scratch(scope.scratch);
      synced_like<cub_team<same_threads, vendor::cub_bytes(Scope::static_size, p.scalar_bytes)>, Scope> team{};
      team.scratch = scope.scratch;
      return native(team, arguments...);
    } else if constexpr (body == library::cublasdx) {
      return vendor::multiply(scope, arguments...);
    } else if constexpr (body == library::cusolverdx && Scope::is_block) {
      vendor::stage<same_threads> on(scope.scratch);
      const int info = vendor::run_solver(call, same_threads{}, on, arguments...);
      on.close(scope);
      return info;
    } else if constexpr (body == library::cusolverdx) {
      alignas(16) unsigned char copies[vendor::staged_bytes(p)];  // Unused, and so gone, if the operands are packed
      vendor::stage<same_threads> on(copies);
      return vendor::run_solver(call, same_threads{}, on, arguments...);
    } else
#endif
    {
      return native(synced_like<same_threads, Scope>{}, arguments...);
    }
  }
}

}  // namespace smalti::detail
