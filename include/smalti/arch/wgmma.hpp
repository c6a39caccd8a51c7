// Hopper's tensor cores: a warpgroup multiplies two boxes in shared memory, asynchronously.
#pragma once

#include <smalti/arch/tma.hpp>
#include <smalti/arch/word.hpp>

namespace smalti::detail::arch {

/// One instruction takes so many rows of its left operand, and so many bytes of k.
inline constexpr int wgmma_rows = 64;
inline constexpr int wgmma_depth_bytes = 32;

/// A K-major operand has a line for each row. An MN-major one (16-bit types only) is a series of slabs, each with 64
/// lines, one for each k, of 64 rows.
inline constexpr int slab_lines = 64;

#ifdef __CUDACC__

/// A swizzled operand that starts on a multiple of swizzle_bytes.
template <bool KMajor>
struct wgmma_operand {
  shared_address address;

  /// Describes the part that the nth instruction along k reads. The fields count 16 bytes.
  SMALTI_DETAIL_DEVICE_INLINE unsigned long long descriptor(int n) const {
    constexpr int step = KMajor ? wgmma_depth_bytes : wgmma_depth_bytes / 2 * line_bytes;
    constexpr unsigned long long swizzle_128 = 1ULL << 62;
    constexpr unsigned long long between_line_groups = (swizzle_bytes / 16ULL) << 32;
    constexpr unsigned between_slabs = (slab_lines * line_bytes / 16U) << 16;
    return swizzle_128 | between_line_groups | ((address / 16 & 0x3fffU) + between_slabs + n * step / 16);
  }
};

/// The parts of the instruction that depend on the types.
template <class Left, class Sum, bool LeftKMajor, bool RightKMajor>
struct wgmma_spelling {
  static constexpr bool is_integer = is_same<Sum, int>;
  static constexpr char sum[] = {is_integer ? 's' : 'f', sizeof(Sum) == 4 ? '3' : '1', sizeof(Sum) == 4 ? '2' : '6', 0};
  static constexpr char nothing[] = "";
  static constexpr char popcount[] = ".and.popc";
  static constexpr char signs[] = ", 1, 1";
  static constexpr char signs_and_majors[] = {',', '1', ',', '1', ',', '1' - LeftKMajor, ',', '1' - RightKMajor, 0};

  static constexpr const char* operation = Left::bits == 1 ? popcount : nothing;
  static constexpr const char* modifiers = is_integer ? nothing : Left::bits == 16 ? signs_and_majors : signs;
};

// An asm statement cannot loop over its operands, so these list them.
#define SMALTI_DETAIL_TEXT_16 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15"
#define SMALTI_DETAIL_TEXT_32 SMALTI_DETAIL_TEXT_16 ",%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31"
#define SMALTI_DETAIL_TEXT_64                                        \
  SMALTI_DETAIL_TEXT_32                                              \
  ",%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47" \
  ",%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define SMALTI_DETAIL_TEXT_96                                        \
  SMALTI_DETAIL_TEXT_64                                              \
  ",%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79" \
  ",%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95"
#define SMALTI_DETAIL_TEXT_128                                                   \
  SMALTI_DETAIL_TEXT_96                                                          \
  ",%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111" \
  ",%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"
#define SMALTI_DETAIL_WORDS_4(c, n) c(sums[n]), c(sums[(n) + 1]), c(sums[(n) + 2]), c(sums[(n) + 3])
#define SMALTI_DETAIL_WORDS_8(c, n) SMALTI_DETAIL_WORDS_4(c, n), SMALTI_DETAIL_WORDS_4(c, (n) + 4)
#define SMALTI_DETAIL_WORDS_16(c, n) SMALTI_DETAIL_WORDS_8(c, n), SMALTI_DETAIL_WORDS_8(c, (n) + 8)
#define SMALTI_DETAIL_WORDS_32(c, n) SMALTI_DETAIL_WORDS_16(c, n), SMALTI_DETAIL_WORDS_16(c, (n) + 16)
#define SMALTI_DETAIL_WORDS_64(c, n) SMALTI_DETAIL_WORDS_32(c, n), SMALTI_DETAIL_WORDS_32(c, (n) + 32)
#define SMALTI_DETAIL_WORDS_96(c, n) SMALTI_DETAIL_WORDS_64(c, n), SMALTI_DETAIL_WORDS_32(c, (n) + 64)
#define SMALTI_DETAIL_WORDS_128(c, n) SMALTI_DETAIL_WORDS_64(c, n), SMALTI_DETAIL_WORDS_64(c, (n) + 64)

// After the constraint and the count of the words come the numbers of the operands that follow them.
#define SMALTI_DETAIL_WGMMA(c, words, b, add, n, k, sum_name, left_name, right_name, op, tail)                      \
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %" #add ", 0; wgmma.mma_async.sync.aligned.m64n%" #n "k%" #k         \
               ".%" #sum_name ".%" #left_name ".%" #right_name "%" #op " {" SMALTI_DETAIL_TEXT_##words              \
               "}, %" #words ", %" #b ", p%" #tail "; }"                                                            \
               : SMALTI_DETAIL_WORDS_##words(c, 0)                                                                  \
               : "l"(left.descriptor(step)), "l"(right.descriptor(step)), "r"(int{adds}), "n"(columns), "n"(depth), \
                 "C"(spelling::sum), "C"(Left::name), "C"(Right::name), "C"(spelling::operation),                   \
                 "C"(spelling::modifiers))
#define SMALTI_DETAIL_WIDTH(words, ...)                                                                 \
  if constexpr (Words == (words) && is_same<Sum, float>) SMALTI_DETAIL_WGMMA("+f", words, __VA_ARGS__); \
  if constexpr (Words == (words) && !is_same<Sum, float>) SMALTI_DETAIL_WGMMA("+r", words, __VA_ARGS__)

/// The register that holds sums. Floats in integer registers would be copied out after each loop.
template <class Sum>
using wgmma_word = conditional<is_same<Sum, float>, float, unsigned>;

/// Starts sums (64 x N) = left (64 x k) right' (N x k), plus the old sums if `adds`, on the step-th 32 bytes of k. Left
/// and Right are kinds of word. With g = lane / 4 and t = lane % 4, the elements 4b + 2h + e of a thread of warp w lie
/// in row 16w + 8h + g and column 8b + 2t + e.
template <class Left, class Right, class Sum, int Words, bool LeftKMajor, bool RightKMajor>
SMALTI_DETAIL_DEVICE_INLINE void wgmma(wgmma_word<Sum> (&sums)[Words], wgmma_operand<LeftKMajor> left,
                                       wgmma_operand<RightKMajor> right, int step, bool adds) {
  static_assert(Left::bits == 16 || (LeftKMajor && RightKMajor));
  static_assert(Words == 16 || Words == 32 || Words == 64 || Words == 96 || Words == 128);
  using spelling = wgmma_spelling<Left, Sum, LeftKMajor, RightKMajor>;
  constexpr int columns = Words * 8 / sizeof(Sum);
  constexpr int depth = 8 * wgmma_depth_bytes / Left::bits;
  SMALTI_DETAIL_WIDTH(16, 17, 18, 19, 20, 21, 22, 23, 24, 25);
  SMALTI_DETAIL_WIDTH(32, 33, 34, 35, 36, 37, 38, 39, 40, 41);
  SMALTI_DETAIL_WIDTH(64, 65, 66, 67, 68, 69, 70, 71, 72, 73);
  SMALTI_DETAIL_WIDTH(96, 97, 98, 99, 100, 101, 102, 103, 104, 105);
  SMALTI_DETAIL_WIDTH(128, 129, 130, 131, 132, 133, 134, 135, 136, 137);
}

#undef SMALTI_DETAIL_WIDTH
#undef SMALTI_DETAIL_WGMMA
#undef SMALTI_DETAIL_TEXT_16
#undef SMALTI_DETAIL_TEXT_32
#undef SMALTI_DETAIL_TEXT_64
#undef SMALTI_DETAIL_TEXT_96
#undef SMALTI_DETAIL_TEXT_128
#undef SMALTI_DETAIL_WORDS_4
#undef SMALTI_DETAIL_WORDS_8
#undef SMALTI_DETAIL_WORDS_16
#undef SMALTI_DETAIL_WORDS_32
#undef SMALTI_DETAIL_WORDS_64
#undef SMALTI_DETAIL_WORDS_96
#undef SMALTI_DETAIL_WORDS_128

/// These two enclose a group of wgmmas.
SMALTI_DETAIL_DEVICE_INLINE void begin_wgmmas() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
SMALTI_DETAIL_DEVICE_INLINE void commit_wgmmas() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }

/// Waits for all groups but the newest Pending.
template <int Pending>
SMALTI_DETAIL_DEVICE_INLINE void wait_for_wgmmas() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Pending) : "memory");
}

/// Waits for all groups, and keeps the compiler from reading their sums any earlier.
template <class Word, int Words>
SMALTI_DETAIL_DEVICE_INLINE void wait_for_sums(Word (&sums)[Words]) {
  wait_for_wgmmas<0>();
  repeat<Words>([&](int w) {
    if constexpr (is_same<Word, float>) {
      asm volatile("" : "+f"(sums[w])::"memory");
    } else {
      asm volatile("" : "+r"(sums[w])::"memory");
    }
  });
}

#endif

}  // namespace smalti::detail::arch
