// A piece of a double-precision product, summed on the tensor cores. It has the members of fma_accumulator.
#pragma once

#include <smalti/arch/mma.hpp>
#include <smalti/blas/accumulator.hpp>

namespace smalti::detail {

/// Each warp sums Rows x Cols elements. The instruction computes the transposed product, which leaves a lane with two
/// adjacent rows to store in one access. A warp's 8 x 16 tiles are neighbours, or in a triangle are dealt out.
template <int Rows, int Cols, class Sums = all_sums>
class mma_accumulator {
  static_assert(Rows % 8 == 0 && Cols % 16 == 0);
  static constexpr bool is_dealt = !is_same<Sums, all_sums>;

 public:
  /// `seat` is the warp's. The piece starts at (i, j) of the product.
  SMALTI_INLINE mma_accumulator(seating seat, int i, int j)
      : i_(i + seat.row * (is_dealt ? 8 : Rows)),
        j_(j + seat.col * (is_dealt ? 16 : Cols)),
        row_step_(is_dealt ? 8 * seat.down : 8),
        col_step_(is_dealt ? 16 * seat.across : 16) {}

  /// Adds A B. Both cover the whole piece, and their static depth is a multiple of 4.
  template <class Left, class Right>
  SMALTI_INLINE void add_product(Left A, Right B) {
    const int g = arch::lane() / 4;
    const int t = arch::lane() % 4;
    const Left left = A.moved(i_ + g, t);
    const Right right = B.moved(t, j_ + g);
    SMALTI_UNROLL
    for (int k = 0; k < Left::static_cols; k += 4) {
      double a[Rows / 8];
      SMALTI_UNROLL
      for (int r = 0; r < Rows / 8; ++r) a[r] = left.load(row_step_ * r, k);
      SMALTI_UNROLL
      for (int c = 0; c < Cols / 16; ++c) {
        const double b[2] = {right.load(k, col_step_ * c), right.load(k, col_step_ * c + 8)};
        SMALTI_UNROLL
        for (int r = 0; r < Rows / 8; ++r) {
          if (Sums::needs(r, c)) arch::mma_16x8x4(sums_[c][r], b, a[r]);
        }
      }
    }
  }

  /// C = alpha sums + beta C, where the product starts at (i, j) of C.
  template <class View>
  SMALTI_INLINE void store(View C, double alpha, double beta, int i = 0, int j = 0) const {
    const result_writer<View> result(C, i + i_ + arch::lane() % 4 * 2, j + j_ + arch::lane() / 4, alpha, beta);
    SMALTI_UNROLL
    for (int half = 0; half < Cols / 8; ++half) {
      const int c = half / 2;
      SMALTI_UNROLL
      for (int r = 0; r < Rows / 8; ++r) {
        const double(&pair)[2] = sums_[c][r][half % 2];
        write_sums<Sums>(result, r, c, row_step_ * r, col_step_ * c + half % 2 * 8,
                         arch::packet<double, 2>{{pair[0], pair[1]}});
      }
    }
  }

 private:
  int i_, j_, row_step_, col_step_;
  double sums_[Cols / 16][Rows / 8][2][2] = {};
};

}  // namespace smalti::detail
