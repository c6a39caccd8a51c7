// A piece of a matrix product, summed in registers from operands in memory. No values pass between members.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/core/view.hpp>

namespace smalti::detail {

/// C(i.., j) = alpha * sums + beta * C(i.., j) for Count adjacent rows, clipped to C. With beta == 0, C is not read.
template <int Count, class View, class T>
SMALTI_INLINE void store_scaled(View C, int i, int j, arch::packet<T, Count> sums, T alpha, T beta) {
  if (i >= C.rows() || j >= C.cols()) return;
  SMALTI_UNROLL
  for (T& sum : sums.values) sum *= alpha;
  if (beta != T(0)) {
    SMALTI_UNROLL
    for (int e = 0; e < Count; ++e) {
      if (i + e < C.rows()) sums.values[e] += beta * C.load(i + e, j);
    }
  }
  if constexpr (Count > 1 && View::static_row_stride == 1 && View::form == form::general) {
    if (i + Count <= C.rows() && arch::is_aligned<sizeof(sums)>(C.data()) && C.col_stride() % Count == 0) {
      arch::store_packet(C.address(i, j), sums);
      return;
    }
  }
  SMALTI_UNROLL
  for (int e = 0; e < Count; ++e) {
    if (i + e < C.rows()) C.store(i + e, j, sums.values[e]);
  }
}

/// Members in `down` rows and `across` columns, and the caller's seat among them.
struct seating {
  int down, across;
  int row, col;
};

/// Each member sums Rows x Cols elements. Its rows come in runs of Run, which the compiler can load in one access.
template <class T, int Rows, int Cols, int Run>
class fma_accumulator {
  static_assert(Rows % Run == 0);

 public:
  /// The piece starts at (i, j) of the product.
  SMALTI_INLINE fma_accumulator(seating seat, int i, int j) : seat_(seat), i_(i), j_(j) {}

  /// Adds A B. The rows of A are a multiple of Run. A member past the edge repeats the edge, which needs no test.
  template <class Left, class Right>
  SMALTI_INLINE void add_product(Left A, Right B) {
    constexpr int depth = Left::static_cols;
    [[maybe_unused]] constexpr int unrolled = depth == dynamic ? 2 : max(depth * Rows * Cols <= 1024 ? depth : 4, 1);
    SMALTI_UNROLL_BY(unrolled)
    for (int k = 0; k < A.cols(); ++k) {
      T a[Rows];
      SMALTI_UNROLL
      for (int r = 0; r < Rows; ++r) a[r] = A.load(min(run_start(r / Run), A.rows() - Run) + r % Run, k);
      SMALTI_UNROLL
      for (int c = 0; c < Cols; ++c) {
        const T b = B.load(k, min(col_index(c), B.cols() - 1));
        SMALTI_UNROLL
        for (int r = 0; r < Rows; ++r) sums_[c][r / Run].values[r % Run] += a[r] * b;
      }
    }
  }

  template <class View>
  SMALTI_INLINE void store(View C, T alpha, T beta) const {
    SMALTI_UNROLL
    for (int c = 0; c < Cols; ++c) {
      SMALTI_UNROLL
      for (int run = 0; run < Rows / Run; ++run)
        store_scaled(C, run_start(run), col_index(c), sums_[c][run], alpha, beta);
    }
  }

 private:
  SMALTI_INLINE int run_start(int run) const { return i_ + (run * seat_.down + seat_.row) * Run; }
  SMALTI_INLINE int col_index(int c) const { return j_ + c * seat_.across + seat_.col; }

  seating seat_;
  int i_, j_;
  arch::packet<T, Run> sums_[Cols][Rows / Run] = {};
};

/// The longest run of rows that divides `rows` and fits one access.
template <class T>
SMALTI_INLINE constexpr int longest_run(int rows) {
  int run = arch::widest_access / sizeof(T);
  while (rows % run != 0) run /= 2;
  return run;
}

}  // namespace smalti::detail
