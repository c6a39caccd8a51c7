// Matrix products.
#pragma once

#include <smalti/blas/accumulator.hpp>
#include <smalti/blas/require.hpp>

namespace smalti {
namespace detail {

/// How many columns the members form so that each gets a squarish share of an m x n result.
SMALTI_INLINE constexpr int members_across(int members, int m, int n) {
  int across = 1;
  while (2 * across <= members && across < n && index_t{m} * 2 * across * across < index_t{n} * members) across *= 2;
  return across;
}

/// The part of an extent that one member sums at a time: at most `most`, in even pieces.
SMALTI_INLINE constexpr int piece_extent(int extent, int members, int most) {
  if (extent == dynamic) return 2;
  const int share = max(ceil_div(extent, members), 1);
  return ceil_div(share, ceil_div(share, most));
}

/// The product of views. Each member reads what it needs from memory.
template <class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE void multiply_views(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  constexpr int m = Result::static_rows;
  constexpr int n = Result::static_cols;
  constexpr bool size_known = Scope::static_size != dynamic;
  constexpr int members = size_known ? Scope::static_size : 128;
  constexpr int planned_across = Result::is_static ? members_across(members, m, n) : 1;
  constexpr int registers = Scope::is_block ? register_budget(Scope::static_size) : most_operand_registers;
  constexpr int side = Scope::is_grid ? 12 : registers * 4 < 100 * static_cast<int>(sizeof(T)) ? 4 : 8;
  constexpr int most = size_known || sizeof(T) == 4 ? side : 2;
  constexpr int rows = piece_extent(m, members / planned_across, most);
  constexpr int cols = piece_extent(n, planned_across, Result::is_static ? most : 2);
  constexpr bool has_runs = Left::static_row_stride == 1 && Left::static_rows != dynamic && m != dynamic;
  constexpr int run = has_runs ? min(longest_run<T>(m), longest_run<T>(rows)) : 1;

  const int across =
      size_known && Result::is_static ? planned_across : members_across(scope.size(), C.rows(), C.cols());
  const int down = scope.size() / across;
  const auto rank = static_cast<unsigned>(scope.rank());
  const seating seat{down, across, static_cast<int>(rank % down), static_cast<int>(rank / down)};
  if (seat.col >= across) return;
  const bool adds = alpha != T(0) && A.cols() > 0;
  SMALTI_NO_UNROLL
  for (index_t j = 0; j < C.cols(); j += cols * across) {
    SMALTI_NO_UNROLL
    for (index_t i = 0; i < C.rows(); i += rows * down) {
      fma_accumulator<T, rows, cols, run> piece(seat, static_cast<int>(i), static_cast<int>(j));
      if (adds) piece.add_product(A, B);
      piece.store(C, adds ? alpha : T(0), beta);
    }
  }
}

/// The product where an operand is a tile: one rank-one update for each column of A.
template <class Grid, class Left, class Right, class Result, class T>
SMALTI_INLINE void multiply_tiles(Grid team, T alpha, Left A, Right B, T beta, Result C) {
  const auto left = consult(team, A);
  const auto right = consult(team, B);
  auto sum = hold(team, C, beta != T(0));
  scale(sum, beta);
  if (alpha != T(0)) {
    constexpr int slots = decltype(left)::slots + decltype(right)::slots + decltype(sum)::slots;
    sweep<direction::forward, Left::static_cols, slots>(team, A.cols(), [&](auto k) {
      const auto a = mapped(sum.by_rows(left.column(k, every())), [&](T x) { return alpha * x; });
      const auto b = sum.by_columns(right.row(k, every()));
      sum.update(cells(every(), every()), [&](place i, place j, T c) { return c + a[i] * b[j]; });
    });
  }
  write_back(sum, C);
}

template <class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE int multiply(Scope scope, T alpha, Left A, Right B, T beta, Result C) {
  if (A.rows() < 0 || A.cols() < 0) return -2;
  if (B.rows() != A.cols() || B.cols() < 0) return -3;
  if (C.rows() != A.rows() || C.cols() != B.cols()) return -5;
  if constexpr (Left::is_tile || Right::is_tile || Result::is_tile) {
    multiply_tiles(grid_in<tile_grid<Scope>>(scope), alpha, A, B, beta, C);
  } else if (takes_part(scope)) {
    multiply_views(scope, alpha, A, B, beta, C);
  }
  finish(scope);
  return 0;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_PRODUCT(routine, A, B, C)  \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, A)                \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, B)                \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, C)               \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, B)             \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, C)             \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, B, C)             \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)              \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, B)              \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, C)              \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, B, rows, A, cols) \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, C, rows, A, rows)

/// C = alpha A B + beta C. Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Left, class Right, class Result, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemm(Scope scope, detail::scalar_for<Result> alpha, Left&& A, Right&& B,
                       detail::scalar_for<Result> beta, Result&& C) {
  SMALTI_DETAIL_REQUIRE_PRODUCT(gemm, A, B, C)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, cols, B, cols)
  { return detail::multiply(scope, alpha, A.view(), B.view(), beta, C.view()); }
}

/// y = alpha A x + beta y. Returns as gemm does.
template <class Scope, class Matrix, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemv(Scope scope, detail::scalar_for<Y> alpha, Matrix&& A, X&& x, detail::scalar_for<Y> beta, Y&& y) {
  SMALTI_DETAIL_REQUIRE_PRODUCT(gemv, A, x, y)
  SMALTI_DETAIL_REQUIRE_VECTOR(gemv, x)
  SMALTI_DETAIL_REQUIRE_VECTOR(gemv, y)
  { return detail::multiply(scope, alpha, A.view(), x.view(), beta, y.view()); }
}

}  // namespace smalti
