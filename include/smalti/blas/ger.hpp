// Updates of rank one and two: general, symmetric and Hermitian, in any storage.
#pragma once

#include <smalti/blas/rows.hpp>

namespace smalti {
namespace detail {

/// Sets each stored element a to change(i, j, a).
template <class Scope, class View, class Change>
SMALTI_INLINE void update_rows(Scope scope, matrix_rows<View> A, Change change) {
  using T = typename View::scalar;
  // A member loads several elements before it stores any, since no load can pass a store.
  constexpr int depth = sizeof(T) > 8 ? 2 : 4;
  const row_squads<Scope> squads(scope, A);
  for (int left = A.view.rows(); left > squads.mine(); left -= squads.count()) {
    const int i = A.view.rows() - left + squads.mine();
    const int first = A.begin(i) + squads.seat();
    const int length = A.length(i) - squads.seat();
    for (int rest = length; rest > 0; rest -= depth * squads.width()) {
      T values[depth] = {};
      const auto for_my_elements = [&](auto visit) {
        repeat<depth>([&](int d) {
          if (d * squads.width() < rest) visit(first + (length - rest) + d * squads.width(), values[d]);
        });
      };
      for_my_elements([&](int j, T& value) { value = change(place{0, i}, place{0, j}, A.view.load(i, j)); });
      for_my_elements([&](int j, T value) { A.view.store(i, j, value); });
    }
  }
}

/// The change that adds alpha x y^T, and if Rank is 2 its mirror image. down(v) and across(v) give the elements of a
/// vector that match my rows and my columns.
template <mirroring Kind, int Rank, class T, class X, class Y, class Down, class Across>
SMALTI_INLINE auto outer_product(T alpha, X x, Y y, Down down, Across across) {
  const auto term = [&](T factor, auto u, auto v) SMALTI_INLINE_LAMBDA {
    return [factor, left = down(u), right = across(v)](place i, place j) {
      return factor * left[i] * mirrored<Kind>(right[j]);
    };
  };
  const auto plus_term = [first = term(alpha, x, y)](place i, place j, T a) {
    return i.index == j.index ? on_diagonal<Kind>(a + first(i, j)) : a + first(i, j);
  };
  if constexpr (Rank == 1) {
    return plus_term;
  } else {
    return [plus_term, second = term(mirrored<Kind>(alpha), y, x)](place i, place j, T a) {
      return plus_term(i, j, a + second(i, j));
    };
  }
}

template <mirroring Kind, int Rank, class Scope, class T, class X, class Y, class Matrix>
SMALTI_INLINE void add_outer_product(Scope scope, T alpha, X x, Y y, Matrix A) {
  if constexpr (Matrix::is_tile || X::is_tile || Y::is_tile) {
    const auto team = grid_in<tile_grid<Scope>>(scope);
    auto held = hold(team, A);
    const auto down = [&](auto v) { return held.by_rows(consult(team, v).column(step{0, 0, 0}, every())); };
    const auto across = [&](auto v) { return held.by_columns(consult(team, v).column(step{0, 0, 0}, every())); };
    held.update(cells(every(), every()), outer_product<Kind, Rank>(alpha, x, y, down, across));
    write_back(held, A);
  } else if (takes_part(scope)) {
    const auto in_memory = [](auto v) { return lazy_values<decltype(v), unchanged>{v, {}}; };
    update_rows(scope, matrix_rows<Matrix>{A}, outer_product<Kind, Rank>(alpha, x, y, in_memory, in_memory));
  }
}

/// A mirrored update of rank one has only x for an argument, and passes it as y too.
template <mirroring Kind, int Rank, class Scope, class T, class X, class Y, class Matrix>
SMALTI_INLINE int rank_update(Scope scope, T alpha, X x, Y y, Matrix A) {
  constexpr bool has_y = Kind == mirroring::none || Rank == 2;
  if (x.rows() < 0) return -2;
  if (y.rows() < 0 || (Rank == 2 && y.rows() != x.rows())) return -3;
  if (A.rows() != x.rows() || A.cols() != y.rows()) return has_y ? -4 : -3;
  if (alpha != T(0)) add_outer_product<Kind, Rank>(scope, alpha, x, y, lower_if_mirrored<Kind>(A));
  finish(scope);
  return 0;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_RANK_UPDATE(routine, x, y, A) \
  SMALTI_DETAIL_REQUIRE_MATRIX_AND_VECTOR(routine, A, x)    \
  SMALTI_DETAIL_REQUIRE_VECTOR_BESIDE(routine, A, y)        \
  SMALTI_DETAIL_REQUIRE_WRITABLE(routine, A)                \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, x, y)                \
  SMALTI_DETAIL_REQUIRE_OWN_DIAGONAL(routine, A)            \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, x, rows, A, rows)    \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, y, rows, A, cols)

#define SMALTI_DETAIL_REQUIRE_GER(x, y, A)        \
  SMALTI_DETAIL_REQUIRE_RANK_UPDATE(ger, x, y, A) \
  SMALTI_DETAIL_REQUIRE_TRIANGLE_IF(ger, A, detail::needs_triangle<SMALTI_DETAIL_VIEW(A)>)

#define SMALTI_DETAIL_REQUIRE_SYR(routine, x, y, A)   \
  SMALTI_DETAIL_REQUIRE_RANK_UPDATE(routine, x, y, A) \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, A)

/// A += alpha x y^T, in the elements that A stores. For x y^H, pass sm::conjugated(y). Returns 0, or -i if the extents
/// of argument i do not fit.
template <class Scope, class X, class Y, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int ger(Scope scope, detail::scalar_for<Matrix> alpha, X&& x, Y&& y, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_GER(x, y, A)
  { return detail::rank_update<detail::mirroring::none, 1>(scope, alpha, x.view(), y.view(), A.view()); }
}

/// A += alpha x x^T, in one triangle. Returns as ger does.
template <class Scope, class X, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int syr(Scope scope, detail::scalar_for<Matrix> alpha, X&& x, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_SYR(syr, x, x, A)
  { return detail::rank_update<detail::mirroring::symmetric, 1>(scope, alpha, x.view(), x.view(), A.view()); }
}

/// A += alpha x x^H for a real alpha, in one triangle. Unless alpha is zero, the diagonal becomes real.
template <class Scope, class X, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int her(Scope scope, detail::real_of<detail::scalar_for<Matrix>> alpha, X&& x, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_SYR(her, x, x, A)
  {
    const detail::scalar_for<Matrix> factor(alpha);
    return detail::rank_update<detail::mirroring::hermitian, 1>(scope, factor, x.view(), x.view(), A.view());
  }
}

/// A += alpha x y^T + alpha y x^T, in one triangle. Returns as ger does.
template <class Scope, class X, class Y, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int syr2(Scope scope, detail::scalar_for<Matrix> alpha, X&& x, Y&& y, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_SYR(syr2, x, y, A)
  { return detail::rank_update<detail::mirroring::symmetric, 2>(scope, alpha, x.view(), y.view(), A.view()); }
}

/// A += alpha x y^H + conj(alpha) y x^H, in one triangle. Unless alpha is zero, the diagonal becomes real.
template <class Scope, class X, class Y, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int her2(Scope scope, detail::scalar_for<Matrix> alpha, X&& x, Y&& y, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_SYR(her2, x, y, A)
  { return detail::rank_update<detail::mirroring::hermitian, 2>(scope, alpha, x.view(), y.view(), A.view()); }
}

}  // namespace smalti
