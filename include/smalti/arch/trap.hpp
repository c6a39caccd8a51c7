// Guards for code that a wrong launch or a wrong pointer would hang or corrupt. They exist only in GPU code.
#pragma once

#include <smalti/core/config.hpp>

#ifdef __CUDA_ARCH__

namespace smalti::detail::arch {

/// Unless it holds, prints the message and ends the kernel with cudaErrorAssert. NDEBUG does not remove it.
SMALTI_INLINE void trap_unless(bool holds, const char* message) {
  if (!holds) __assert_fail(message, __FILE__, __LINE__, "smalti");
}

/// It costs nothing where the compiler can see what the pointer came from.
SMALTI_INLINE bool is_in_shared_memory(const void* address) { return __isShared(address) != 0; }

}  // namespace smalti::detail::arch

#endif
