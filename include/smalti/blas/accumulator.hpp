// A piece of a matrix product, summed in registers from operands in memory. No values pass between members.
#pragma once

#include <smalti/blas/result_writer.hpp>
#include <smalti/scope/span.hpp>

namespace smalti::detail {

/// c + a b, in an order that makes a complex one four fused operations.
template <class T>
SMALTI_INLINE T add_term(T c, T a, T b) {
  if constexpr (is_complex<T>) {
    return {c.re + a.re * b.re - a.im * b.im, c.im + a.re * b.im + a.im * b.re};
  } else {
    return c + a * b;
  }
}

template <class T>
SMALTI_INLINE bool is_nan(T x) {
  return x != x;
}

/// Members in `down` rows and `across` columns, and the caller's seat among them.
struct seating {
  int down, across;
  int row, col;
};

/// Which of its sums a member forms, and how.
struct all_sums {
  static constexpr int col_run = 1;          // Its columns come in runs of so many,
  static constexpr bool is_aligned = false;  // which may be known to be aligned in B.
  static constexpr int products = 1;         // So many share the room for unrolled code.

  SMALTI_INLINE static constexpr bool needs(int /*row_run*/, int /*col_run*/) { return true; }
  SMALTI_INLINE static constexpr bool is_inside(int /*row_run*/, int /*col_run*/) { return false; }
};

/// For a piece that starts on the diagonal of a symmetric result. Rows and columns are dealt out like cards, so every
/// member can leave out the same sums: nearly half of them. One round of runs covers Height x Width elements.
template <unsigned Form, int Height, int Width, int ColRun, bool Aligned, int Products>
struct triangle_sums {
  static constexpr int col_run = ColRun;
  static constexpr bool is_aligned = Aligned;
  static constexpr int products = Products;

  SMALTI_INLINE static constexpr bool needs(int r, int c) {
    return !misses_triangle(Form, index_t{r} * Height, index_t{c} * Width, Height, Width);
  }

  SMALTI_INLINE static constexpr bool is_inside(int r, int c) {
    return misses_triangle(form::transposed(Form), index_t{r} * Height, index_t{c} * Width, Height, Width);
  }
};

/// Writes sums of row run r and column run c, with only the tests that their place calls for.
template <class Sums, class Writer, class Packet>
SMALTI_INLINE void write_sums(const Writer& result, int r, int c, int down, int across, Packet sums) {
  if (Sums::is_inside(r, c)) {
    result.inside().write(down, across, sums);
  } else if (Sums::needs(r, c)) {
    result.write(down, across, sums);
  }
}

/// Each member sums Rows x Cols elements. Its rows come in runs of Run, which the compiler can load in one access.
template <class T, int Rows, int Cols, int Run, class Sums = all_sums>
class fma_accumulator {
  static constexpr int col_run = Sums::col_run;
  static_assert(Rows % Run == 0 && Cols % col_run == 0);

 public:
  /// The piece starts at (i, j) of the product.
  SMALTI_INLINE fma_accumulator(seating seat, int i, int j) : seat_(seat), i_(i), j_(j) {}

  static constexpr int row_runs = Rows / Run;

  /// Adds A map(B), in the runs of rows from `first` to before `end`. The extents are whole runs. A member past the
  /// edge repeats the edge, which needs no test.
  template <class Left, class Right, class Map = unchanged>
  SMALTI_INLINE void add_product(Left A, Right B, Map map = {}, int first = 0, int end = row_runs) {
    constexpr int depth = Left::static_cols;
    [[maybe_unused]] constexpr int terms = Rows * Cols * (is_complex<T> ? 4 : 1) * Sums::products;
    [[maybe_unused]] constexpr int unrolled = depth == dynamic ? 2 : max(depth * terms <= 2304 ? depth : 4, 1);
    decltype(A.address(0, 0)) runs[Rows / Run];
    decltype(B.address(0, 0)) columns[Cols / col_run];
    repeat<Rows / Run>([&](int r) { runs[r] = start_of(A, i_, seat_.row * Run, r, seat_.down * Run, Run); });
    repeat<Cols / col_run>([&](int c) {
      columns[c] = start_of(transposed(B), j_, seat_.col * col_run, c, seat_.across * col_run, col_run);
    });
    SMALTI_DETAIL_UNROLL_BY(unrolled)
    for (int k = 0; k < A.cols(); ++k) {
      T a[Rows];
      repeat<Rows>([&](int r) { a[r] = static_cast<T>(A.with_data(runs[r / Run]).load(r % Run, k)); });
      arch::packet<T, col_run> run_of_b;
      repeat<Cols>([&](int c) {
        if (c % col_run == 0) run_of_b = run_in_row(B.with_data(columns[c / col_run]), k);
        const T b = map(run_of_b.values[c % col_run]);
        repeat<Rows>([&](int r) {
          T& sum = sums_[c][r / Run].values[r % Run];
          if (r / Run >= first && r / Run < end && Sums::needs(r / Run, c / col_run)) sum = add_term(sum, a[r], b);
        });
      });
    }
  }

  SMALTI_INLINE bool has_nan() const {
    bool found = false;
    repeat<Cols>([&](int c) { repeat<Rows>([&](int r) { found |= is_nan(sums_[c][r / Run].values[r % Run]); }); });
    return found;
  }

  /// C = alpha sums + beta C, where the product starts at (i, j) of C.
  template <class View>
  SMALTI_INLINE void store(View C, T alpha, T beta, int i = 0, int j = 0) const {
    const result_writer<View> result(C, i + i_ + seat_.row * Run, j + j_ + seat_.col * col_run, alpha, beta);
    repeat<Cols>([&](int c) {
      const int across = c / col_run * seat_.across * col_run + c % col_run;
      repeat<Rows / Run>(
          [&](int r) { write_sums<Sums>(result, r, c / col_run, r * seat_.down * Run, across, sums_[c][r]); });
    });
  }

 private:
  /// The compiler cannot tell that a run of columns is aligned.
  template <class View>
  SMALTI_INLINE static arch::packet<T, col_run> run_in_row(View B, int k) {
    if constexpr (Sums::is_aligned && View::static_col_stride == 1 && View::form == form::general) {
      return arch::load_packet<col_run>(B.address(k, 0));
    } else {
      arch::packet<T, col_run> run;
      repeat<col_run>([&](int c) { run.values[c] = static_cast<T>(B.load(k, c)); });
      return run;
    }
  }

  /// The address of a member's `length` rows in one slot of a piece, or of the last rows of A if they lie past it.
  template <class View>
  SMALTI_INLINE static auto start_of(View A, int piece, int seat, int slot, int slot_rows, int length) {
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
