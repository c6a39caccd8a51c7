// Reads the rows of a block-tridiagonal matrix, or of a block-diagonal one, which is a tensor.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/core/block_tridiagonal.hpp>

namespace smalti::detail {

/// The blocks on each side of the diagonal.
template <class Matrix>
inline constexpr int block_bandwidth = is_tensor<Matrix> ? 0 : 1;

/// Calls visit(side, block) for block (k, k + side), for each that exists.
template <class Matrix, class Visit>
SMALTI_INLINE void along_block_row(const Matrix& A, int k, Visit visit) {
  if constexpr (is_tensor<Matrix>) {
    visit(0, A[k]);
  } else {
    if (k > 0) visit(-1, A.lower()[k - 1]);
    visit(0, A.diagonal()[k]);
    if (k + 1 < A.blocks()) visit(1, A.upper()[k]);
  }
}

/// Calls visit(j, element (i, j)) for each column. If Most bounds their number, j can index registers.
template <int Most, class Block, class Visit>
SMALTI_INLINE void along_row(Block B, int i, Visit visit) {
  constexpr int n = Block::static_cols;
  if constexpr (Most != dynamic && n > 0 && n % 2 == 0 && Block::static_col_stride == 1) {
    // Neighbouring lanes are a row apart, so each load touches many cache lines. Pairs halve the loads.
    if (arch::is_aligned<2 * sizeof(typename Block::scalar)>(B.address(i, 0))) {
      repeat<n / 2>([&](int half) SMALTI_INLINE_LAMBDA {
        const auto pair = arch::load_packet<2>(B.address(i, 2 * half));
        visit(2 * half, pair.values[0]);
        visit(2 * half + 1, pair.values[1]);
      });
      return;
    }
  }
  if constexpr (Most != dynamic) {
    repeat<Most>([&](int j) SMALTI_INLINE_LAMBDA {
      if (j < B.cols()) visit(j, B.load(i, j));
    });
  } else {
    SMALTI_DETAIL_UNROLL_BY(4)
    for (int j = 0; j < B.cols(); ++j) visit(j, B.load(i, j));
  }
}

/// Row i of block row k, times the vector whose element j of block k + side is x(side, j).
template <class Matrix, class Vector>
SMALTI_INLINE auto row_times(const Matrix& A, int k, int i, Vector x) {
  using T = typename Matrix::scalar;
  T sum(0);
  along_block_row(A, k, [&](int side, auto block) SMALTI_INLINE_LAMBDA {
    constexpr int n = decltype(block)::static_cols;
    along_row<(n <= 32 ? n : dynamic)>(block, i, [&](int j, T a) SMALTI_INLINE_LAMBDA { sum += a * x(side, j); });
  });
  return sum;
}

}  // namespace smalti::detail
