// How the level 3 routines cut up a problem.
#pragma once

#include <smalti/core/status.hpp>
#include <smalti/large/level3/diagonal_kernels.hpp>

namespace smalti::detail::large::level3 {

/// The sizes at which the method changes. Tests shrink them.
struct blocking {
  int diagonal = largest_product_order;  // Of the diagonal blocks of a product. Every tiling's tile divides it.
  int solve = 256;                       // The same for a solve, if its kernel allows as much
  int group = 8192;                      // The largest triangle whose block rows go in one launch
  int direct_depth = 64;                 // The largest k of the direct kernel
  double scratch_bytes = 128 << 20;      // Half of what the pool keeps
  double copy_bytes = 1 << 30;           // The most that one gemm may take for its copies and partial sums
};

/// Whether the direct kernel beats tiles: if they would be mostly padding, or a launch is most of the time.
inline bool suits_direct_kernel(int m, int n, int k, const blocking& sizes) {
  constexpr index_t thin = 128;
  constexpr double few_terms = 1 << 20;
  return k <= sizes.direct_depth && (index_t{min(m, n)} * k <= thin || 1.0 * m * n * k <= few_terms);
}

/// A triangle as two smaller ones, and the rectangle (target, source) between them. The cut is at a multiple of `step`.
struct halves {
  interval source, target;

  template <class Matrix>
  halves(const Matrix& A, int step) {
    const int first = stretches_in(A.rows, step) / 2 * step;
    const interval top{0, first};
    const interval bottom{first, A.rows};
    source = A.has(form::upper) ? bottom : top;
    target = A.has(form::upper) ? top : bottom;
  }
};

/// The columns that a triangle stores beside the diagonal block of these rows.
template <class Matrix>
interval beside(const Matrix& A, interval rows) {
  return A.has(form::upper) ? interval{rows.end, A.cols} : interval{0, rows.first};
}

/// Calls each step in turn, until one fails.
template <class... Steps>
status in_order(Steps... steps) {
  status verdict;
  (void)((verdict = steps()).ok() && ...);
  return verdict;
}

}  // namespace smalti::detail::large::level3
