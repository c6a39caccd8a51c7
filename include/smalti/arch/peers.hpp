// Messages between the blocks of a cluster. Only code for sm_90 and later has clusters. Elsewhere, and in the
// simulator, these calls do nothing, and a kernel must not depend on them.
#pragma once

#include <smalti/arch/mbarrier.hpp>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define SMALTI_DETAIL_IN_CLUSTER(...) __VA_ARGS__
#else
#define SMALTI_DETAIL_IN_CLUSTER(...)
#endif

namespace smalti::detail::arch {

inline constexpr int least_cluster_sm = 90;

/// The largest cluster that needs no special leave. A small GPU, or a slice of one, may allow fewer.
inline constexpr int most_peers = 8;

/// Waits for every thread of the cluster, and makes their writes visible to each other.
SMALTI_INLINE void meet_peers() {
  SMALTI_DETAIL_IN_CLUSTER(asm volatile("barrier.cluster.arrive.release; barrier.cluster.wait.acquire;" ::: "memory"));
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
SMALTI_DETAIL_DEVICE_INLINE shared_address in_peer(const void* address, int block) {
  shared_address there = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(there) : "r"(to_shared_address(address)), "r"(block));
  return there;
}

/// As mbarrier::wait, which orders only the block's own writes. An acquire of all memory would also empty the L1 cache,
/// but the narrower fence needs CUDA 12.8.
SMALTI_DETAIL_DEVICE_INLINE void acquire_from_peers(shared_address barrier, int parity) {
  asm volatile(
      "{ .reg .pred ended; again: "
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
      "mbarrier.try_wait.parity.relaxed.cluster.shared::cta.b64 ended, [%0], %1; @!ended bra again; "
      "fence.acquire.sync_restrict::shared::cluster.cluster; }"
#else
      "mbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 ended, [%0], %1; @!ended bra again; }"
#endif
      :
      : "r"(barrier), "r"(parity)
      : "memory");
}
#endif

/// Counts the bytes that reach a block, round by round. It lies at the same place in the shared memory of every block.
/// Waiting on it is far quicker than meet_peers, whose release waits on the whole memory system.
struct alignas(8) mailbox {
  unsigned long long state;

  /// By one thread, before a meet_peers.
  SMALTI_INLINE void open() {
    SMALTI_DETAIL_IN_CLUSTER(mbarrier{to_shared_address(this)}.initialize(1); publish_mbarriers());
  }

  /// Writes a value of 4, 8 or 16 bytes to the same `address` in the shared memory of a block of the cluster. Only a
  /// launch in clusters may do so, and the blocks must meet again before any of them ends.
  template <class T>
  SMALTI_INLINE void send([[maybe_unused]] T value, [[maybe_unused]] T* address, [[maybe_unused]] int block) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    using word = conditional<sizeof(T) == 4, unsigned, unsigned long long>;
    word words[sizeof(T) / sizeof(word)];
    memcpy(words, &value, sizeof(T));
    repeat<sizeof(T) / sizeof(word)>([&](int w) {
      const shared_address to = in_peer(address, block) + w * sizeof(word);
      if constexpr (sizeof(word) == 4) {
        asm volatile("st.async.shared::cluster.mbarrier::complete_tx::bytes.b32 [%0], %1, [%2];" ::"r"(to),
                     "r"(words[w]), "r"(in_peer(this, block))
                     : "memory");
      } else {
        asm volatile("st.async.shared::cluster.mbarrier::complete_tx::bytes.b64 [%0], %1, [%2];" ::"r"(to),
                     "l"(words[w]), "r"(in_peer(this, block))
                     : "memory");
      }
    });
#endif
  }

  /// One thread says how many bytes the current round has.
  SMALTI_INLINE void expect([[maybe_unused]] int bytes) {
    SMALTI_DETAIL_IN_CLUSTER(mbarrier{to_shared_address(this)}.arrive_expecting(bytes));
  }

  /// Waits for all of a round's bytes. Rounds count from 0, and only the parity matters.
  SMALTI_INLINE void wait([[maybe_unused]] int round) {
    SMALTI_DETAIL_IN_CLUSTER(acquire_from_peers(to_shared_address(this), round & 1));
  }
};

}  // namespace smalti::detail::arch

#undef SMALTI_DETAIL_IN_CLUSTER
