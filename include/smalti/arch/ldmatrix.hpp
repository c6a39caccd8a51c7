// The load that deals rows in shared memory out to the lanes, as the tensor cores want them.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/arch/warp.hpp>

namespace smalti::detail::arch {

template <bool Transposed>
inline constexpr char ldmatrix_option[] = "";
template <>
inline constexpr char ldmatrix_option<true>[] = ".trans";

/// Loads four 8 x 8 matrices of 16-bit elements, by a whole warp. Lane 8m + r names row r of matrix m, which is 16
/// aligned bytes of shared memory. With g = lane / 4 and t = lane % 4, word m of the result holds elements (g, 2t) and
/// (g, 2t + 1) of matrix m, or of its transpose.
template <bool Transposed = false>
SMALTI_INLINE packet<unsigned, 4> load_matrices(const void* row, [[maybe_unused]] source_line where = {}) {
  packet<unsigned, 4> result{};
  auto& words = result.values;
#ifdef __CUDA_ARCH__
  asm volatile("ldmatrix.sync.aligned.m8n8.x4%5.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row))), "C"(ldmatrix_option<Transposed>)
               : "memory");
#else
  const int g = lane() / 4;
  const int t = lane() % 4;
  exchange(
      load_packet<8>(static_cast<const unsigned short*>(row), where),
      [&](auto of) {
        for (int n = 0; n < 8; ++n) {
          const int k = 2 * t + n % 2;
          const unsigned element = of(n / 2 * 8 + (Transposed ? k : g)).values[Transposed ? g : k];
          words[n / 2] |= element << n % 2 * 16;
        }
      },
      where);
#endif
  return result;
}

}  // namespace smalti::detail::arch
