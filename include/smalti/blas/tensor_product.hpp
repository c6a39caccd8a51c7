// gemm on views by whole warps, on the tensor cores.
#pragma once

#include <smalti/arch/word_kind.hpp>
#include <smalti/blas/mma_accumulator.hpp>
#include <smalti/blas/product.hpp>
#include <smalti/core/matrix.hpp>

namespace smalti::detail {

#if defined(__CUDA_ARCH__) || defined(SMALTI_NO_TENSOR_CORES)
constexpr bool simulates_tensor_cores = false;
#else
constexpr bool simulates_tensor_cores = true;
#endif

/// Where the columns of B start in the same banks, a double step of 8 halves the conflicts: a lane loads two elements
/// at once. Elsewhere a step of 4 has fewer, and wastes less at the end.
template <class Left, class Right, class Mode, class T = typename Left::scalar>
using atom_for =
    arch::mma_atom<arch::kind_of<typename Right::scalar, Mode>, arch::kind_of<T, Mode>,
                   !is_same<T, double> || (Right::static_row_stride == 1 && Right::static_col_stride % 8 == 0) ? 8 : 4>;

/// Whether the tensor cores beat the CUDA cores at a product, which in double they do only on the data-centre GPUs.
template <class Scope, class Left, class Right, class Result, class Mode>
SMALTI_INLINE constexpr bool suits_tensor_cores() {
  using T = typename Left::scalar;
  constexpr bool has_warp = !Scope::is_grid && (Scope::static_size == dynamic || Scope::static_size >= arch::warp_size);
  if constexpr (!has_warp || is_same<Scope, partial_warp> || Left::is_tile || Right::is_tile || Result::is_tile ||
                is_complex<T> || (is_same<T, float> && !is_same<Mode, tf32>)) {
    return false;
  } else {
    constexpr auto is_below = [](int extent, int least) { return extent != dynamic && extent < least; };
    constexpr int m = Result::static_rows;
    constexpr int n = Result::static_cols;
    const bool is_tiny = is_below(m, 9) && is_below(n, 9);
    const bool is_thin = is_below(m, 4) || is_below(n, 4) || is_below(Left::static_cols, 4);
    constexpr int gpu = arch::mma_architecture;
    const bool is_fast = !is_same<T, double> || gpu == 0 || gpu == 80 || gpu == 90 || gpu == 100;
    return !is_tiny && !is_thin && is_fast && (atom_for<Left, Right, Mode>::in_hardware || simulates_tensor_cores);
  }
}

struct warp_piece {
  int rows, cols;
};

/// The piece of at most so many 8 x 16 tiles that is done soonest. Each warp has its own tensor core, and all share the
/// path to memory.
SMALTI_INLINE constexpr warp_piece choose_warp_piece(int m, int n, int warps, int most_tiles) {
  warp_piece best{};
  index_t least = 0;
  for (int across = 1; across <= most_tiles; ++across) {
    for (int down = 1; down * across <= most_tiles; ++down) {
      const index_t pieces = ceil_div<index_t>(m, 8 * down) * ceil_div<index_t>(n, 16 * across);
      const index_t cost = 2 * ceil_div<index_t>(pieces, warps) * down * across + pieces * (down + across);
      if (least != 0 && cost >= least) continue;
      best = {8 * down, 16 * across};
      least = cost;
    }
  }
  return best;
}

struct warp_limits {
  int tiles, unrolled_instructions;
};

/// What a warp of the scope has registers for, also in a kernel with no launch bounds.
template <class Scope, class T>
SMALTI_INLINE constexpr warp_limits limits_of_warp() {
  constexpr int registers = Scope::is_block ? register_budget(Scope::static_size) : most_operand_registers;
  if (registers < 64) return {2, 0};
  return is_same<T, double> && registers < 128 ? warp_limits{4, 32} : warp_limits{8, 128};
}

/// The scope's whole warps take turns at the pieces. A ragged last warp sits out.
template <class Mode, class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE void multiply_by_warps(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  constexpr warp_limits most = limits_of_warp<Scope, T>();
  constexpr int planned_warps = Scope::static_size == dynamic ? 4 : Scope::static_size / arch::warp_size;
  constexpr warp_piece piece =
      Result::is_static ? choose_warp_piece(Result::static_rows, Result::static_cols, planned_warps, most.tiles)
                        : warp_piece{16, 16};
  const unsigned warps = static_cast<unsigned>(scope.size()) / arch::warp_size;
  const unsigned my_warp = static_cast<unsigned>(scope.rank()) / arch::warp_size;
  if (my_warp >= warps) return;
  const auto down = ceil_div<unsigned>(C.rows(), piece.rows);
  const unsigned pieces = down * ceil_div<unsigned>(C.cols(), piece.cols);
  const bool adds = alpha != T(0) && A.cols() > 0;
  SMALTI_DETAIL_NO_UNROLL
  for (unsigned number = my_warp; number < pieces; number += warps) {
    const seating place{1, 1, static_cast<int>(number % down), static_cast<int>(number / down)};
    mma_accumulator<piece.rows, piece.cols, all_sums, atom_for<Left, Right, Mode>> sum(place, 0, 0);
    if (adds) sum.template add_product<most.unrolled_instructions>(A, B);
    sum.store(C, adds ? alpha : T(0), beta);
  }
}

/// gemm by the scope's best body.
template <class Mode, class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE int multiply_in_mode(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  if constexpr (suits_tensor_cores<decltype(synced(scope)), Left, Right, Result, Mode>()) {
    if (const int info = product_misfit(A, B, C)) return info;
    if (scope.size() >= arch::warp_size) {
      multiply_by_warps<Mode>(scope, alpha, A, B, beta, C);
    } else if constexpr (Scope::static_size == dynamic) {
      // Run-time extents keep this loop short. Unrolled, it would take registers from every larger block too.
      const auto whole = [](auto X) SMALTI_INLINE_LAMBDA { return submatrix(X, 0, 0, X.rows(), X.cols()); };
      multiply_views<general_product>(scope, alpha, whole(A), whole(B), beta, whole(C));
    }
    finish(scope);
    return 0;
  } else {
    return multiply(scope, alpha, A, B, beta, C);
  }
}

}  // namespace smalti::detail
