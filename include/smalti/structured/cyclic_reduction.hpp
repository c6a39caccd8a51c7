// The parallel direct solve of a positive definite block-tridiagonal system.
//
// Every other block row depends only on its neighbours, so all of them are eliminated at once, and what remains is
// block-tridiagonal again. That is Cholesky's method with the block rows in another order, and it is as stable.
#pragma once

#include <smalti/structured/block_cholesky.hpp>

namespace smalti {

/// The elements of workspace for `blocks` block rows of `size`.
SMALTI_INLINE constexpr index_t cyclic_reduction_workspace(int size, int blocks) {
  return index_t{size} * size * (detail::max(blocks, 1) - 1);
}

namespace detail {

/// The work on one block row k, at the level where its neighbours are `gap` away. below(k) always joins row k to the
/// next that is left. Eliminating k leaves L in its diagonal block, and the two other blocks of its column of the
/// factor in above(k) and below(k).
template <class System, class T>
struct reduction_steps : System {
  T* work;

  SMALTI_INLINE auto above(int k) const {
    const int n = this->size();
    return this->square(dense_view<layout::column_major, System::static_size, System::static_size, System::static_size>(
        work + index_t{k - 1} * n * n, n, n, n));
  }

  SMALTI_INLINE bool has_next(int k, int gap) const { return gap < this->blocks() - k; }

  /// Changes only row k and the next row. Returns the failed pivot within the block, or 0.
  template <class Team, class... Options>
  SMALTI_INLINE int eliminate(Team team, int k, int gap, Options... options) const {
    const bool has_last = k >= gap;
    auto L = take_block(team, this->diagonal(k));
    auto y = take_block(team, this->sides(k));
    const int pivot = potrf(team, L, options...);
    put_block(team, L, this->diagonal(k));
    trsm(team, 1, lower(L), y);
    put_block(team, y, this->sides(k));
    if (has_last) {
      auto P = take_block(team, transposed(this->below(k - gap)), above(k));
      trsm(team, 1, lower(L), transposed(P));
      put_block(team, P, above(k));
    }
    if (has_next(k, gap)) {
      auto Q = take_block(team, this->below(k));
      trsm(team, 1, lower(L), transposed(Q));
      put_block(team, Q, this->below(k));
      team.sync();
      pass_on(team, this->below(k), k, k + gap);
      if (has_last) gemm(team, -1, this->below(k), transposed(above(k)), 0, this->below(k - gap));
    }
    return pivot;
  }

  /// Takes eliminated row k out of its neighbour j, which the block C of the factor joins it to.
  template <class Team, class Block>
  SMALTI_INLINE void pass_on(Team team, Block C, int k, int j) const {
    syrk(team, -1, C, 1, this->diagonal(j));
    gemm(team, -1, C, this->sides(k), 1, this->sides(j));
  }

  /// Solves for row k, whose neighbours are known.
  template <class Team>
  SMALTI_INLINE void substitute(Team team, int k, int gap) const {
    const auto U = take_block(team, transposed(this->diagonal(k)));
    auto x = take_block(team, this->sides(k));
    if (k >= gap) gemm(team, -1, transposed(above(k)), this->sides(k - gap), 1, x);
    if (has_next(k, gap)) gemm(team, -1, transposed(this->below(k)), this->sides(k + gap), 1, x);
    trsm(team, 1, upper(U), x);
    put_block(team, x, this->sides(k));
  }
};

/// The scope's members work in teams of Width, and `team` is the caller's. The rows of a level are gap - 1, 3 gap - 1
/// and so on. Returns the first failed pivot of the first level that has one, since later ones follow from it.
template <int Width, class Scope, class Team, class Steps, class... Options>
SMALTI_INLINE int reduce_cyclically(Scope scope, Team team, Steps steps, Options... options) {
  const int teams = scope.size() / Width;
  const int mine = scope.rank() / Width;
  const auto each_row = [&](int gap, auto visit) SMALTI_INLINE_LAMBDA {
    const int rows = mine < teams ? (steps.blocks() / gap - 1) / 2 + 1 : 0;
    SMALTI_DETAIL_NO_UNROLL
    for (int r = mine; r < rows; r += teams) visit(2 * r * gap + gap - 1);
  };
  constexpr index_t none = index_t{1} << 62;
  index_t failure = none;  // The gap, and below it the row
  int gap = 1;
  SMALTI_DETAIL_NO_UNROLL
  for (;; gap *= 2) {
    each_row(gap, [&](int k) SMALTI_INLINE_LAMBDA {
      const int pivot = steps.eliminate(team, k, gap, options...);
      if (pivot != 0) failure = min(failure, (index_t{gap} << 31) + k * steps.size() + pivot);
    });
    scope.sync();
    if (gap > steps.blocks() / 2) break;
    each_row(gap, [&](int k) SMALTI_INLINE_LAMBDA {
      if (k >= gap) steps.pass_on(team, steps.above(k), k, k - gap);
    });
    scope.sync();
  }
  SMALTI_DETAIL_NO_UNROLL
  for (; gap > 0; gap /= 2) {
    each_row(gap, [&](int k) SMALTI_INLINE_LAMBDA { steps.substitute(team, k, gap); });
    scope.sync();
  }
  return static_cast<int>(reduce(scope, failure, minimum{}) % (index_t{1} << 31));
}

/// Narrow teams do a wide level in the fewest instructions, and wide ones the last levels soonest. Sixteen teams in a
/// block balance the two.
template <class Scope, class Matrix>
SMALTI_INLINE constexpr placement reduction_placement(int sides) {
  const int least = max(floor_power_of_two(Scope::static_size / 16), 8);
  return block_workload_of<Matrix>(sides).narrow_grid(least, lanes_of<Scope>, registers_of<Scope>);
}

template <class Scope, class Matrix, class Sides, class T, class... Options>
SMALTI_INLINE int solve_cyclically(Scope scope, Matrix A, Sides B, T* work, Options... options) {
  constexpr placement where = reduction_placement<Scope, Matrix>(Sides::static_cols);
  constexpr int width = where.in_registers() ? where.members() : lanes_of<Scope>;
  using group = conditional<width == 1, thread, lanes<max(width, 2)>>;
  // On static views, the routines of a group would take more registers than a block can spare.
  using in_memory = reduction_steps<block_system<dynamic, dynamic, Matrix, Sides>, T>;
  using in_tiles = reduction_steps<block_system<Matrix::static_block_size, Sides::static_cols, Matrix, Sides>, T>;

  if constexpr (Scope::static_size == dynamic && width > 1) {
    if (scope.size() < width) return reduce_cyclically<1>(scope, thread{}, in_memory{{A, B}, work}, options...);
  }
  if constexpr (where.in_registers()) {
    const auto team = chained(grid_in<grid<where.rows, where.cols>>(group{}));
    return reduce_cyclically<width>(scope, team, in_tiles{{A, B}, work}, options...);
  } else {
    return reduce_cyclically<width>(scope, group{}, in_memory{{A, B}, work}, options...);
  }
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_CYCLIC_REDUCTION(A, B, work, Options)                                                 \
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL_OUTPUT(cyclic_reduction, A)                                               \
  SMALTI_DETAIL_REQUIRE_BLOCK_SIDES(cyclic_reduction, A, B)                                                         \
  SMALTI_DETAIL_REQUIRE_PACKED_WORK(cyclic_reduction, A, work, detail::rows_for<Matrix>, detail::depth_for<Matrix>) \
  SMALTI_DETAIL_REQUIRE_ADJUSTMENTS(cyclic_reduction, Options)

/// Solves A X = B for a positive definite A in log2(blocks) + 1 levels, and overwrites B with X. It takes the options
/// of potrf, and destroys the lower triangle of A. `work` has cyclic_reduction_workspace elements. Returns 0; k if the
/// pivot in row k of A is not positive and finite, and then B holds no result; or -i if argument i does not fit.
template <class Scope, class Matrix, class Sides, class Work, class... Options, detail::if_scope<Scope> = 0>
SMALTI_INLINE int cyclic_reduction(Scope scope, Matrix A, Sides&& B, Work&& work, Options... options) {
  SMALTI_DETAIL_REQUIRE_CYCLIC_REDUCTION(A, B, work, Options)
  {
    if (const int info = detail::block_system_misfit(A, B)) return info;
    if (work.rows() < cyclic_reduction_workspace(A.block_size(), A.blocks())) return -3;
    if (A.rows() == 0) return 0;
    return detail::solve_cyclically(detail::undelegated(detail::synced(scope)), A, B, work.data(), options...);
  }
}

}  // namespace smalti
