// A piece of a matrix product, summed in registers from operands in memory. No values pass between members.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/core/repeat.hpp>
#include <smalti/core/view.hpp>

namespace smalti::detail {

/// One member's way into a result C. Its elements are named by their constant distance from its first one, (i, j), so
/// that all their addresses share a register.
template <class View>
class result_writer {
  using T = typename View::scalar;

 public:
  SMALTI_INLINE result_writer(View C, int i, int j, T alpha, T beta)
      : whole_(C), mine_(C.moved(i, j)), i_(i), j_(j), alpha_(alpha), beta_(beta) {}

  /// C = alpha * sums + beta * C for Count adjacent rows, clipped to C. With beta == 0, C is not read. The first of the
  /// rows is a multiple of Count.
  template <int Count>
  SMALTI_INLINE void write(int down, int across, arch::packet<T, Count> sums) const {
    const int room = whole_.rows() - down - i_;
    if (room <= 0 || j_ >= whole_.cols() - across) return;
    repeat<Count>([&](int e) { sums.values[e] *= alpha_; });
    if (beta_ != T(0)) {
      repeat<Count>([&](int e) {
        if (e < room) sums.values[e] += beta_ * mine_.load(down + e, across);
      });
    }
    if constexpr (Count > 1 && View::static_row_stride == 1 && View::form == form::general) {
      if (Count <= room && arch::is_aligned<sizeof(sums)>(whole_.data()) && whole_.col_stride() % Count == 0) {
        return arch::store_packet(mine_.address(down, across), sums);
      }
    }
    repeat<Count>([&](int e) {
      if (e < room) mine_.store(down + e, across, sums.values[e]);
    });
  }

 private:
  View whole_, mine_;
  int i_, j_;
  T alpha_, beta_;
};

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
    [[maybe_unused]] constexpr int unrolled = depth == dynamic ? 2 : max(depth * Rows * Cols <= 2304 ? depth : 4, 1);
    const T* runs[Rows / Run];
    const T* columns[Cols];
    repeat<Rows / Run>([&](int r) { runs[r] = start_of(A, i_, seat_.row * Run, r, seat_.down * Run, Run); });
    repeat<Cols>([&](int c) { columns[c] = start_of(transposed(B), j_, seat_.col, c, seat_.across, 1); });
    SMALTI_UNROLL_BY(unrolled)
    for (int k = 0; k < A.cols(); ++k) {
      T a[Rows];
      repeat<Rows>([&](int r) { a[r] = A.with_data(runs[r / Run]).load(r % Run, k); });
      repeat<Cols>([&](int c) {
        const T b = B.with_data(columns[c]).load(k, 0);
        repeat<Rows>([&](int r) { sums_[c][r / Run].values[r % Run] += a[r] * b; });
      });
    }
  }

  template <class View>
  SMALTI_INLINE void store(View C, T alpha, T beta) const {
    const result_writer<View> result(C, i_ + seat_.row * Run, j_ + seat_.col, alpha, beta);
    repeat<Cols>([&](int c) {
      repeat<Rows / Run>([&](int r) { result.write(r * seat_.down * Run, c * seat_.across, sums_[c][r]); });
    });
  }

 private:
  /// The address of a member's `length` rows in one slot of a piece, or of the last rows of A if they lie past it.
  template <class View>
  SMALTI_INLINE static const T* start_of(View A, int piece, int seat, int slot, int slot_rows, int length) {
    const bool is_inside = (slot + 1) * slot_rows <= A.rows() - piece;
    if (View::static_rows != dynamic && is_inside) return A.moved(piece + seat, 0).address(slot * slot_rows, 0);
    return A.address(piece + min(seat + slot * slot_rows, A.rows() - piece - length), 0);
  }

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
