// A barrier in shared memory that counts arrivals and copied bytes.
#pragma once

#include <smalti/arch/cluster.hpp>

#ifdef __CUDACC__

namespace smalti::detail::arch {

/// A phase ends when all of its arrivals and expected bytes have come, and the next one begins at once.
struct mbarrier {
  static constexpr int bytes = 8;

  shared_address address;

  SMALTI_DETAIL_DEVICE_INLINE void initialize(int arrivals) const {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address), "r"(arrivals) : "memory");
  }

  /// Arrives, and makes the phase wait for so many bytes of copies too.
  SMALTI_DETAIL_DEVICE_INLINE void arrive_expecting(int copied_bytes) const {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address), "r"(copied_bytes) : "memory");
  }

  /// Arrives at the barrier that has this address in a block of the cluster.
  SMALTI_DETAIL_DEVICE_INLINE void arrive_in(int block) const {
    asm volatile(
        "{ .reg .b32 there; mapa.shared::cluster.u32 there, %0, %1; mbarrier.arrive.shared::cluster.b64 _, [there]; }"
        :
        : "r"(address), "r"(block)
        : "memory");
  }

  /// Waits until the latest phase of this parity has ended. The first has parity 0, and waiting for 1 then passes.
  SMALTI_DETAIL_DEVICE_INLINE void wait(int parity) const {
    asm volatile(
        "{ .reg .pred ended; again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1; @!ended bra again; }"
        :
        : "r"(address), "r"(parity)
        : "memory");
  }
};

/// Makes the barriers that this thread has initialized visible to whoever passes the next block or cluster barrier.
SMALTI_DETAIL_DEVICE_INLINE void publish_mbarriers() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

}  // namespace smalti::detail::arch

#endif
