// What a Hopper kernel is made of: the types that its tensor cores see, its warps, and its shared memory.
#pragma once

#include <smalti/arch/wgmma.hpp>
#include <smalti/arch/word_kind.hpp>
#include <smalti/gemm/schedule.hpp>

namespace smalti::detail::matmul::hopper {

/// The kind of word in which the tensor cores get T, after the recodings below.
template <class T>
using kind_for = arch::kind_of<conditional<is_int4<T>, conditional<is_same<T, int4>, int8, uint8>, T>, tf32>;

/// wgmma has no 4-bit integers, so the repack widens them. Both factors are shuffled alike within 8 elements.
template <bool Signed>
struct widening {
  SMALTI_INLINE unsigned operator()(unsigned word, int which, bool /*is_left*/) const {
    return arch::ptx::integer<4, Signed>::bytes(word, which);
  }
};

/// Nor has it XOR. But a XOR b is (a AND NOT b) + (NOT a AND b), which is also 0 for the zeros that pad a line.
struct complementing {
  SMALTI_INLINE unsigned operator()(unsigned word, int which, bool is_left) const {
    return is_left == (which == 0) ? word : ~word;
  }
};

/// A block computes Rows x Cols of C. Each consumer warpgroup takes 64 of the columns, and one more warpgroup holds the
/// producers. A stage has a line of 128 bytes of k for each row of A and each column of B.
template <class Arithmetic, int Rows, int Cols, int Stages>
struct shape {
  using a_kind = kind_for<typename Arithmetic::left>;
  using b_kind = kind_for<typename Arithmetic::right>;
  using sum = typename Arithmetic::sum;

  static constexpr int rows = Rows, cols = Cols, stages = Stages;
  static constexpr int expansion =
      is_int4<typename Arithmetic::left> || is_same<typename Arithmetic::mode, xor_popcount> ? 2 : 1;
  static constexpr int depth = 8 * arch::line_bytes / (bits_of<typename Arithmetic::left> * expansion);
  static constexpr int line_elements = arch::line_bytes / sizeof(typename Arithmetic::left);  // As the TMA counts
  static constexpr bool reads_mn_major = a_kind::bits == 16;

  /// The tensor cores keep only about 14 bits of a sum of 8-bit floats, so each stage's is added to a true float.
  static constexpr bool promotes_sums = is_float8<typename Arithmetic::left>;

  static constexpr int consumer_threads = Cols / arch::wgmma_rows * arch::warpgroup_size;
  static constexpr int consumer_warps = consumer_threads / arch::warp_size;
  static constexpr int threads = consumer_threads + arch::warpgroup_size;

  /// Each consumer warp holds so many columns, and sends them to C through two boxes of its own in turn.
  static constexpr int warp_cols = Cols / consumer_warps;
  static constexpr int out_box_bytes = warp_cols * arch::line_bytes;

  // Shared memory, from the first multiple of swizzle_bytes: the stages, the boxes for C, and two barriers a stage.
  static constexpr int a_bytes = Rows * arch::line_bytes;
  static constexpr int stage_bytes = (Rows + Cols) * arch::line_bytes;
  static constexpr int out_boxes_offset = Stages * stage_bytes;
  static constexpr int barriers_offset = out_boxes_offset + 2 * consumer_warps * out_box_bytes;
  static constexpr int shared_bytes = arch::swizzle_bytes + barriers_offset + 2 * Stages * 8;

  SMALTI_INLINE static int steps_of(const piece& where) { return stretches_in(where.last_k - where.first_k, depth); }
};

/// A or B, as the TMA reads it. Major-ness and sharing are run-time values, so that one kernel serves every layout.
struct boxed_factor {
  arch::tensor_map map;
  bool is_k_major;
  bool is_shared;   // Both blocks of a cluster need the same tile of it. Each then fetches half, for both.
  int stage_bytes;  // That land in each block
  int item_step;    // 0 if all items have the same matrix, or else 1
};

/// C, if the TMA can reach it. It then prefetches the old elements if beta needs them, and otherwise writes the new.
struct boxed_output {
  arch::tensor_map map;
  bool is_prefetched, is_written;
};

}  // namespace smalti::detail::matmul::hopper
