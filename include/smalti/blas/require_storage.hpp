// The compile-time checks of the routines that take banded and packed views too.
#pragma once

#include <smalti/blas/require.hpp>
#include <smalti/core/compact.hpp>

namespace smalti::detail {

/// A packed view cannot be read without its triangle, and a unit diagonal means nothing without one.
template <class View>
inline constexpr bool needs_triangle = (is_compact<View> && !is_banded<View>) ||
                                       (View::form & form::unit_diagonal) != 0;

}  // namespace smalti::detail

/// A vector x beside a matrix A that has passed as an operand.
#define SMALTI_DETAIL_REQUIRE_VECTOR_BESIDE(routine, A, x)                                                     \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, x)                                                                      \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, x)                                                                   \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, x)                                                                    \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, x)                                                                     \
  SMALTI_DETAIL_REFUSE(routine, x, detail::is_compact<SMALTI_DETAIL_VIEW(A)>&& detail::is_a_tile<decltype(x)>, \
                       "beside a banded or packed " #A ", " #x " cannot be a tile. Store it, and pass the view.")

/// A matrix of any storage, and a vector beside it.
#define SMALTI_DETAIL_REQUIRE_MATRIX_AND_VECTOR(routine, A, x) \
  SMALTI_DETAIL_REQUIRE_OPERAND(routine, A)                    \
  SMALTI_DETAIL_REQUIRE_VECTOR_BESIDE(routine, A, x)

#define SMALTI_DETAIL_REQUIRE_TRIANGLE_IF(routine, A, condition)                                                \
  SMALTI_DETAIL_REQUIRE(routine, (!(condition) || (SMALTI_DETAIL_VIEW(A)::form & detail::form::triangle) != 0), \
                        #A " must name its triangle. Pass sm::lower(" #A ") or sm::upper(" #A ").")

/// A triangle of any storage, and right-hand sides that fit it and are overwritten.
#define SMALTI_DETAIL_REQUIRE_TRIANGLE_AND_SIDES(routine, A, B) \
  SMALTI_DETAIL_REQUIRE_OPERAND(routine, A)                     \
  SMALTI_DETAIL_REQUIRE_TRIANGLE_IF(routine, A, true)           \
  SMALTI_DETAIL_REQUIRE_SYSTEM(routine, A, B)

#define SMALTI_DETAIL_REQUIRE_OWN_DIAGONAL(routine, A) \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, A, #A " must store its diagonal.")
