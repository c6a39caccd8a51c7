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

/// A view as it is; a tile as a view of it. Everything below works on both.
template <class Operand>
SMALTI_INLINE constexpr auto operand(Operand&& A) -> decltype(A.view()) {
  return A.view();
}

}  // namespace detail

/// The transpose of A. A triangle changes sides with it.
template <class Operand>
SMALTI_INLINE constexpr auto transposed(Operand&& A) {
  return detail::operand(A).transpose();
}

/// The lower triangle of A, diagonal included.
template <class Operand>
SMALTI_INLINE constexpr auto lower(Operand&& A) {
  using view = decltype(detail::operand(A));
  return detail::operand(A).template with_form<(view::form & ~detail::form::triangle) | detail::form::lower>();
}

/// The upper triangle of A, diagonal included.
template <class Operand>
SMALTI_INLINE constexpr auto upper(Operand&& A) {
  using view = decltype(detail::operand(A));
  return detail::operand(A).template with_form<(view::form & ~detail::form::triangle) | detail::form::upper>();
}

/// A triangle whose diagonal counts as ones and is never read.
template <class Operand>
SMALTI_INLINE constexpr auto unit_diagonal(Operand&& A) {
  using view = decltype(detail::operand(A));
  return detail::operand(A).template with_form<view::form | detail::form::unit_diagonal>();
}

/// The complex conjugate of A. For real types it reads as A does.
template <class Operand>
SMALTI_INLINE constexpr auto conjugated(Operand&& A) {
  using view = decltype(detail::operand(A));
  return detail::operand(A).template with_form<view::form ^ detail::form::conjugated>();
}

/// The conjugate transpose of A.
template <class Operand>
SMALTI_INLINE constexpr auto adjoint(Operand&& A) {
  return conjugated(transposed(A));
}

}  // namespace smalti
