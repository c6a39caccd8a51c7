// Entrywise changes to a vector or a matrix. Of a triangle, only the triangle is touched. Each routine returns -i if
// argument i does not fit.
#pragma once

#include <smalti/blas/require_entries.hpp>

namespace smalti {
namespace detail {

template <bool ByRows, class Scope, class Vector, class Matrix>
SMALTI_INLINE int scale_lines(Scope scope, Vector d, Matrix A) {
  if (!has_extents(A)) return -2;
  if (d.rows() != (ByRows ? A.rows() : A.cols())) return -1;
  const auto product = [](typename Vector::scalar factor, typename Matrix::scalar a) { return factor * a; };
  return map_entries(scope, A, product, repeated_vector<ByRows, Vector>{d}, A);
}

/// Whether a vector of Factor may scale a matrix of T.
template <class Factor, class T>
inline constexpr bool may_scale = is_same<Factor, T> || is_same<Factor, real_of<T>>;

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_TRANSFORM(out, Inputs)                                                                   \
  SMALTI_DETAIL_REQUIRE_TARGET(transform, out)                                                                         \
  SMALTI_DETAIL_REQUIRE(transform, (detail::has_entries<Scope, Inputs> && ...),                                        \
                        "each input must be a dense view, a tile (in a kernel) or a batch (from the host). Let the "   \
                        "functor hold any scalars.")                                                                   \
  SMALTI_DETAIL_REQUIRE(transform, (detail::belongs_to<Scope, detail::view_for<Inputs>>() && ...),                     \
                        "an input is a tile of another scope. Make the call with the scope that loaded it.")           \
  SMALTI_DETAIL_REQUIRE(transform, (detail::may_match<detail::view_for<Inputs>, SMALTI_DETAIL_VIEW(out)> && ...),      \
                        "each input must have the extents of out. Check the sizes, which beside a tile are static.")   \
  SMALTI_DETAIL_REQUIRE(                                                                                               \
      transform, !detail::has_tile<detail::view_for<Inputs>...> || (detail::view_for<Inputs>::is_static && ...),       \
      "beside a tile, each input must have a static size. Use sm::matrix<R, C>(p).")                                   \
  SMALTI_DETAIL_REQUIRE(transform, (detail::covers_entries<detail::view_for<Inputs>, SMALTI_DETAIL_VIEW(out)> && ...), \
                        "an input is a triangle, so out must be the same one. Apply sm::lower or sm::upper to both.")

#define SMALTI_DETAIL_REQUIRE_CLAMP(x)   \
  SMALTI_DETAIL_REQUIRE_TARGET(clamp, x) \
  SMALTI_DETAIL_REQUIRE_ORDERED(clamp, x)

#define SMALTI_DETAIL_REQUIRE_SCALING(routine, d, A, side)                                                     \
  SMALTI_DETAIL_REQUIRE_NUMBERS(routine, d)                                                                    \
  SMALTI_DETAIL_REQUIRE_TARGET(routine, A)                                                                     \
  SMALTI_DETAIL_REQUIRE(routine,                                                                               \
                        (detail::may_scale<detail::scalar_for<decltype(d)>, detail::scalar_for<decltype(A)>>), \
                        "d must hold the scalar type of A, or its real part. Convert one of them.")            \
  SMALTI_DETAIL_REQUIRE(routine, (detail::may_mix<SMALTI_DETAIL_VIEW(d), SMALTI_DETAIL_VIEW(A)>),              \
                        "beside a tile, d and A must have static sizes. Use sm::matrix<R, C>(p).")             \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, d, rows, A, side)

/// out(i, j) = f(inputs(i, j)...), or with no inputs f(i, j, out(i, j)). The element types may all differ, and `out`
/// may be one of the inputs.
template <class Scope, class Out, class Function, class... Inputs, detail::if_scope<Scope> = 0>
SMALTI_INLINE int transform(Scope scope, Out&& out, Function f, Inputs&&... inputs) {
  SMALTI_DETAIL_REQUIRE_TRANSFORM(out, Inputs)
  {
    using T = detail::scalar_for<Out>;
    if (!detail::has_extents(out)) return -1;
    if constexpr (sizeof...(Inputs) == 0) {
      const auto change = [&](detail::own_entry at, T a) {
        at.put(out.view(), static_cast<T>(f(at.i.index, at.j.index, a)));
      };
      return detail::update_entries(scope, out.view(), change, out.view());
    } else {
      int position = 2;
      if (!((++position, detail::same_extents(inputs, out)) && ...)) return -position;
      return detail::map_entries(scope, out.view(), f, inputs.view()...);
    }
  }
}

/// Moves each entry of x into [low, high]. A NaN stays. It returns -2 unless low <= high.
template <class Scope, class X, detail::if_scope<Scope> = 0>
SMALTI_INLINE int clamp(Scope scope, detail::scalar_for<X> low, detail::scalar_for<X> high, X&& x) {
  SMALTI_DETAIL_REQUIRE_CLAMP(x)
  {
    if (!(low <= high)) return -2;
    if (!detail::has_extents(x)) return -3;
    const auto clamped = [&](detail::scalar_for<X> a) { return detail::min(detail::max(a, low), high); };
    return detail::map_entries(scope, x.view(), clamped, x.view());
  }
}

/// Sets the diagonal of A, which may have any shape, to one and the rest to zero.
template <class Scope, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int set_identity(Scope scope, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_TARGET(set_identity, A)
  {
    using T = detail::scalar_for<Matrix>;
    if (!detail::has_extents(A)) return -1;
    const auto set = [&](detail::own_entry at) { at.put(A.view(), at.i.index == at.j.index ? T(1) : T(0)); };
    return detail::update_entries(scope, A.view(), set);
  }
}

/// A = A + alpha I, for any shape. No other entry is touched.
template <class Scope, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int add_to_diagonal(Scope scope, detail::scalar_for<Matrix> alpha, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_STORED_DIAGONAL(add_to_diagonal, A)
  {
    using view = detail::view_for<Matrix>;
    using T = typename view::scalar;
    if constexpr (view::is_tile) {
      return transform(scope, A.view(), [&](int i, int j, T a) { return i == j ? a + alpha : a; });
    } else {
      if (!detail::has_extents(A)) return -2;
      constexpr int length = view::is_static ? detail::min(int{view::static_rows}, int{view::static_cols}) : dynamic;
      const matrix_view<T, length, 1, dynamic, 0, view::form & detail::form::conjugated> diagonal(
          A.data(), detail::min(A.rows(), A.cols()), 1, A.row_stride() + A.col_stride(), 0);
      return detail::map_entries(
          scope, diagonal, [&](T a) { return a + alpha; }, diagonal);
    }
  }
}

/// A = diag(d) A. For a complex A, d may be real.
template <class Scope, class Vector, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int scale_rows(Scope scope, Vector&& d, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_SCALING(scale_rows, d, A, rows)
  { return detail::scale_lines<true>(scope, d.view(), A.view()); }
}

/// A = A diag(d). For a complex A, d may be real.
template <class Scope, class Vector, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int scale_columns(Scope scope, Vector&& d, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_SCALING(scale_columns, d, A, cols)
  { return detail::scale_lines<false>(scope, d.view(), A.view()); }
}

}  // namespace smalti
