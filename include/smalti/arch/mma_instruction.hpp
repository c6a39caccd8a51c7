// The forms of mma.sync, by their registers. The names of the types are spliced in, so one form serves many.
#pragma once

#include <smalti/arch/word.hpp>

#ifdef __CUDA_ARCH__

namespace smalti::detail::arch {

template <class Kind>
inline constexpr char mma_suffix[] = "";
template <>
inline constexpr char mma_suffix<ptx::b1_and>[] = ".and.popc";
template <>
inline constexpr char mma_suffix<ptx::b1_xor>[] = ".xor.popc";

// The last four operands are the depth in elements, the two types and the suffix. Their numbers come first here.
#define SMALTI_DETAIL_MMA(shape, sum, k, left, right, suffix, registers) \
  "mma.sync.aligned." shape "k%" #k ".row.col." sum ".%" #left ".%" #right "." sum "%" #suffix " " registers ";"
#define SMALTI_DETAIL_MMA_NAMES(words) \
  "n"((words)*Left::per_word), "C"(Left::name), "C"(Right::name), "C"(mma_suffix<Left>)

/// 16 x 8 sums, 16 doubles deep.
template <class Left, class Right>
SMALTI_INLINE void mma_16x8_deepest(double* c, const double* a, const double* b) {
  asm volatile(SMALTI_DETAIL_MMA("m16n8", "f64", 16, 17, 18, 19,
                                 "{%0,%1,%2,%3}, {%4,%5,%6,%7,%8,%9,%10,%11}, {%12,%13,%14,%15}, {%0,%1,%2,%3}")
               : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
               : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(a[4]), "d"(a[5]), "d"(a[6]), "d"(a[7]), "d"(b[0]),
                 "d"(b[1]), "d"(b[2]), "d"(b[3]), SMALTI_DETAIL_MMA_NAMES(16));
}

/// 16 x 8 sums, 8 words deep. Unsigned sums are pairs of halves.
template <class Left, class Right, class Sum, class Word>
SMALTI_INLINE void mma_16x8_deep(Sum* c, const Word* a, const Word* b) {
#define SMALTI_DETAIL_FORM(sum, in_out, in)                                                                            \
  asm volatile(SMALTI_DETAIL_MMA("m16n8", sum, 10, 11, 12, 13, "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3}") \
               : in_out(c[0]), in_out(c[1]), in_out(c[2]), in_out(c[3])                                                \
               : in(a[0]), in(a[1]), in(a[2]), in(a[3]), in(b[0]), in(b[1]), SMALTI_DETAIL_MMA_NAMES(8))
  if constexpr (is_same<Sum, float>) {
    SMALTI_DETAIL_FORM("f32", "+f", "r");
  } else if constexpr (is_same<Sum, int>) {
    SMALTI_DETAIL_FORM("s32", "+r", "r");
  } else if constexpr (is_same<Sum, double>) {
    SMALTI_DETAIL_FORM("f64", "+d", "d");
  } else {
    asm volatile(SMALTI_DETAIL_MMA("m16n8", "f16", 8, 9, 10, 11, "{%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%0,%1}")
                 : "+r"(c[0]), "+r"(c[1])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), SMALTI_DETAIL_MMA_NAMES(8));
  }
#undef SMALTI_DETAIL_FORM
}

/// 16 x 8 sums, 4 words deep.
template <class Left, class Right, class Sum, class Word>
SMALTI_INLINE void mma_16x8(Sum* c, const Word* a, Word b) {
#define SMALTI_DETAIL_FORM(sum, in_out, in)                                                                \
  asm volatile(SMALTI_DETAIL_MMA("m16n8", sum, 7, 8, 9, 10, "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3}") \
               : in_out(c[0]), in_out(c[1]), in_out(c[2]), in_out(c[3])                                    \
               : in(a[0]), in(a[1]), in(b), SMALTI_DETAIL_MMA_NAMES(4))
  if constexpr (is_same<Sum, float>) {
    SMALTI_DETAIL_FORM("f32", "+f", "r");
  } else if constexpr (is_same<Sum, double>) {
    SMALTI_DETAIL_FORM("f64", "+d", "d");
  } else {
    asm volatile(SMALTI_DETAIL_MMA("m16n8", "f16", 5, 6, 7, 8, "{%0,%1}, {%2,%3}, {%4}, {%0,%1}")
                 : "+r"(c[0]), "+r"(c[1])
                 : "r"(a[0]), "r"(a[1]), "r"(b), SMALTI_DETAIL_MMA_NAMES(4));
  }
#undef SMALTI_DETAIL_FORM
}

/// 8 x 8 sums, 4 words deep.
template <class Left, class Right, class Sum, class Word>
SMALTI_INLINE void mma_8x8(Sum* c, Word a, Word b) {
#define SMALTI_DETAIL_FORM(sum, in_out, in)                                               \
  asm volatile(SMALTI_DETAIL_MMA("m8n8", sum, 4, 5, 6, 7, "{%0,%1}, {%2}, {%3}, {%0,%1}") \
               : in_out(c[0]), in_out(c[1])                                               \
               : in(a), in(b), SMALTI_DETAIL_MMA_NAMES(4))
  if constexpr (is_same<Sum, int>) {
    SMALTI_DETAIL_FORM("s32", "+r", "r");
  } else {
    SMALTI_DETAIL_FORM("f64", "+d", "d");
  }
#undef SMALTI_DETAIL_FORM
}

#undef SMALTI_DETAIL_MMA
#undef SMALTI_DETAIL_MMA_NAMES

}  // namespace smalti::detail::arch

#endif
