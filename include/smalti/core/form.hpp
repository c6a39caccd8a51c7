// How an operand's stored elements are to be read: which triangle, with which diagonal, conjugated or not.
#pragma once

#include <smalti/core/traits.hpp>

namespace smalti {

namespace detail::form {

inline constexpr unsigned general = 0;
inline constexpr unsigned lower = 1;
inline constexpr unsigned upper = 2;
inline constexpr unsigned unit_diagonal = 4;
inline constexpr unsigned conjugated = 8;
inline constexpr unsigned triangle = lower | upper;

SMALTI_INLINE constexpr unsigned transposed(unsigned form) { return (form & triangle) != 0 ? form ^ triangle : form; }

/// Whether element (i, j) is stored. A routine never reads or writes the others.
SMALTI_INLINE constexpr bool stores(unsigned form, int i, int j) {
  const int gap = (form & unit_diagonal) != 0 ? 1 : 0;
  if ((form & lower) != 0) return i >= j + gap;
  if ((form & upper) != 0) return j >= i + gap;
  return true;
}

}  // namespace detail::form

namespace detail {

template <class T, class = void>
inline constexpr bool has_view = false;
template <class T>
inline constexpr bool has_view<T, decltype(void(declared<T>().view()))> = true;

/// Whether an argument is a tile that dies with the call's expression, so that a view of it could dangle.
template <class Operand, class = void>
inline constexpr bool is_temporary_tile = false;
template <class Operand>
inline constexpr bool is_temporary_tile<Operand, decltype(void(Operand::owns_elements))> = true;

/// A view of A whose form has lost the bits of Clear, and then had those of Flip flipped.
template <unsigned Clear, unsigned Flip, class Operand>
SMALTI_INLINE constexpr auto reformed(Operand&& A) {
  static_assert(!is_temporary_tile<Operand>,
                "smalti::lower, upper, unit_diagonal, conjugated: A is a temporary tile. Give it a name first.");
  static_assert(has_view<Operand>,
                "smalti::lower, upper, unit_diagonal, conjugated: A must be a view or a tile. Wrap a pointer in "
                "sm::matrix first, and make a batch last.");
  if constexpr (has_view<Operand>) {
    return A.view().template with_form<(decltype(A.view())::form & ~Clear) ^ Flip>();
  } else {
    return A;
  }
}

}  // namespace detail

/// The transpose of A. A triangle changes sides with it.
template <class Operand>
SMALTI_INLINE constexpr auto transposed(Operand&& A) {
  static_assert(!detail::is_temporary_tile<Operand>,
                "smalti::transposed: A is a temporary tile. Give it a name first.");
  static_assert(
      detail::has_view<Operand>,
      "smalti::transposed: A must be a view or a tile. Wrap a pointer in sm::matrix first, and make a batch last.");
  if constexpr (detail::has_view<Operand>) {
    return A.view().transpose();
  } else {
    return A;
  }
}

/// The lower triangle of A, diagonal included.
template <class Operand>
SMALTI_INLINE constexpr auto lower(Operand&& A) {
  return detail::reformed<detail::form::triangle, detail::form::lower>(static_cast<Operand&&>(A));
}

/// The upper triangle of A, diagonal included.
template <class Operand>
SMALTI_INLINE constexpr auto upper(Operand&& A) {
  return detail::reformed<detail::form::triangle, detail::form::upper>(static_cast<Operand&&>(A));
}

/// A triangle whose diagonal counts as ones and is never read.
template <class Operand>
SMALTI_INLINE constexpr auto unit_diagonal(Operand&& A) {
  return detail::reformed<detail::form::unit_diagonal, detail::form::unit_diagonal>(static_cast<Operand&&>(A));
}

/// The complex conjugate of A. For real types it reads as A does.
template <class Operand>
SMALTI_INLINE constexpr auto conjugated(Operand&& A) {
  return detail::reformed<0, detail::form::conjugated>(static_cast<Operand&&>(A));
}

/// The conjugate transpose of A.
template <class Operand>
SMALTI_INLINE constexpr auto adjoint(Operand&& A) {
  return conjugated(transposed(static_cast<Operand&&>(A)));
}

namespace detail {

/// The triangle that a Hermitian routine reads, seen as a lower one.
template <class Matrix>
SMALTI_INLINE auto as_lower(Matrix A) {
  if constexpr ((Matrix::form & form::upper) != 0) {
    return adjoint(A);
  } else {
    return lower(A);
  }
}

}  // namespace detail
}  // namespace smalti
