// The consumers: warpgroups that multiply the stages of the ring.
//
// They compute the transposed product, B' A'. A lane's two adjacent sums are then adjacent rows of C.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/gemm/hopper/ring.hpp>
#include <smalti/gemm/schedule.hpp>

namespace smalti::detail::matmul::hopper {

/// A consumer thread's sums. Its warp holds all rows of 16 columns, as blocks of 8 x 8, in each of which it has a run.
template <class Shape>
struct warp_sums {
  using run = arch::packet<typename Shape::sum, 2>;
  static constexpr int row_blocks = Shape::rows / 8;
  static constexpr int word_count = 2 * row_blocks * sizeof(run) / sizeof(unsigned);

  run runs[row_blocks][2];
  int warp;

  SMALTI_INLINE int row(int down) const { return 8 * down + 2 * (arch::lane() % 4); }
  SMALTI_INLINE int first_col() const { return Shape::warp_cols * warp; }
  SMALTI_INLINE int col(int across) const { return first_col() + 8 * across + arch::lane() / 4; }
};

template <class Shape>
class consumer {
 public:
  SMALTI_DETAIL_DEVICE_INLINE consumer(const ring<Shape>& stages, int warp) : stages_(stages), warp_(warp) {}

  SMALTI_DETAIL_DEVICE_INLINE warp_sums<Shape> multiply(const boxed_factor& A, const boxed_factor& B,
                                                        const piece& where) {
    const int steps = Shape::steps_of(where);
    word words[word_count];
    if constexpr (Shape::promotes_sums) {
      sum_with_promotion(words, steps);
    } else if constexpr (!Shape::reads_mn_major) {
      sum<true, true>(words, steps);
    } else if (A.is_k_major) {
      B.is_k_major ? sum<true, true>(words, steps) : sum<true, false>(words, steps);
    } else {
      B.is_k_major ? sum<false, true>(words, steps) : sum<false, false>(words, steps);
    }
    warp_sums<Shape> sums;
    sums.warp = warp_;
    SMALTI_DETAIL_UNROLL
    for (int r = 0; r < 2 * sums.row_blocks; ++r) {
      memcpy(&sums.runs[r / 2][r % 2], words + r * sizeof(typename Shape::sum) / 2, 2 * sizeof(typename Shape::sum));
    }
    return sums;
  }

 private:
  using word = arch::wgmma_word<typename Shape::sum>;
  static constexpr int word_count = warp_sums<Shape>::word_count;

  /// Starts the product of the current stage, for the rows from `first_row` on.
  template <bool AKMajor, bool BKMajor, int Words>
  SMALTI_DETAIL_DEVICE_INLINE void start_stage(word (&words)[Words], int first_row, bool adds) const {
    const int first_col = warp_ / 4 * arch::wgmma_rows;
    const arch::wgmma_operand<AKMajor> a{stages_.address() + first_row * arch::line_bytes};
    const arch::wgmma_operand<BKMajor> b{stages_.address() + Shape::a_bytes + first_col * arch::line_bytes};
    arch::begin_wgmmas();
    SMALTI_DETAIL_UNROLL
    for (int n = 0; n < arch::line_bytes / arch::wgmma_depth_bytes; ++n) {
      arch::wgmma<typename Shape::b_kind, typename Shape::a_kind, typename Shape::sum>(words, b, a, n, adds || n > 0);
    }
    arch::commit_wgmmas();
  }

  /// Each stage starts before the last one ends, so the tensor cores never rest.
  template <bool AKMajor, bool BKMajor>
  SMALTI_DETAIL_DEVICE_INLINE void sum(word (&words)[word_count], int steps) {
    int previous = 0;
    int step = 0;
    SMALTI_DETAIL_NO_UNROLL
    do {
      stages_.wait_until_full();
      start_stage<AKMajor, BKMajor>(words, 0, step > 0);
      arch::wait_for_wgmmas<1>();
      if (step > 0) stages_.release(previous);
      previous = stages_.stage();
      stages_.advance();
    } while (++step < steps);
    arch::wait_for_sums(words);
    stages_.release(previous);
  }

  /// There are registers for the fresh sums of only 128 rows at a time. While one warpgroup adds them up, the other has
  /// the tensor cores.
  SMALTI_DETAIL_DEVICE_INLINE void sum_with_promotion(word (&words)[word_count], int steps) {
    constexpr int part_rows = min(Shape::rows, 128);
    constexpr int parts = Shape::rows / part_rows;
    word fresh[word_count / parts];
    repeat<word_count>([&](int w) { words[w] = 0; });
    SMALTI_DETAIL_NO_UNROLL
    for (int step = 0; step < steps; ++step, stages_.advance()) {
      stages_.wait_until_full();
      SMALTI_DETAIL_UNROLL
      for (int part = 0; part < parts; ++part) {
        start_stage<true, true>(fresh, part * part_rows, false);
        arch::wait_for_sums(fresh);
        if (part == parts - 1) stages_.release(stages_.stage());
        repeat<word_count / parts>([&](int w) { words[part * (word_count / parts) + w] += fresh[w]; });
      }
    }
  }

  ring<Shape> stages_;
  int warp_;
};

}  // namespace smalti::detail::matmul::hopper
