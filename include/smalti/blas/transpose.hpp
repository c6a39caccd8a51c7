// Routines that relate entry (i, j) to entry (j, i). Each returns -i if the extents of argument i do not fit.
#pragma once

#include <smalti/blas/copy.hpp>

namespace smalti {
namespace detail {

template <class T>
struct mirrored_entries {
  T below, above;
};

/// Sets each pair of entries that face each other across the diagonal to change(below, above, is on the diagonal).
/// Of a triangle in memory, the other one may never have been written. So the stored entry stands for both.
template <class Scope, class Matrix, class Change>
SMALTI_INLINE int update_mirrored(Scope scope, Matrix given, Change change) {
  using T = typename Matrix::scalar;
  if (given.rows() < 0 || given.rows() != given.cols()) return -1;
  const auto A = given.template with_form<Matrix::form & form::conjugated>();
  if constexpr (Matrix::is_tile) {  // A member can write only the entries that it holds.
    const auto set_one = [&](own_entry at, T own, T facing) {
      const bool is_below = at.i.index >= at.j.index;
      const auto pair = change(is_below ? own : facing, is_below ? facing : own, at.i.index == at.j.index);
      at.put(A, is_below ? pair.below : pair.above);
    };
    return update_entries(scope, A, set_one, A, transposed(A));
  } else {
    const auto set_both = [&](own_entry at, T below, T above) {
      const auto pair = change(below, above, at.i.index == at.j.index);
      at.put(transposed(A), pair.above);
      at.put(A, pair.below);
    };
    if constexpr ((Matrix::form & form::lower) != 0) {
      return update_entries(scope, lower(A), set_both, A, A);
    } else if constexpr ((Matrix::form & form::upper) != 0) {
      return update_entries(scope, lower(A), set_both, transposed(A), transposed(A));
    } else {
      return update_entries(scope, lower(A), set_both, A, transposed(A));
    }
  }
}

template <class Scope, class From, class To>
SMALTI_INLINE int transpose_into(Scope scope, From A, To B) {
  if (const int info = pair_misfit(1, transposed(A), B)) return info;
  // A tile is copied before it is overwritten, and a triangle reads only the entries that it leaves alone.
  if constexpr (!has_tile<From, To> && (To::form & form::triangle) == 0 &&
                may_equal(To::static_rows, To::static_cols)) {
    const auto exchange = [&](own_entry at, typename To::scalar below, typename To::scalar above) {
      at.put(transposed(B), below);
      at.put(B, above);
    };
    if (A.data() == B.data() && B.rows() == B.cols()) {
      return update_entries(scope, B.template with_form<form::lower>(), exchange, A, transposed(A));
    }
  }
  return map_entries(scope, B, unchanged{}, transposed(A));
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_TRANSPOSE(A, B)              \
  SMALTI_DETAIL_REQUIRE_ENTRIES(transpose, A)              \
  SMALTI_DETAIL_REQUIRE_TARGET(transpose, B)               \
  SMALTI_DETAIL_REQUIRE_ALIKE(transpose, A, B)             \
  SMALTI_DETAIL_REQUIRE_GENERAL(transpose, A)              \
  SMALTI_DETAIL_REQUIRE_MATCH(transpose, B, rows, A, cols) \
  SMALTI_DETAIL_REQUIRE_MATCH(transpose, B, cols, A, rows)

#define SMALTI_DETAIL_REQUIRE_TRANSPOSE_IN_PLACE(A) \
  SMALTI_DETAIL_REQUIRE_TARGET(transpose, A)        \
  SMALTI_DETAIL_REQUIRE_GENERAL(transpose, A)       \
  SMALTI_DETAIL_REQUIRE_SQUARE(transpose, A)

#define SMALTI_DETAIL_REQUIRE_SYMMETRIZE(A)            \
  SMALTI_DETAIL_REQUIRE_INPUT(symmetrize, A)           \
  SMALTI_DETAIL_REQUIRE_STORED_DIAGONAL(symmetrize, A) \
  SMALTI_DETAIL_REQUIRE_SQUARE(symmetrize, A)

/// B = the transpose of A, where B may be a square A itself. For the conjugate transpose, pass sm::conjugated(A).
template <class Scope, class From, class To, detail::if_scope<Scope> = 0>
SMALTI_INLINE int transpose(Scope scope, From&& A, To&& B) {
  SMALTI_DETAIL_REQUIRE_TRANSPOSE(A, B)
  { return detail::transpose_into(scope, A.view(), B.view()); }
}

/// Transposes a square A in place.
template <class Scope, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int transpose(Scope scope, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_TRANSPOSE_IN_PLACE(A)
  {
    using T = detail::scalar_for<Matrix>;
    const auto exchange = [](T below, T above, bool /*is_diagonal*/) {
      return detail::mirrored_entries<T>{above, below};
    };
    return detail::update_mirrored(scope, A.view(), exchange);
  }
}

/// A = (A + A^H) / 2. Given sm::lower(A) or sm::upper(A), it mirrors that triangle into the other one instead. Either
/// way A ends exactly Hermitian.
template <class Scope, class Matrix, detail::if_scope<Scope> = 0>
SMALTI_INLINE int symmetrize(Scope scope, Matrix&& A) {
  SMALTI_DETAIL_REQUIRE_SYMMETRIZE(A)
  {
    using T = detail::scalar_for<Matrix>;
    return detail::update_mirrored(scope, A.view(), [](T below, T above, bool is_diagonal) {
      constexpr unsigned kept = detail::view_for<Matrix>::form & detail::form::triangle;
      const detail::real_of<T> half = 0.5;
      const T facing = detail::conj(above);
      // Halving first cannot overflow, but would round two equal subnormal numbers.
      T value = kept == detail::form::upper ? facing : below;
      if (kept == detail::form::general && below != facing) value = half * below + half * facing;
      if (is_diagonal) value = T(detail::real_part(below));
      return detail::mirrored_entries<T>{value, detail::conj(value)};
    });
  }
}

}  // namespace smalti
