// The vendor scopes. Each is the native scope of its name for a call that NVIDIA's libraries lack, and for every call
// in the simulator or on the host.
#pragma once

#include <smalti/arch/trap.hpp>
#include <smalti/scope/collectives.hpp>

namespace smalti {
namespace detail::vendor {

/// The vendor's code trusts the launch, and would hang or give a wrong answer in another. The simulator checks the
/// size of a block by itself.
template <class Scope>
SMALTI_INLINE void require_launch(Scope /*scope*/) {
#ifdef __CUDA_ARCH__
  if constexpr (Scope::is_block) {
    const dims shape = block_shape();
    arch::trap_unless(shape.x == Scope::static_size && shape.y == 1 && shape.z == 1,
                      "sm::nvidia::block<Threads> needs a one-dimensional block of exactly Threads threads");
  } else if constexpr (Scope::static_size > 1) {
    arch::trap_unless(lanes_present(block<>{}) == arch::warp_size,
                      "sm::nvidia::warp needs all 32 lanes, so the block must have whole warps");
  }
#endif
}

#ifdef __CUDA_ARCH__
SMALTI_INLINE bool is_aligned(const void* address) { return reinterpret_cast<unsigned long long>(address) % 16 == 0; }

SMALTI_INLINE void require_scratch(const void* scratch) {
  arch::trap_unless(scratch != nullptr && arch::is_in_shared_memory(scratch) && is_aligned(scratch),
                    "this sm::nvidia call needs its scratch: shared memory, aligned to 16 bytes, of the size that "
                    "sm::nvidia::requirements_of gives");
}
#endif

}  // namespace detail::vendor

namespace detail {

/// What nvidia::block and nvidia::warp add to the native scope. It is outside `vendor`, whose routines a call on
/// these scopes must not find by argument-dependent lookup.
template <class Native>
struct vendor_team : Native {
  using native_scope = Native;
  using own_reduce_tag = void;
  static constexpr bool delegates = true;

  void* scratch;

  SMALTI_INLINE constexpr explicit vendor_team(void* own_scratch) : scratch(own_scratch) {}

  /// Every routine asks for it, so a native one checks the launch too.
  SMALTI_INLINE int rank() const {
    vendor::require_launch(*this);
    return Native::rank();
  }
};

}  // namespace detail

namespace nvidia {

enum policy {
  when_faster,  // A product is native where that is quicker, and so is a call whose operands the vendor cannot take.
  always,       // Products go to the vendor too, and a call whose operands it cannot take does not compile.
};

/// The whole of a one-dimensional block. `scratch` is shared memory, aligned to 16 bytes, of the size that
/// nvidia::requirements_of gives.
template <int Threads, policy Policy = when_faster>
struct block : detail::vendor_team<smalti::block<Threads>> {
  static_assert(Threads != dynamic, "smalti::nvidia::block: the size must be known. Write sm::nvidia::block<128>.");
  static constexpr bool is_forced = Policy == always;

  SMALTI_INLINE constexpr block(void* own_scratch = nullptr)
      : detail::vendor_team<smalti::block<Threads>>(own_scratch) {}
};

/// All 32 lanes of a warp. Each warp has a scratch of its own.
struct warp : detail::vendor_team<smalti::warp> {
  static constexpr bool is_forced = false;

  SMALTI_INLINE constexpr warp(void* own_scratch = nullptr) : vendor_team(own_scratch) {}
};

/// The calling thread alone.
struct thread : smalti::thread {
  using native_scope = smalti::thread;
  static constexpr bool delegates = true;
  static constexpr bool is_forced = false;
};

}  // namespace nvidia
}  // namespace smalti
