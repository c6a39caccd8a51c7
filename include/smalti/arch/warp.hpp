// Exchanges between the lanes of a warp. Every lane of `mask` makes the call.
#pragma once

#include <smalti/arch/position.hpp>
#include <smalti/core/repeat.hpp>
#include <smalti/core/traits.hpp>

#ifndef __CUDACC_RTC__
#include <cstring>
#endif

namespace smalti::detail::arch {

/// The mask of the `count` lanes from lane `first` on.
SMALTI_INLINE constexpr unsigned lane_mask(int first, int count) {
  return count >= warp_size ? full_mask : ((1U << count) - 1) << first;
}

/// Applies `move` to each 32-bit word of a trivially copyable value.
template <class T, class Move>
SMALTI_INLINE T by_words(T value, Move move) {
  constexpr int count = (sizeof(T) + 3) / 4;
  unsigned words[count] = {};
  memcpy(words, &value, sizeof(T));
  repeat<count>([&](int w) { words[w] = move(words[w]); });
  memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

/// The value of lane `source` of the caller's group of Width lanes. `source` is taken modulo Width.
template <int Width = warp_size, class T>
SMALTI_INLINE T shuffle(unsigned mask, T value, int source, [[maybe_unused]] source_line where = {}) {
  if constexpr (Width == 1) {
    return value;
  } else {
    return by_words(value, [&](unsigned word) {
#ifdef __CUDA_ARCH__
      return __shfl_sync(mask, word, source, Width);
#else
      const int from = (lane() & ~(Width - 1)) | (source & (Width - 1));
      return simulated().meet(warp_operation::shuffle, mask, word, 1U << from, where)[from];
#endif
    });
  }
}

/// The value of the lane whose number differs from the caller's in the bits of `distance`.
template <class T>
SMALTI_INLINE T shuffle_xor(unsigned mask, T value, int distance, [[maybe_unused]] source_line where = {}) {
#ifdef __CUDA_ARCH__
  return by_words(value, [&](unsigned word) { return __shfl_xor_sync(mask, word, distance); });
#else
  return shuffle(mask, value, lane() ^ distance, where);
#endif
}

#ifndef __CUDA_ARCH__
/// Where each thread of the simulated block keeps the value of its latest exchange.
inline const void** offers_in_block() {
  thread_local const void* offers[1024];
  return offers;
}
#endif

/// Calls use(of) in the whole warp, where of(lane) is that lane's `value`. All lanes call `of` equally often. The GPU
/// shuffles at each call, but the simulator's lanes meet only twice in all.
template <class T, class Use>
SMALTI_INLINE void exchange(const T& value, Use use, [[maybe_unused]] source_line where = {}) {
#ifdef __CUDA_ARCH__
  use([&](int source) { return shuffle(full_mask, value, source); });
#else
  const void** const offers = offers_in_block() + simulated().rank / warp_size * warp_size;
  offers[lane()] = &value;
  simulated().meet(warp_operation::shuffle, full_mask, 0, full_mask, where);
  use([&](int source) { return *static_cast<const T*>(offers[source]); });
  simulated().meet(warp_operation::shuffle, full_mask, 0, full_mask, where);  // Until now, `value` may be read.
#endif
}

/// Combines the values of each group of Width lanes. If `combine` commutes, all of them get the same bits.
template <int Width, class T, class Combine>
SMALTI_INLINE T butterfly([[maybe_unused]] unsigned mask, T value, [[maybe_unused]] Combine combine,
                          [[maybe_unused]] source_line where = {}) {
  if constexpr (Width == 1) {
    return value;
  } else {
    return butterfly<Width / 2, T>(mask, combine(value, shuffle_xor(mask, value, Width / 2, where)), combine, where);
  }
}

/// A bit for each lane of `mask` whose predicate holds.
SMALTI_INLINE unsigned ballot(unsigned mask, bool predicate, [[maybe_unused]] source_line where = {}) {
#ifdef __CUDA_ARCH__
  return __ballot_sync(mask, predicate);
#else
  const unsigned* votes = simulated().meet(warp_operation::vote, mask, predicate ? 1 : 0, mask, where);
  unsigned result = 0;
  for (int l = 0; l < warp_size; ++l) result |= ((mask >> l) & 1) != 0 ? votes[l] << l : 0;
  return result;
#endif
}

/// The number of the highest set bit. `bits` is not zero.
SMALTI_INLINE int highest_bit(unsigned bits) {
#ifdef __CUDA_ARCH__
  int position = 0;
  asm("bfind.u32 %0, %1;" : "=r"(position) : "r"(bits));
  return position;
#else
  return 31 - __builtin_clz(bits);
#endif
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
inline constexpr bool is_warp_max_quick = false;
#else
inline constexpr bool is_warp_max_quick = true;
#endif

/// The largest word in the whole warp.
SMALTI_INLINE unsigned warp_max(unsigned word, [[maybe_unused]] source_line where = {}) {
#if !defined(__CUDA_ARCH__)
  const unsigned* words = simulated().meet(warp_operation::reduce, full_mask, word, full_mask, where);
  for (int l = 0; l < warp_size; ++l) word = max(word, words[l]);
  return word;
#elif __CUDA_ARCH__ >= 800
  return __reduce_max_sync(full_mask, word);
#else
  return butterfly<warp_size>(full_mask, word, [](unsigned a, unsigned b) { return max(a, b); });
#endif
}

}  // namespace smalti::detail::arch
