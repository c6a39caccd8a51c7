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

namespace nvidia {

enum policy {
  when_faster,  // A product is native where that is quicker, and so is a call whose operands the vendor cannot take.
  always,       // Products go to the vendor too, and a call whose operands it cannot take does not compile.
};

/// The whole of a one-dimensional block. `scratch` is shared memory, aligned to 16 bytes, of the size that
/// nvidia::requirements_of gives.
template <int Threads, policy Policy = when_faster>
struct block : smalti::block<Threads> {
  static_assert(Threads != dynamic, "smalti::nvidia::block: the size must be known. Write sm::nvidia::block<128>.");
  using native_scope = smalti::block<Threads>;
  using own_reduce_tag = void;
  static constexpr bool delegates = true;
  static constexpr bool is_forced = Policy == always;

  void* scratch;

  SMALTI_INLINE constexpr block(void* own_scratch = nullptr) : scratch(own_scratch) {}

  /// Every routine asks for it, so a native one checks the launch too.
  SMALTI_INLINE int rank() const {
    detail::vendor::require_launch(*this);
    return native_scope::rank();
  }
};

/// All 32 lanes of a warp. Each warp has a scratch of its own.
struct warp : smalti::warp {
  using native_scope = smalti::warp;
  using own_reduce_tag = void;
  static constexpr bool delegates = true;
  static constexpr bool is_forced = false;

  void* scratch;

  SMALTI_INLINE constexpr warp(void* own_scratch = nullptr) : scratch(own_scratch) {}

  SMALTI_INLINE int rank() const {
    detail::vendor::require_launch(*this);
    return native_scope::rank();
  }
};

/// The calling thread alone.
struct thread : smalti::thread {
  using native_scope = smalti::thread;
  static constexpr bool delegates = true;
  static constexpr bool is_forced = false;
};

}  // namespace nvidia
}  // namespace smalti
