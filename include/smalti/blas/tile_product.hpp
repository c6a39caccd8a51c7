// The matrix products where an operand is a tile: lines pass from member to member.
#pragma once

#include <smalti/blas/accumulator.hpp>
#include <smalti/scope/hold.hpp>

namespace smalti::detail {

/// Sums products into a matrix in registers, by one rank-one update for each column of A. Form names the part to sum.
template <unsigned Form, class Held>
struct tile_accumulator {
  using T = typename Held::scalar;

  Held& sum;
  T factor;

  template <class Left, class Right, class Map = unchanged>
  SMALTI_INLINE void add_product(Left A, Right B, Map map = {}) const {
    const auto left = consult(sum.team(), stored_part(A));
    const auto right = consult(sum.team(), B);
    constexpr int weight = decltype(left)::weight + decltype(right)::weight + Held::weight;
    sweep<direction::forward, Left::static_cols, weight>(sum.team(), A.cols(), [&](auto k) {
      const auto a = column_of<Left>(left, k);
      const auto b = mapped(sum.by_columns(right.row(k, every())), [&](T x) { return factor * map(x); });
      sum.update(region<span<relation::any>, span<relation::any>, Form>{},
                 [&](place i, place j, T c) { return add_term(c, a(i), b[j]); });
    });
  }

 private:
  /// A function that gives column k at each of my rows. Part of a symmetric matrix's column is stored as a row.
  template <class Left, class Matrix>
  SMALTI_INLINE auto column_of(const Matrix& A, step k) const {
    if constexpr (is_symmetric_view<Left>) {
      constexpr bool is_lower = (Left::form & form::lower) != 0;
      const auto below = sum.by_rows(line<is_lower>(A, k, from(k)));
      const auto above = sum.by_rows(line<!is_lower>(A, k, span<relation::before>{k}));
      return [=](place i) { return Left::seen(i.index, k.index, i.index >= k.index ? below[i] : above[i]); };
    } else {
      return [whole = sum.by_rows(A.column(k, every()))](place i) { return whole[i]; };
    }
  }

  template <bool IsColumn, class Matrix, class Span>
  SMALTI_INLINE static auto line(const Matrix& A, step k, Span part) {
    if constexpr (IsColumn) {
      return A.column(k, part);
    } else {
      return A.row(k, part);
    }
  }
};

template <class Formula, class Grid, class Left, class Right, class Result, class T>
SMALTI_INLINE void multiply_tiles(Grid team, T alpha, Left A, Right B, T beta, Result C) {
  auto sum = hold(team, stored_part(C), beta != T(0));
  const auto tidy_diagonal = [&] {
    if constexpr (is_symmetric_view<Result>) {
      sum.update(cells(every(), every()), [](place i, place j, T c) { return Result::seen(i.index, j.index, c); });
    }
  };
  tidy_diagonal();
  scale(sum, beta);
  if (alpha != T(0)) {
    const tile_accumulator<Result::form & form::triangle, decltype(sum)> terms{sum, Formula::factor(alpha)};
    Formula::add_terms(terms, A, B, alpha);
  }
  tidy_diagonal();
  write_back(sum, stored_part(C));
}

}  // namespace smalti::detail
