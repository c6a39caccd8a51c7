// The Cholesky family for block-tridiagonal matrices. The factor is block-bidiagonal, and takes the matrix's place.
#pragma once

#include <smalti/blas/syrk.hpp>
#include <smalti/lapack/posv.hpp>
#include <smalti/structured/held_block.hpp>
#include <smalti/structured/require_block_tridiagonal.hpp>

namespace smalti {
namespace detail {

/// Goes down the block rows: it Factors A, solves L Y = B, or does both with each block while that is at hand. It runs
/// on past a failure, so that teams that share a warp stay in step.
template <bool Factors, class Team, class System, class... Options>
SMALTI_INLINE int descend(Team team, System system, [[maybe_unused]] Options... options) {
  int info = 0;
  auto L = take_block(team, system.diagonal(0));
  [[maybe_unused]] auto y = take_block(team, system.sides(0));
  SMALTI_DETAIL_NO_UNROLL
  for (int k = 0;; ++k) {
    if constexpr (Factors) {
      const int pivot = potrf(team, L, options...);
      if (info == 0 && pivot != 0) info = k * system.size() + pivot;
      put_block(team, L, system.diagonal(k));
    }
    if constexpr (System::has_sides) {
      trsm(team, 1, lower(L), y);
      put_block(team, y, system.sides(k));
    }
    if (k + 1 == system.blocks()) return info;

    auto C = take_block(team, system.below(k));
    auto next_L = take_block(team, system.diagonal(k + 1));
    [[maybe_unused]] auto next_y = take_block(team, system.sides(k + 1));
    if constexpr (Factors) {
      trsm(team, 1, lower(L), transposed(C));
      put_block(team, C, system.below(k));
      syrk(team, -1, C, 1, next_L);
    }
    if constexpr (System::has_sides) gemm(team, -1, C, y, 1, next_y);
    L = next_L;
    y = next_y;
  }
}

/// Goes back up, and solves L^T X = Y.
template <class Team, class System>
SMALTI_INLINE void ascend(Team team, System system) {
  const int last = system.blocks() - 1;
  auto U = take_block(team, transposed(system.diagonal(last)));
  auto x = take_block(team, system.sides(last));
  SMALTI_DETAIL_NO_UNROLL
  for (int k = last;; --k) {
    trsm(team, 1, upper(U), x);
    put_block(team, x, system.sides(k));
    if (k == 0) return;

    const auto C = take_block(team, transposed(system.below(k - 1)));
    U = take_block(team, transposed(system.diagonal(k - 1)));
    auto next_x = take_block(team, system.sides(k - 1));
    gemm(team, -1, C, x, 1, next_x);
    x = next_x;
  }
}

/// Each block row waits for the last, so one warp at most does the work of a scope, unless the blocks are too large.
template <class Scope, class Matrix>
SMALTI_INLINE constexpr placement block_placement(int sides) {
  if (Scope::is_grid) return tile_placement<Scope>();
  if (Scope::is_block && lanes_of<Scope> < arch::warp_size) return {};
  return block_workload_of<Matrix>(sides).grid_of(lanes_of<Scope>, registers_of<Scope>);
}

template <bool Factors, class Scope, class Matrix, class Sides, class... Options>
SMALTI_INLINE int block_cholesky(Scope scope, Matrix A, Sides B, Options... options) {
  constexpr placement where = block_placement<Scope, Matrix>(Sides::static_cols);
  if (const int info = block_system_misfit(A, B)) return info;
  if constexpr (Factors && !where.in_registers() && block_placement<Scope, Matrix>(0).in_registers()) {
    const int info = block_cholesky<true>(synced(scope), A, no_sides{}, options...);  // Only B is too wide for tiles.
    return info != 0 ? info : block_cholesky<false>(scope, A, B);
  } else {
    return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
      if (A.rows() == 0) return 0;
      const block_system<Matrix::static_block_size, Sides::static_cols, Matrix, Sides> system{A, B};
      const int info = descend<Factors>(chained(team), system, options...);
      if constexpr (is_view<Sides>) {
        team.sync();  // Going up, a member reads what others stored.
        ascend(chained(team), system);
      }
      return info;
    });
  }
}

}  // namespace detail

/// Overwrites the lower triangle of a positive definite A with L, where A = L L^T. It takes the options of the dense
/// form. Returns 0; k if the pivot in row k of A is not positive and finite; or -1 if the blocks do not fit together.
template <class Scope, class Diagonal, class Lower, class Upper, bool InStrips, class... Options,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE int potrf(Scope scope, block_tridiagonal_view<Diagonal, Lower, Upper, InStrips> A, Options... options) {
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL_OUTPUT(potrf, A)
  SMALTI_DETAIL_REQUIRE_ADJUSTMENTS(potrf, Options)
  { return detail::block_cholesky<true>(scope, A, detail::no_sides{}, options...); }
}

/// Solves A X = B from the factor that potrf left in A, and overwrites B with X. Returns 0, or -i if the extents of
/// argument i do not fit.
template <class Scope, class Diagonal, class Lower, class Upper, bool InStrips, class Sides,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE int potrs(Scope scope, block_tridiagonal_view<Diagonal, Lower, Upper, InStrips> A, Sides&& B) {
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL(potrs, A)
  SMALTI_DETAIL_REQUIRE_BLOCK_SIDES(potrs, A, B)
  { return detail::block_cholesky<false>(scope, A, B.view()); }
}

/// Solves A X = B for a positive definite A. Overwrites A as potrf does, and B with X. Returns as potrf does, or -2 if
/// B does not fit. After a failed pivot B holds no result: it is swept along with the factor, which saves a pass.
template <class Scope, class Diagonal, class Lower, class Upper, bool InStrips, class Sides, class... Options,
          detail::if_scope<Scope> = 0>
SMALTI_INLINE int posv(Scope scope, block_tridiagonal_view<Diagonal, Lower, Upper, InStrips> A, Sides&& B,
                       Options... options) {
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL_OUTPUT(posv, A)
  SMALTI_DETAIL_REQUIRE_BLOCK_SIDES(posv, A, B)
  SMALTI_DETAIL_REQUIRE_ADJUSTMENTS(posv, Options)
  { return detail::block_cholesky<true>(scope, A, B.view(), options...); }
}

}  // namespace smalti
