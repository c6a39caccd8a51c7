// The body of all the matrix products, and its form for views.
#pragma once

#include <smalti/blas/formula.hpp>
#include <smalti/blas/tile_product.hpp>

namespace smalti::detail {

/// How many columns the members form so that each gets a squarish share of an m x n result.
SMALTI_INLINE constexpr int members_across(int members, int m, int n) {
  int across = 1;
  while (2 * across <= members && across < n && index_t{m} * 2 * across * across < index_t{n} * members) across *= 2;
  return across;
}

/// The part of an extent that one member sums at a time: at most `most`, in even pieces.
SMALTI_INLINE constexpr int piece_extent(int extent, int members, int most) {
  if (extent == dynamic) return min(most, 2);
  const int share = max(ceil_div(extent, members), 1);
  return ceil_div(share, ceil_div(share, most));
}

/// The side of the largest square of sums that a member of the scope has registers for.
template <class Scope, class T>
SMALTI_INLINE constexpr int longest_piece() {
  constexpr int bytes = sizeof(T);
  constexpr int registers = Scope::is_block ? register_budget(Scope::static_size) : most_operand_registers;
  if (Scope::is_grid) return bytes > 8 ? 6 : 12;
  if (bytes > 8 && registers < 40) return 1;
  if (bytes > 4 && (Scope::static_size == dynamic || registers < 4 * bytes - 4)) return 2;
  return registers * 4 < 100 * bytes ? 4 : 8;
}

/// How the members of a scope share a result.
template <class Formula, class Scope, class Left, class Result>
struct product_layout {
  using T = sum_type<typename Result::scalar>;
  static constexpr int m = Result::static_rows;
  static constexpr int n = Result::static_cols;
  static constexpr bool is_fixed = Scope::static_size != dynamic && Result::is_static;
  static constexpr int members = Scope::static_size != dynamic ? Scope::static_size : 128;
  static constexpr int across = Result::is_static ? members_across(members, m, n) : 1;
  static constexpr int down = members / across;

  /// A triangle in one piece needs little more than half the registers of a square.
  static constexpr int most_in_triangle = longest_piece<Scope, T>() * 4 / 3;
  static constexpr bool is_triangle =
      is_symmetric_view<Result> && is_fixed && m <= most_in_triangle * down && n <= most_in_triangle * across;

  /// Each row of a symmetric A takes addresses of its own, for which a block of unknown size has no registers.
  static constexpr bool is_cramped = is_symmetric_view<Left> && Scope::static_size == dynamic;
  static constexpr int most = is_triangle ? most_in_triangle : min(longest_piece<Scope, T>(), is_cramped ? 2 : 12);
  static constexpr int rows = piece_extent(m, down, most);
  static constexpr int cols = piece_extent(n, across, Result::is_static ? most : min(most, 2));

  /// Runs save loads, but make the edge of a triangle coarser.
  static constexpr bool has_runs = Left::static_row_stride == 1 && Left::static_rows != dynamic && m != dynamic;
  static constexpr int longest = !has_runs ? 1 : longest_run<T>(!is_triangle ? m : m >= 32 && m % 2 == 0 ? 2 : 1);
  static constexpr int run = min(longest, longest_run<T>(rows));
  static constexpr int col_run = min(longest, longest_run<T>(cols));

  using sums = conditional<is_triangle,
                           triangle_sums<Result::form, down * run, across * col_run, col_run, false, Formula::products>,
                           all_sums>;
  using accumulator = fma_accumulator<T, rows, cols, run, sums>;
};

/// The product of views. Each member reads what it needs from memory.
template <class Formula, class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE void multiply_views(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  using layout = product_layout<Formula, Scope, Left, Result>;
  const int across = layout::is_fixed ? layout::across : members_across(scope.size(), C.rows(), C.cols());
  const int down = scope.size() / across;
  const auto rank = static_cast<unsigned>(scope.rank());
  const seating seat{down, across, static_cast<int>(rank % down), static_cast<int>(rank / down)};
  if (seat.col >= across) return;
  const bool adds = alpha != T(0) && A.cols() > 0;
  SMALTI_DETAIL_NO_UNROLL
  for (index_t j = 0; j < C.cols(); j += layout::cols * across) {
    SMALTI_DETAIL_NO_UNROLL
    for (index_t i = 0; i < C.rows(); i += layout::rows * down) {
      if (misses_triangle(Result::form, i, j, layout::rows * down, layout::cols * across)) continue;
      typename layout::accumulator piece(seat, static_cast<int>(i), static_cast<int>(j));
      if (adds) Formula::add_terms(piece, A, B, alpha);
      piece.store(C, adds ? Formula::factor(alpha) : T(0), beta);
    }
  }
}

/// Evaluates a formula on arguments whose extents fit it.
template <class Formula, class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE int evaluate(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  if constexpr (Left::is_tile || Right::is_tile || Result::is_tile) {
    multiply_tiles<Formula>(grid_in<tile_grid<Scope>>(scope), alpha, Formula::left(A), Formula::right(B), beta,
                            Formula::result(C));
  } else if (takes_part(scope)) {
    multiply_views<Formula>(scope, alpha, Formula::left(A), Formula::right(B), beta, Formula::result(C));
  }
  finish(scope);
  return 0;
}

/// LAPACK's info for the run-time extents of C = A B, with the arguments numbered as gemm's.
template <class Left, class Right, class Result>
SMALTI_INLINE int product_misfit(Left A, Right B, Result C) {
  if (A.rows() < 0 || A.cols() < 0) return -2;
  if (B.rows() != A.cols() || B.cols() < 0) return -3;
  return C.rows() != A.rows() || C.cols() != B.cols() ? -5 : 0;
}

template <class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE int multiply(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  if (const int info = product_misfit(A, B, C)) return info;
  return evaluate<general_product>(scope, alpha, A, B, beta, C);
}

}  // namespace smalti::detail
