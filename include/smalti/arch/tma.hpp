// The tensor memory accelerator, which copies a box of a tensor between global and shared memory for one thread.
#pragma once

#include <smalti/arch/mbarrier.hpp>

namespace smalti::detail::arch {

/// The driver's CUtensorMap: a tensor's address, extents and strides, and the extents of its boxes. A kernel takes it
/// as a __grid_constant__ parameter. A load gives zeros beyond the tensor's edges. A store writes nothing there, if the
/// length of a line is a multiple of tensor_alignment.
struct alignas(64) tensor_map {
  unsigned long long opaque[16];
};

/// A tensor's address and strides are multiples of this.
inline constexpr int tensor_alignment = 16;

/// In shared memory a box has lines of 128 bytes. Each 8 lines, aligned to their size, are swizzled against bank
/// conflicts.
inline constexpr int line_bytes = 128;
inline constexpr int swizzle_bytes = 8 * line_bytes;

/// Where a byte of a line lies in a box.
SMALTI_INLINE constexpr int swizzled(int line, int byte) { return line * line_bytes + (byte ^ (line % 8 * 16)); }

/// The first element of a box.
struct box_corner {
  int inner, line, item;
};

#ifdef __CUDACC__

SMALTI_DETAIL_DEVICE_INLINE void prefetch(const tensor_map& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map));
}

/// Starts a load, whose bytes count towards `done`.
SMALTI_DETAIL_DEVICE_INLINE void load_box(shared_address to, const tensor_map& map, box_corner from, mbarrier done) {
  asm volatile(
      "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4}], [%5];"
      :
      : "r"(to), "l"(&map), "r"(from.inner), "r"(from.line), "r"(from.item), "r"(done.address)
      : "memory");
}

/// The same with one read, to each block of the cluster whose bit is set. All have `to` and `done` at these addresses.
SMALTI_DETAIL_DEVICE_INLINE void multicast_box([[maybe_unused]] shared_address to,
                                               [[maybe_unused]] const tensor_map& map, [[maybe_unused]] box_corner from,
                                               [[maybe_unused]] mbarrier done, [[maybe_unused]] unsigned short blocks) {
#ifdef __CUDA_ARCH__  // A host compiler knows no 16-bit register.
  asm volatile(
      "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster "
      "[%0], [%1, {%2, %3, %4}], [%5], %6;"
      :
      : "r"(to), "l"(&map), "r"(from.inner), "r"(from.line), "r"(from.item), "r"(done.address), "h"(blocks)
      : "memory");
#endif
}

/// Starts bringing a box into the L2 cache.
SMALTI_DETAIL_DEVICE_INLINE void prefetch_box(const tensor_map& map, box_corner from) {
  asm volatile("cp.async.bulk.prefetch.tensor.3d.L2.global [%0, {%1, %2, %3}];"
               :
               : "l"(&map), "r"(from.inner), "r"(from.line), "r"(from.item));
}

/// Each thread that has written a part of a box calls this, and then meets the thread that stores it at a barrier.
SMALTI_DETAIL_DEVICE_INLINE void publish_box() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

/// Starts a store.
SMALTI_DETAIL_DEVICE_INLINE void store_box(const tensor_map& map, box_corner to, shared_address from) {
  asm volatile(
      "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%0, {%1, %2, %3}], [%4]; cp.async.bulk.commit_group;"
      :
      : "l"(&map), "r"(to.inner), "r"(to.line), "r"(to.item), "r"(from)
      : "memory");
}

/// Waits until all of this thread's stores but the newest Pending have read their shared memory.
template <int Pending>
SMALTI_DETAIL_DEVICE_INLINE void wait_for_stored_boxes() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(Pending) : "memory");
}

/// A warp stores four matrices of 8 rows of 16 bytes. Lane l holds word l % 4 of row l / 4 of each matrix, and gives
/// the address of row l % 8 of matrix l / 8.
SMALTI_DETAIL_DEVICE_INLINE void store_matrices(shared_address row, const unsigned (&words)[4]) {
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};"
               :
               : "r"(row), "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
               : "memory");
}

#endif

}  // namespace smalti::detail::arch
