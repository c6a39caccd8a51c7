// trsm and trmm with the diagonal blocks of a triangle. A block of threads takes one of those and a strip of the sides.
#pragma once

#include <smalti/large/level3/block_row.hpp>

namespace smalti::detail::large::level3 {

/// The largest order of a diagonal block. A solve takes larger ones if it can, to spare the launches between them.
inline constexpr int largest_product_order = 128;
template <class T>
inline constexpr int largest_solve_order = is_same<real_of<T>, float> ? 256 : 128;

/// A, with diagonal blocks of this order, and B. The kernels see an upper triangle as a lower one, by reversing
/// indices.
template <class T>
struct diagonal_work {
  T alpha;
  any_matrix<const T> A;
  any_matrix<T> B;
  int order;

  int threads() const { return stretches_in(min(order, A.rows), rows_per_warp) * arch::warp_size; }
  index_t blocks() const { return index_t{stretches_in(A.rows, order)} * strips(); }

  SMALTI_INLINE interval my_rows() const { return stretch(A.rows, order, block_index().x / strips()); }

  /// The calling block's part of B, or of a matrix like it.
  template <class Matrix>
  SMALTI_INLINE Matrix my_part(const Matrix& X) const {
    const Matrix part = X.part(my_rows(), stretch(B.cols, sides_per_block, block_index().x % strips()));
    return A.has(form::upper) ? part.upside_down() : part;
  }

  SMALTI_INLINE block_row<T> my_block_row() const {
    const any_matrix<const T> block = A.diagonal_block(my_rows());
    return {A.has(form::upper) ? block.turned() : block, my_part(B)};
  }

 private:
  SMALTI_INLINE int strips() const { return stretches_in(B.cols, sides_per_block); }
};

/// In step s, warp s finishes its rows by substitution, and then the later warps subtract their products with them.
template <class T>
struct solve_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = largest_solve_order<T> / rows_per_warp * arch::warp_size;
  static constexpr int min_blocks = is_same<T, double> ? 2 : 1;  // It leaves the registers to load far enough ahead.

  diagonal_work<T> work;

  SMALTI_INLINE void operator()() const {
    block_row<T> row = work.my_block_row();
    const T pivot = row.load_pivot();
    row.load_sides();
    row.set_divisors(pivot);
    arch::warp_barrier(arch::full_mask);
    T x[rows_per_warp];
    repeat<rows_per_warp>([&](int i) { x[i] = work.alpha * row.side(row.number(), i); });
    SMALTI_DETAIL_NO_UNROLL
    for (int s = 0; s < block_shape().x / arch::warp_size; ++s) {
      if (s <= row.number()) row.take_square(s);
      if (s == row.number() && row.has_column()) {
        row.substitute(x);
        row.set_sides(x);
      }
      arch::block_barrier();
      if (s < row.number() && row.has_column()) row.template add_product<true>(s, x);
    }
    row.store_sides();
  }
};

/// B = alpha D B + rest, where D is the block diagonal of A.
template <class T>
struct multiply_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = largest_product_order / rows_per_warp * arch::warp_size;
  static constexpr int min_blocks = sizeof(T) == 4 ? 3 : sizeof(T) == 8 ? 2 : 1;

  diagonal_work<T> work;
  any_matrix<const T> rest;  // It is not read in the rows that have nothing beside their diagonal block.

  SMALTI_INLINE void operator()() const {
    block_row<T> row = work.my_block_row();
    row.load_sides();
    arch::block_barrier();
    T sum[rows_per_warp] = {};
    SMALTI_DETAIL_NO_UNROLL
    for (int s = 0; s <= row.number(); ++s) {
      row.take_square(s);
      if (s < row.number() && row.has_column()) row.template add_product<false>(s, sum);
    }
    if (row.has_column()) row.add_triangle_product(sum);
    repeat<rows_per_warp>([&](int i) { sum[i] = work.alpha * sum[i]; });
    arch::block_barrier();  // All have read the old sides.
    row.set_sides(sum);
    const interval rows = work.my_rows();
    const bool has_rest = work.A.has(form::upper) ? rows.end < work.A.rows : rows.first > 0;
    row.store_sides(has_rest ? work.my_part(rest) : any_matrix<const T>{});
  }
};

}  // namespace smalti::detail::large::level3
