// The compile-time checks of block-tridiagonal matrices. After these, those of blas/require.hpp apply to their blocks.
#pragma once

#include <smalti/core/block_tridiagonal.hpp>
#include <smalti/structured/require.hpp>

namespace smalti::detail {

template <class T>
struct tensor_type<T, decltype(void(bare<T>::stores_upper))> : identity<typename bare<T>::diagonal_blocks> {};

template <class Scope, class T>
inline constexpr bool takes_block_tridiagonal = is_block_tridiagonal<bare<T>> ||
                                                (is_same<Scope, host> && is_block_tridiagonal_batch<bare<T>>);

/// Whether any block of a matrix, or of a batch of them, is const.
template <class T>
inline constexpr bool has_const_blocks = has_const_blocks<typename T::item>;
template <class Diagonal, class Lower, class Upper, bool InStrips>
inline constexpr bool has_const_blocks<block_tridiagonal_view<Diagonal, Lower, Upper, InStrips>> =
    is_read_only<Diagonal> || is_read_only<Lower> ||
    is_read_only<conditional<is_same<Upper, mirrored_blocks>, Lower, Upper>>;

/// The rows of a matrix, or of the items of a batch, if its type fixes them.
template <class Matrix>
inline constexpr int order_for =
    rows_for<Matrix> == dynamic || depth_for<Matrix> == dynamic ? dynamic : rows_for<Matrix>* depth_for<Matrix>;

}  // namespace smalti::detail

#define SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL(routine, X)                                                           \
  SMALTI_DETAIL_REFUSE(routine, X, (!detail::takes_block_tridiagonal<Scope, decltype(X)>),                            \
                       #X " must be block-tridiagonal, or from the host a batch of such. Use sm::block_tridiagonal.") \
  SMALTI_DETAIL_REFUSE(routine, X, !detail::holds_real<decltype(X)>, #X " must hold float or double. Convert it.")

#define SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL_OUTPUT(routine, X)                      \
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL(routine, X)                                   \
  SMALTI_DETAIL_REFUSE(routine, X, detail::has_const_blocks<detail::bare<decltype(X)>>, \
                       #X " is overwritten, so it cannot be const. Make it from pointers to non-const.")

/// An input view with as many rows as a block-tridiagonal A.
#define SMALTI_DETAIL_REQUIRE_STACKED(routine, A, X)                                                                  \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, X)                                                                             \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, X)                                                                              \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, X)                                                                          \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, X)                                                                           \
  SMALTI_DETAIL_REFUSE(routine, X, !detail::may_equal(detail::rows_for<decltype(X)>, detail::order_for<decltype(A)>), \
                       #X " must have the rows of all the blocks of A together. Check the sizes.")

#define SMALTI_DETAIL_REQUIRE_STACKED_VECTOR(routine, A, x) \
  SMALTI_DETAIL_REQUIRE_STACKED(routine, A, x)              \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, x)

/// Right-hand sides, which are overwritten.
#define SMALTI_DETAIL_REQUIRE_BLOCK_SIDES(routine, A, B) \
  SMALTI_DETAIL_REQUIRE_STACKED(routine, A, B)           \
  SMALTI_DETAIL_REQUIRE_WRITABLE(routine, B)
