// The checks that the vector and entrywise routines share. The macros chain as those of require.hpp do.
#pragma once

#include <smalti/arch/exponential.hpp>
#include <smalti/blas/require.hpp>
#include <smalti/scope/map_fold.hpp>

namespace smalti::detail {

/// Whether no run-time extent is negative.
template <class Operand>
SMALTI_INLINE constexpr bool has_extents(const Operand& A) {
  return A.rows() >= 0 && A.cols() >= 0;
}

template <class Operand, class Other>
SMALTI_INLINE constexpr bool same_extents(const Operand& A, const Other& B) {
  return A.rows() == B.rows() && A.cols() == B.cols();
}

/// The info for two operands of one shape, of which the first is argument number `position` and the second the next.
template <class Operand, class Other>
SMALTI_INLINE constexpr int pair_misfit(int position, const Operand& A, const Other& B) {
  return !has_extents(A) ? -position : (same_extents(A, B) ? 0 : -position - 1);
}

/// Whether the input stores all the entries that the target does.
template <class Input, class Target>
inline constexpr bool covers_entries = is_general<Input> || ((Input::form ^ Target::form) & ~form::conjugated) == 0;

template <class Input, class Target>
inline constexpr bool may_match = may_equal(Input::static_rows, Target::static_rows) &&
                                  may_equal(Input::static_cols, Target::static_cols) && may_mix<Input, Target>;

template <class Scope, class Operand>
inline constexpr bool has_entries = takes<Scope, Operand> && !is_compact<view_for<Operand>>;

template <class Scope, class Operand>
inline constexpr bool is_foreign_tile = !belongs_to<Scope, view_for<Operand>>();

template <class Operand>
inline constexpr bool is_a_transposed_tile = is_transposed_tile<view_for<Operand>>;

/// The type in which a factor multiplies T. A real one stays real, so that 0 * infinity never spoils the other part.
template <class Factor, class T>
using factor_for = conditional<is_complex<own_element<Factor>>, T, real_of<T>>;

}  // namespace smalti::detail

/// An operand of any element type.
#define SMALTI_DETAIL_REQUIRE_ENTRIES(routine, X)                                                                   \
  SMALTI_DETAIL_REFUSE(routine, X, (!detail::has_entries<Scope, decltype(X)>),                                      \
                       #X                                                                                           \
                       " must be a dense view, a tile (in a kernel) or a batch (from the host). Wrap a pointer in " \
                       "sm::matrix or sm::vector.")                                                                 \
  SMALTI_DETAIL_REFUSE(routine, X, (detail::is_foreign_tile<Scope, decltype(X)>),                                   \
                       #X " is a tile of another scope. Make the call with the scope that loaded it.")

/// For an operand that has passed as one of entries, or as an input.
#define SMALTI_DETAIL_REQUIRE_WRITABLE_ENTRIES(routine, X)                    \
  SMALTI_DETAIL_REQUIRE_WRITABLE(routine, X)                                  \
  SMALTI_DETAIL_REFUSE(routine, X, detail::is_a_transposed_tile<decltype(X)>, \
                       #X " is overwritten, so it cannot be a transposed tile. Transpose the other operands.")

#define SMALTI_DETAIL_REQUIRE_TARGET(routine, X) \
  SMALTI_DETAIL_REQUIRE_ENTRIES(routine, X)      \
  SMALTI_DETAIL_REQUIRE_WRITABLE_ENTRIES(routine, X)

#define SMALTI_DETAIL_REQUIRE_COVER(routine, X, Y)                                                          \
  SMALTI_DETAIL_REFUSE(routine, X, (!detail::covers_entries<SMALTI_DETAIL_VIEW(X), SMALTI_DETAIL_VIEW(Y)>), \
                       #X " is a triangle, so " #Y " must be the same one. Apply sm::lower or sm::upper to both.")

/// An input X with an entry for each of the target Y.
#define SMALTI_DETAIL_REQUIRE_MAP(routine, X, Y)         \
  SMALTI_DETAIL_REQUIRE_ENTRIES(routine, X)              \
  SMALTI_DETAIL_REQUIRE_TARGET(routine, Y)               \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, X, Y)             \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, X, rows, Y, rows) \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, X, cols, Y, cols) \
  SMALTI_DETAIL_REQUIRE_COVER(routine, X, Y)

/// Two operands that are both read and overwritten.
#define SMALTI_DETAIL_REQUIRE_EXCHANGE(routine, X, Y) \
  SMALTI_DETAIL_REQUIRE_MAP(routine, X, Y)            \
  SMALTI_DETAIL_REQUIRE_WRITABLE_ENTRIES(routine, X)  \
  SMALTI_DETAIL_REQUIRE_COVER(routine, Y, X)

/// A vector of floating-point numbers, which is only read.
#define SMALTI_DETAIL_REQUIRE_NUMBERS(routine, x) \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, x)         \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, x)        \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, x)

#define SMALTI_DETAIL_REQUIRE_TWO_VECTORS(routine, x, y) \
  SMALTI_DETAIL_REQUIRE_NUMBERS(routine, x)              \
  SMALTI_DETAIL_REQUIRE_NUMBERS(routine, y)              \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, x, y)             \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, x, rows, y, rows)

#define SMALTI_DETAIL_REQUIRE_ORDERED(routine, X)                      \
  SMALTI_DETAIL_REFUSE(routine, X, detail::holds_complex<decltype(X)>, \
                       #X " must be real, since complex numbers have no order. Compare their magnitudes.")

/// A factor of type Factor for the operand X.
#define SMALTI_DETAIL_REQUIRE_MULTIPLIER(routine, name, Factor, X)                                              \
  SMALTI_DETAIL_REQUIRE(routine,                                                                                \
                        !detail::is_complex<detail::own_element<Factor>> || detail::holds_complex<decltype(X)>, \
                        #name " is complex, so " #X " must be too. Pass a real " #name ".")

/// A target whose diagonal is written.
#define SMALTI_DETAIL_REQUIRE_STORED_DIAGONAL(routine, A) \
  SMALTI_DETAIL_REQUIRE_TARGET(routine, A)                \
  SMALTI_DETAIL_REQUIRE_NO_UNIT_DIAGONAL(routine, A, "the diagonal of " #A " is not stored.")
