// Wide and asynchronous copies. Both addresses are aligned to the size of the copy.
#pragma once

#include <smalti/arch/simulated_thread.hpp>
#include <smalti/core/repeat.hpp>
#include <smalti/core/traits.hpp>

#ifndef __CUDA_ARCH__
#include <cstring>
#endif

namespace smalti::detail::arch {

/// The widest access, in bytes.
inline constexpr int widest_access = 16;

/// Global memory moves in aligned sectors of so many bytes.
inline constexpr int sector_bytes = 32;

/// Whether copy_async returns before the data comes. On sm_75 it waits.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr bool copies_asynchronously = false;
#else
constexpr bool copies_asynchronously = true;
#endif

template <class T, int Count>
struct alignas(sizeof(T) * Count) packet {
  T values[Count];
};

template <int Bytes>
SMALTI_INLINE bool is_aligned(const void* address) {
  return reinterpret_cast<unsigned long long>(address) % Bytes == 0;
}

/// For an address that may lie in shared memory. The compiler then knows the answer, if it is asked in that space.
template <int Bytes>
SMALTI_INLINE bool is_aligned_in_its_space(const void* address) {
#ifdef __CUDA_ARCH__
  if (__isShared(address)) return __cvta_generic_to_shared(address) % Bytes == 0;
#endif
  return is_aligned<Bytes>(address);
}

/// Writes Count elements in one access.
template <int Count, class T>
SMALTI_INLINE void store_packet(T* to, const packet<T, Count>& from, source_line where = {}) {
  observe(to, sizeof(from), access::write, where);
#ifdef __CUDA_ARCH__
  *reinterpret_cast<packet<T, Count>*>(to) = from;
#else
  std::memcpy(static_cast<void*>(to), &from, sizeof(from));
#endif
}

/// Reads Count elements in one access.
template <int Count, class T>
SMALTI_INLINE packet<T, Count> load_packet(const T* from, source_line where = {}) {
  observe(from, sizeof(T) * Count, access::read, where);
#ifdef __CUDA_ARCH__
  return *reinterpret_cast<const packet<T, Count>*>(from);
#else
  packet<T, Count> result{};
  std::memcpy(static_cast<void*>(&result), from, sizeof(result));
  return result;
#endif
}

/// Reads 4, 8 or 16 bytes of global memory that nothing will read again soon, so the caches drop them first.
template <class T>
SMALTI_INLINE T load_once(const T* from, [[maybe_unused]] source_line where = {}) {
#ifdef __CUDA_ARCH__
  using word = conditional<sizeof(T) == 4, float, conditional<sizeof(T) == 8, double, double2>>;
  const word bits = __ldcs(reinterpret_cast<const word*>(from));
  T value;
  memcpy(&value, &bits, sizeof(T));
  return value;
#else
  return observed(from, access::read, where);
#endif
}

/// Starts copying Count elements (4, 8 or 16 bytes) from global to shared memory, with no register in between.
/// Only copies of 16 bytes can bypass the L1 cache, and they do unless ThroughL1.
template <int Count, bool ThroughL1 = false, class T>
SMALTI_INLINE void copy_async(T* to, const T* from, [[maybe_unused]] source_line where = {}) {
#if !defined(__CUDA_ARCH__)
  simulated().copy_async(to, from, Count * sizeof(T), where);
#elif __CUDA_ARCH__ >= 800
  constexpr int bytes = Count * sizeof(T);
  const auto shared = static_cast<unsigned>(__cvta_generic_to_shared(to));
  const auto global = __cvta_generic_to_global(from);
  if constexpr (bytes == widest_access && !ThroughL1) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared), "l"(global) : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(shared), "l"(global), "n"(bytes) : "memory");
  }
#else
  store_packet(to, load_packet<Count>(from));
#endif
}

/// The first `bytes` of the Size (4, 8 or 16) at `from`, and then zeros. Nothing after them is read.
template <int Size>
SMALTI_INLINE packet<unsigned, Size / 4> load_front(const char* from, int bytes, source_line where = {}) {
  if (bytes == Size) return load_packet<Size / 4>(reinterpret_cast<const unsigned*>(from), where);
  packet<unsigned, Size / 4> result{};
  SMALTI_DETAIL_NO_UNROLL
  for (int b = 0; b < bytes; ++b) {
    const unsigned byte = static_cast<unsigned char>(observed(from + b, access::read, where));
    repeat<Size / 4>([&](int w) { result.values[w] |= w == b / 4 ? byte << b % 4 * 8 : 0; });
  }
  return result;
}

/// The same as an asynchronous copy. If `bytes` is 0, `from` may lie outside any allocation.
template <int Size>
SMALTI_INLINE void copy_front_async(char* to, const char* from, int bytes, [[maybe_unused]] source_line where = {}) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  const auto shared = static_cast<unsigned>(__cvta_generic_to_shared(to));
  const auto global = __cvta_generic_to_global(from);
  if constexpr (Size == widest_access) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared), "l"(global), "r"(bytes) : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared), "l"(global), "n"(Size), "r"(bytes)
                 : "memory");
  }
#else
  if (bytes == Size) return copy_async<Size>(to, from, where);
  store_packet(reinterpret_cast<unsigned*>(to), load_front<Size>(from, bytes, where), where);
#endif
}

/// Closes a group: the copies that this thread has started since the last one.
SMALTI_INLINE void commit_copies() {
#if !defined(__CUDA_ARCH__)
  simulated().commit_copies();
#elif __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

/// Waits for all of this thread's groups but the newest Pending. Other threads see the data after a barrier.
template <int Pending = 0>
SMALTI_INLINE void wait_for_copies() {
#if !defined(__CUDA_ARCH__)
  simulated().wait_for_copies(Pending);
#elif __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
#endif
}

}  // namespace smalti::detail::arch
