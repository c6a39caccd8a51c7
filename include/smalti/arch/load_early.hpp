// A load that the compiler may start before the stores that precede it.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/core/traits.hpp>

namespace smalti::detail::arch {

/// As load_packet, from global memory that the kernel has not yet written.
template <int Count, class T>
SMALTI_INLINE packet<T, Count> load_early(const T* from, source_line where = {}) {
#ifdef __CUDA_ARCH__
  constexpr int bytes = Count * sizeof(T);
  using narrow = conditional<bytes == 1, unsigned char, conditional<bytes == 2, unsigned short, unsigned>>;
  using word = conditional<bytes <= 4, narrow, conditional<bytes == 8, ::uint2, ::uint4>>;
  word words[bytes / sizeof(word)];
  SMALTI_DETAIL_UNROLL
  for (int w = 0; w < bytes / static_cast<int>(sizeof(word)); ++w)
    words[w] = __ldg(reinterpret_cast<const word*>(from) + w);
  packet<T, Count> result;
  memcpy(&result, words, bytes);
  return result;
#else
  return load_packet<Count>(from, where);
#endif
}

}  // namespace smalti::detail::arch
