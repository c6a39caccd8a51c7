// One warp's part of a small lower triangle and of its right-hand sides: 16 rows of both. A lane has a column of the
// sides in its registers, and all lanes read the same element of the triangle from shared memory.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/copy.hpp>
#include <smalti/blas/accumulator.hpp>
#include <smalti/blas/divisor.hpp>
#include <smalti/large/level3/lane_share.hpp>

namespace smalti::detail::large::level3 {

inline constexpr int rows_per_warp = 16;
inline constexpr int sides_per_block = arch::warp_size;

template <class T>
class block_row {
  static constexpr int n = rows_per_warp;
  static constexpr int run = arch::widest_access / sizeof(T);
  static constexpr int unrolled = is_complex<T> ? 4 : n;

  /// A warp's shared memory. The padding puts the elements of a row, and those of a column, in different banks.
  struct room {
    T square[n][n + run];  // Of the triangle, by columns
    T sides[n][sides_per_block + 1];
    divisor<T> divisors[n];
  };

 public:
  static constexpr int shared_bytes = sizeof(room);
  static_assert(shared_bytes % arch::widest_access == 0);

  using column = T[n];

  /// A warp past the last row has nothing of either.
  SMALTI_INLINE block_row(const any_matrix<const T>& L, const any_matrix<T>& B)
      : number_(thread_index().x / arch::warp_size),
        has_unit_diagonal_(L.has(form::unit_diagonal)),
        L_(L.rows_in(my_rows(L))),
        B_(B.rows_in(my_rows(B))),
        of_square_(L_, L.runs_along_rows()),
        of_sides_(B_, B.runs_along_rows()),
        triangle_(of_square_.below_diagonal(has_unit_diagonal_ ? 1 : 0)) {}

  /// Brings the warp's rows of B into shared memory, and starts to load its first square of L.
  SMALTI_INLINE void load_sides() {
    column sides;
    of_sides_.load(sides);
    fetch_square(0);
    for_each_side([&](int e, T* to) { observed(to, access::write) = B_.as_read(sides[e]); });
  }

  SMALTI_INLINE int number() const { return number_; }

  /// Whether the lane has anything to compute.
  SMALTI_INLINE bool has_column() const { return B_.rows > 0 && arch::lane() < B_.cols; }

  /// Element i of the lane's column, among the rows of any warp.
  SMALTI_INLINE static T side(int warp, int i) { return observed(&of(warp).sides[i][arch::lane()], access::read); }

  SMALTI_INLINE void set_sides(const column& x) const {
    repeat<n>([&](int i) { observed(&mine().sides[i][arch::lane()], access::write) = x[i]; });
  }

  /// The first lanes get an element of the diagonal each.
  SMALTI_INLINE T load_pivot() const {
    const int i = arch::lane();
    return i < L_.rows && !has_unit_diagonal_ ? observed(L_.address(i, number_ * n + i), access::read) : T(1);
  }

  /// Works out the reciprocals all at once, and long before they are needed.
  SMALTI_INLINE void set_divisors(T pivot) const {
    if (arch::lane() < n) observed(&mine().divisors[arch::lane()], access::write) = divisor<T>(L_.as_read(pivot));
  }

  /// Makes square s the current one, and starts to load the next. The whole warp calls it, for s = 0 to number().
  SMALTI_INLINE void take_square(int s) {
    if (s > 0) arch::warp_barrier(arch::full_mask);
    of_square_.template for_each_in<1, n + run>(
        mine().square[0], [&](int e, T* to) { observed(to, access::write) = L_.as_read(fetched_[e]); });
    if (s < number_) fetch_square(s + 1);
    arch::warp_barrier(arch::full_mask);
  }

  /// Adds the current square times the sides of another warp, or subtracts that.
  template <bool Subtracts>
  SMALTI_INLINE void add_product(int warp, column& sum) const {
    SMALTI_DETAIL_UNROLL_BY(unrolled)
    for (int k = 0; k < n; ++k) add_column(k, 0, Subtracts ? -side(warp, k) : side(warp, k), sum);
  }

  /// The same for the square on the diagonal. No zero stands in for its other triangle, which would spread an infinity.
  SMALTI_INLINE void add_triangle_product(column& sum) const {
    repeat<n>([&](int k) SMALTI_INLINE_LAMBDA {
      const T x = side(number_, k);
      sum[k] = has_unit_diagonal_ ? sum[k] + x : add_term(sum[k], observed(&mine().square[k][k], access::read), x);
      add_column(k, k + 1, x, sum);
    });
  }

  /// Forward substitution with the square on the diagonal.
  SMALTI_INLINE void substitute(column& x) const {
    repeat<n>([&](int k) SMALTI_INLINE_LAMBDA {
      if (!has_unit_diagonal_) x[k] = observed(&mine().divisors[k], access::read)(x[k]);
      add_column(k, k + 1, -x[k], x);
    });
  }

  /// Writes the warp's sides to B, after adding `rest`, which may be empty. That is conjugated if B is.
  SMALTI_INLINE void store_sides(const any_matrix<const T>& rest) const {
    column sums;
    lane_share<const T, n, sides_per_block>(rest.rows_in(my_rows(rest)), of_sides_.along_rows()).load(sums);
    arch::warp_barrier(arch::full_mask);
    for_each_side([&](int e, const T* from) { sums[e] += B_.as_read(observed(from, access::read)); });
    of_sides_.store(sums);
  }

  SMALTI_INLINE void store_sides() const {
    column sides;
    arch::warp_barrier(arch::full_mask);
    for_each_side([&](int e, const T* from) { sides[e] = B_.as_read(observed(from, access::read)); });
    of_sides_.store(sides);
  }

 private:
  SMALTI_INLINE static room& of(int warp) { return shared_memory<room>()[warp]; }
  SMALTI_INLINE room& mine() const { return of(number_); }

  template <class Matrix>
  SMALTI_INLINE interval my_rows(const Matrix& A) const {
    return stretch(A.rows, n, number_);
  }

  template <class Function>
  SMALTI_INLINE void for_each_side(Function f) const {
    of_sides_.template for_each_in<sides_per_block + 1, 1>(mine().sides[0], f);
  }

  SMALTI_INLINE void fetch_square(int s) {
    of_square_.load(fetched_, s < number_ ? ~0U : triangle_);
    of_square_.move_by(n * L_.col_stride);
  }

  /// Adds x times column k of the current square, from row `first` on.
  SMALTI_INLINE void add_column(int k, int first, T x, column& sum) const {
    repeat<n / run>([&](int r) SMALTI_INLINE_LAMBDA {
      if ((r + 1) * run <= first) return;
      const arch::packet<T, run> a = arch::load_packet<run>(&mine().square[k][r * run]);
      repeat<run>([&](int e) {
        if (r * run + e >= first) sum[r * run + e] = add_term(sum[r * run + e], a.values[e], x);
      });
    });
  }

  int number_;
  bool has_unit_diagonal_;
  any_matrix<const T> L_;
  any_matrix<T> B_;
  lane_share<const T, n, n> of_square_;
  lane_share<T, n, sides_per_block> of_sides_;
  unsigned triangle_;  // The lane's elements of the square on the diagonal
  typename lane_share<const T, n, n>::elements fetched_;
};

}  // namespace smalti::detail::large::level3
