// Products of a matrix and a vector: general, symmetric, Hermitian and triangular, in any storage.
#pragma once

#include <smalti/blas/rows.hpp>

namespace smalti {
namespace detail {

/// The caller's share of row i times x.
template <class Scope, class Rows, class X>
SMALTI_INLINE auto share_of_row(row_squads<Scope> squads, Rows A, int i, X x) {
  using T = typename X::scalar;
  [[maybe_unused]] constexpr int in_flight = (X::is_static && Scope::static_size != dynamic ? 64 : 32) / sizeof(T);
  const int first = A.begin(i) + squads.seat();
  const int left = A.length(i) - squads.seat();
  T sum(0);
  SMALTI_DETAIL_UNROLL_BY(in_flight)
  for (int turn = 0; turn < squads.turns(A.longest()); ++turn) {
    const int j = turn * squads.width();
    const T a = j < left ? A.load(i, first + j) : T(0);
    const T b = j < left ? x.load(first + j) : T(0);
    sum += a * b;
  }
  return sum;
}

/// y = alpha A x + beta y, a round of rows at a time. If InPlace, y is x and A is a triangle: the rounds then start
/// with its longest rows, whose elements of x no later round needs.
template <bool InPlace, class Scope, class View, mirroring Kind, class X, class Y, class T>
SMALTI_INLINE void multiply_rows(Scope scope, T alpha, matrix_rows<View, Kind> A, X x, T beta, Y y) {
  // A squad sums several rows before it stores any, since no load can pass a store.
  constexpr bool is_known = View::is_static && Scope::static_size != dynamic;
  constexpr int depth = is_known ? max(min<int>(View::static_rows, 32 / sizeof(T)), 1) : 1;
  constexpr bool is_backward = InPlace && (View::form & form::lower) != 0;
  const row_squads<Scope> squads(scope, A);
  const int rows = A.view.rows();
  const int round = depth * squads.count();
  const bool adds = alpha != T(0) && A.view.cols() > 0;
  [[maybe_unused]] constexpr int unrolled = is_known && View::static_rows <= 2 * depth ? 2 : 1;
  SMALTI_DETAIL_UNROLL_BY(unrolled)
  for (int left = rows; left > 0; left -= round) {
    const int first = is_backward ? max(left - round, 0) : rows - left;
    const int present = min(left, round);
    T sums[depth] = {};
    repeat<depth>([&](int d) SMALTI_INLINE_LAMBDA {
      if (d * squads.count() >= present || !adds) return;
      const int i = d * squads.count() + squads.mine();
      if (i < present) sums[d] = share_of_row(squads, A, first + i, x);
      sums[d] = squads.total(sums[d]);
      if constexpr (!InPlace) sums[d] *= alpha;
    });
    if constexpr (InPlace) scope.sync();
    if (squads.seat() != 0 || !takes_part(scope)) continue;
    const auto for_my_rows = [&](auto visit) {
      repeat<depth>([&](int d) {
        const int i = d * squads.count() + squads.mine();
        if (i < present) visit(first + i, sums[d]);
      });
    };
    if (beta != T(0)) for_my_rows([&](int i, T& sum) { sum += beta * y.load(i); });
    for_my_rows([&](int i, T sum) { y.store(i, 0, sum); });
  }
}

/// The same where an operand is a tile: one update for each column of A.
template <mirroring Kind, class Grid, class Matrix, class X, class Y, class T>
SMALTI_INLINE void multiply_columns(Grid team, T alpha, Matrix A, X x, T beta, Y y) {
  const auto matrix = consult(team, A);
  const auto factors = consult(team, x);
  auto sum = hold(team, y, beta != T(0));
  scale(sum, beta);
  constexpr int weight = decltype(matrix)::weight + decltype(factors)::weight + decltype(sum)::weight;
  const auto add_column = [&](auto k) SMALTI_INLINE_LAMBDA {
    const auto factor = mapped(sum.by_columns(factors.row(k, every())), [&](T b) { return alpha * b; });
    const auto add = [&](auto rows, auto line, auto read) SMALTI_INLINE_LAMBDA {
      const auto a = sum.by_rows(line);
      sum.update(cells(rows, every()), [&](place i, place j, T c) { return c + read(a[i]) * factor[j]; });
    };
    if constexpr ((Matrix::form & form::triangle) == 0) {
      add(every(), matrix.column(k, every()), unchanged{});
    } else {
      const span<(Matrix::form & form::lower) != 0 ? relation::after : relation::before> stored{k};
      add(stored, matrix.column(k, stored), unchanged{});
      if constexpr ((Matrix::form & form::unit_diagonal) != 0) {
        sum.update(cells(at(k), every()), [&](place /*i*/, place j, T c) { return c + factor[j]; });
      } else {
        add(at(k), matrix.column(k, at(k)), [](T a) { return on_diagonal<Kind>(a); });
      }
      if constexpr (Kind != mirroring::none) {
        const span<relation::before> other{k};
        add(other, matrix.row(k, other), [](T a) { return mirrored<Kind>(a); });
      }
    }
  };
  if (alpha != T(0)) sweep<direction::forward, Matrix::static_cols, weight>(team, A.cols(), add_column);
  write_back(sum, y);
}

template <mirroring Kind, bool InPlace = false, class Scope, class Matrix, class X, class Y, class T>
SMALTI_INLINE int multiply_vector(Scope scope, T alpha, Matrix A, X x, T beta, Y y) {
  constexpr int a_position = InPlace ? 1 : 2;
  constexpr bool is_square = InPlace || Kind != mirroring::none;
  if (A.rows() < 0 || A.cols() < 0 || (is_square && A.rows() != A.cols())) return -a_position;
  if (x.rows() != A.cols()) return -(a_position + 1);
  if (y.rows() != A.rows()) return -5;
  const auto stored = lower_if_mirrored<Kind>(A);
  if constexpr (Matrix::is_tile || X::is_tile || Y::is_tile) {
    multiply_columns<Kind>(grid_in<tile_grid<Scope>>(scope), alpha, stored, x, beta, y);
  } else {
    multiply_rows<InPlace>(scope, alpha, matrix_rows<bare<decltype(stored)>, Kind>{stored}, x, beta, y);
  }
  finish(scope);
  return 0;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_VECTOR_PRODUCT(routine, A, x, y) \
  SMALTI_DETAIL_REQUIRE_MATRIX_AND_VECTOR(routine, A, x)       \
  SMALTI_DETAIL_REQUIRE_VECTOR_BESIDE(routine, A, y)           \
  SMALTI_DETAIL_REQUIRE_WRITABLE(routine, y)                   \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, x, y)                   \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, x, rows, A, cols)       \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, y, rows, A, rows)

#define SMALTI_DETAIL_REQUIRE_GEMV(A, x, y)           \
  SMALTI_DETAIL_REQUIRE_VECTOR_PRODUCT(gemv, A, x, y) \
  SMALTI_DETAIL_REQUIRE_TRIANGLE_IF(gemv, A, detail::needs_triangle<SMALTI_DETAIL_VIEW(A)>)

#define SMALTI_DETAIL_REQUIRE_SYMV(routine, A, x, y)     \
  SMALTI_DETAIL_REQUIRE_VECTOR_PRODUCT(routine, A, x, y) \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, A)               \
  SMALTI_DETAIL_REQUIRE_OWN_DIAGONAL(routine, A)

#define SMALTI_DETAIL_REQUIRE_TRMV(A, x)               \
  SMALTI_DETAIL_REQUIRE_TRIANGLE_AND_SIDES(trmv, A, x) \
  SMALTI_DETAIL_REQUIRE_VECTOR_BESIDE(trmv, A, x)

/// y = alpha A x + beta y. What A does not store counts as zero. Returns 0, or -i if the extents of argument i do not
/// fit.
template <class Scope, class Matrix, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemv(Scope scope, detail::scalar_for<Y> alpha, Matrix&& A, X&& x, detail::scalar_for<Y> beta, Y&& y) {
  SMALTI_DETAIL_REQUIRE_GEMV(A, x, y)
  SMALTI_DETAIL_DELEGATE(gemv, alpha, A, x, beta, y)
  { return detail::multiply_vector<detail::mirroring::none>(scope, alpha, A.view(), x.view(), beta, y.view()); }
}

/// The same for a symmetric A, of which one triangle is read.
template <class Scope, class Matrix, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int symv(Scope scope, detail::scalar_for<Y> alpha, Matrix&& A, X&& x, detail::scalar_for<Y> beta, Y&& y) {
  SMALTI_DETAIL_REQUIRE_SYMV(symv, A, x, y)
  { return detail::multiply_vector<detail::mirroring::symmetric>(scope, alpha, A.view(), x.view(), beta, y.view()); }
}

/// The same for a Hermitian A. The imaginary parts of its diagonal count as zero.
template <class Scope, class Matrix, class X, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int hemv(Scope scope, detail::scalar_for<Y> alpha, Matrix&& A, X&& x, detail::scalar_for<Y> beta, Y&& y) {
  SMALTI_DETAIL_REQUIRE_SYMV(hemv, A, x, y)
  { return detail::multiply_vector<detail::mirroring::hermitian>(scope, alpha, A.view(), x.view(), beta, y.view()); }
}

/// x = A x for a triangle A. Returns as gemv does.
template <class Scope, class Matrix, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int trmv(Scope scope, Matrix&& A, X&& x) {
  SMALTI_DETAIL_REQUIRE_TRMV(A, x)
  {
    using T = detail::scalar_for<X>;
    return detail::multiply_vector<detail::mirroring::none, true>(scope, T(1), A.view(), x.view(), T(0), x.view());
  }
}

}  // namespace smalti
