// The compile-time checks of the routines. They chain before a braced body, and only the first failure is reported:
//
//   SMALTI_DETAIL_REQUIRE_OUTPUT(potrf, A)
//   SMALTI_DETAIL_REQUIRE_SQUARE(potrf, A) { return ...; }
//
// They are macros because a static_assert can name the routine and the operand only in a literal.
#pragma once

#include <smalti/scope/hold.hpp>
#include <smalti/tuning/delegate.hpp>

namespace smalti::detail {

/// Stands for the scope in the checks of a host call, whose operands may be batches but not tiles.
struct host : thread {};

struct not_an_operand {
  using scalar = double;
  static constexpr bool is_tile = false;
};

template <class T, class = void>
struct view_type : identity<not_an_operand> {};
template <class T>
struct view_type<T, decltype(void(declared<T>().view()))> : identity<decltype(declared<T>().view())> {};

/// The view of an argument.
template <class T>
using view_for = typename view_type<T>::type;

template <class T>
using scalar_for = typename view_for<T>::scalar;

template <class Scope, class T>
inline constexpr bool takes =
    is_same<Scope, host> ? !is_same<view_for<T>, not_an_operand> && !view_for<T>::is_tile : has_view<T>;

template <class A, class B>
inline constexpr bool may_mix = (!A::is_tile || B::is_static) && (!B::is_tile || A::is_static);

template <class View>
inline constexpr bool is_general = (View::form & (form::triangle | form::unit_diagonal)) == 0;

/// What a routine asks of an operand. Each includes those before it.
enum operand_needs { any_storage, dense_storage, writable_storage };

/// The number of the first rule of SMALTI_DETAIL_REQUIRE_AS that an argument breaks, or 0.
template <class Scope, class T>
SMALTI_INLINE constexpr int operand_fault(operand_needs needs) {
  using view = view_for<T>;
  if constexpr (!takes<Scope, T>) {
    return 1;
  } else {
    return !scalar_traits<typename view::scalar>::supported  ? 2
           : !belongs_to<Scope, view>()                      ? 3
           : needs >= dense_storage && is_compact<view>      ? 4
           : needs >= writable_storage && !view::is_writable ? 5
                                                             : 0;
  }
}

template <class X, class Y>
inline constexpr int pair_fault = !is_same<scalar_for<X>, scalar_for<Y>> ? 1
                                  : !may_mix<view_for<X>, view_for<Y>>   ? 2
                                                                         : 0;

}  // namespace smalti::detail

#define SMALTI_DETAIL_VIEW(X) detail::view_for<decltype(X)>

#define SMALTI_DETAIL_REQUIRE(routine, condition, remedy)      \
  if constexpr (!(condition)) {                                \
    static_assert(condition, "smalti::" #routine ": " remedy); \
    return {};                                                 \
  } else

// Every file that includes a routine parses its checks. So the commonest ones are decided in one short expression.
#define SMALTI_DETAIL_REQUIRE_AS(routine, X, needs)                                                                    \
  if constexpr (detail::operand_fault<Scope, decltype(X)>(detail::needs) != 0) {                                       \
    constexpr int fault = detail::operand_fault<Scope, decltype(X)>(detail::needs);                                    \
    static_assert(fault != 1, "smalti::" #routine ": " #X                                                              \
                              " must be a view, a tile (in a kernel) or a batch (from the host). Wrap a pointer in "   \
                              "sm::matrix or sm::vector.");                                                            \
    static_assert(fault != 2,                                                                                          \
                  "smalti::" #routine ": " #X " must hold float or double, real or complex. Convert the data first."); \
    static_assert(fault != 3, "smalti::" #routine ": " #X                                                              \
                              " is a tile of another scope. Make the call with the scope that loaded it.");            \
    static_assert(fault != 4,                                                                                          \
                  "smalti::" #routine ": " #X " cannot be banded or packed. Pass a dense view, from sm::matrix.");     \
    static_assert(fault != 5, "smalti::" #routine ": " #X                                                              \
                              " is overwritten, so it cannot be const. Make it from a pointer to non-const.");         \
    return {};                                                                                                         \
  } else

#define SMALTI_DETAIL_REQUIRE_OPERAND(routine, X) SMALTI_DETAIL_REQUIRE_AS(routine, X, any_storage)
#define SMALTI_DETAIL_REQUIRE_INPUT(routine, X) SMALTI_DETAIL_REQUIRE_AS(routine, X, dense_storage)
#define SMALTI_DETAIL_REQUIRE_OUTPUT(routine, X) SMALTI_DETAIL_REQUIRE_AS(routine, X, writable_storage)

#define SMALTI_DETAIL_REQUIRE_ALIKE(routine, X, Y)                                                                 \
  if constexpr (detail::pair_fault<decltype(X), decltype(Y)> != 0) {                                               \
    constexpr int fault = detail::pair_fault<decltype(X), decltype(Y)>;                                            \
    static_assert(fault != 1,                                                                                      \
                  "smalti::" #routine ": " #X " and " #Y " must hold the same scalar type. Convert one of them."); \
    static_assert(fault != 2, "smalti::" #routine ": beside a tile, " #X " and " #Y                                \
                              " must have static sizes. Use sm::matrix<R, C>(p).");                                \
    return {};                                                                                                     \
  } else

#define SMALTI_DETAIL_REQUIRE_REAL(routine, X)                                         \
  SMALTI_DETAIL_REQUIRE(routine, !detail::is_complex<detail::scalar_for<decltype(X)>>, \
                        #X " must be real. This routine has no complex form.")

#define SMALTI_DETAIL_REQUIRE_REAL_OF(routine, X, Y)                                                                 \
  SMALTI_DETAIL_REQUIRE(                                                                                             \
      routine, (detail::is_same<detail::scalar_for<decltype(X)>, detail::real_of<detail::scalar_for<decltype(Y)>>>), \
      #X " must hold real numbers of the precision of " #Y ". Convert it.")

#define SMALTI_DETAIL_REQUIRE_VIEW(routine, X) \
  SMALTI_DETAIL_REQUIRE(routine, !SMALTI_DETAIL_VIEW(X)::is_tile, #X " cannot be a tile. Store it, and pass the view.")

#define SMALTI_DETAIL_REQUIRE_MATCH(routine, X, x_side, Y, y_side)                                                \
  SMALTI_DETAIL_REQUIRE(                                                                                          \
      routine, detail::may_equal(SMALTI_DETAIL_VIEW(X)::static_##x_side, SMALTI_DETAIL_VIEW(Y)::static_##y_side), \
      "the " #x_side " of " #X " must equal the " #y_side " of " #Y ". Check the sizes, or use sm::transposed.")

#define SMALTI_DETAIL_REQUIRE_SQUARE(routine, X)                                                                   \
  SMALTI_DETAIL_REQUIRE(routine,                                                                                   \
                        detail::may_equal(SMALTI_DETAIL_VIEW(X)::static_rows, SMALTI_DETAIL_VIEW(X)::static_cols), \
                        #X " must be square. Check its sizes, or take a square sm::submatrix.")

#define SMALTI_DETAIL_REQUIRE_GENERAL(routine, X)                           \
  SMALTI_DETAIL_REQUIRE(routine, detail::is_general<SMALTI_DETAIL_VIEW(X)>, \
                        #X " must be a whole matrix. Remove sm::lower, sm::upper or sm::unit_diagonal.")

#define SMALTI_DETAIL_REQUIRE_VECTOR(routine, X)                          \
  SMALTI_DETAIL_REQUIRE(routine, SMALTI_DETAIL_VIEW(X)::static_cols == 1, \
                        #X " must be a vector. Use sm::vector, sm::column or sm::row.")

/// A square matrix A, and right-hand sides B that fit it and are overwritten.
#define SMALTI_DETAIL_REQUIRE_SYSTEM(routine, A, B) \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, B)          \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, B)        \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, A)          \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, B)         \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, B, rows, A, rows)

/// Views: A is read, and its real values w and its vectors X are written.
#define SMALTI_DETAIL_REQUIRE_SPECTRUM(routine, A, w, X) \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, A)                \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, w)               \
  SMALTI_DETAIL_REQUIRE_OUTPUT(routine, X)               \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, A)                 \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, w)                 \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, X)                 \
  SMALTI_DETAIL_REQUIRE_REAL_OF(routine, w, A)           \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, w)               \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, X)             \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, X)
