// A symmetric or Hermitian matrix, seen whole although only one triangle is stored.
#pragma once

#include <smalti/core/view.hpp>

namespace smalti::detail {

/// It has the members of a view that a product reads. Its addresses are pairs of indices, since where an element lies
/// depends on its side of the diagonal. Triangle may also be a tile, which only `stored` reaches.
template <class Triangle, bool Hermitian>
struct symmetric_view {
  using scalar = typename Triangle::scalar;
  static constexpr int static_rows = Triangle::static_rows;
  static constexpr int static_cols = Triangle::static_cols;
  static constexpr int static_row_stride = dynamic;
  static constexpr int static_col_stride = dynamic;
  static constexpr unsigned form = Triangle::form;
  static constexpr bool is_static = Triangle::is_static;
  static constexpr bool is_tile = Triangle::is_tile;

  struct position {
    int i, j;
  };

  Triangle stored;
  position origin{};

  SMALTI_INLINE int rows() const { return stored.rows(); }
  SMALTI_INLINE int cols() const { return stored.cols(); }
  SMALTI_INLINE position address(int i, int j) const { return {origin.i + i, origin.j + j}; }
  SMALTI_INLINE symmetric_view with_data(position start) const { return {stored, start}; }
  SMALTI_INLINE symmetric_view moved(int i, int j) const { return with_data(address(i, j)); }

  SMALTI_INLINE scalar load(int i, int j) const {
    const position at = address(i, j);
    const bool is_stored = form::stores(form, at.i, at.j);
    return seen(at.i, at.j, stored.load(is_stored ? at.i : at.j, is_stored ? at.j : at.i));
  }

  /// Element (i, j), given what is stored for it. The imaginary part of a Hermitian diagonal counts as zero.
  SMALTI_INLINE static scalar seen(int i, int j, scalar value) {
    if (!Hermitian) return value;
    return i == j ? scalar(real_part(value)) : form::stores(form, i, j) ? value : conj(value);
  }
};

template <class T>
inline constexpr bool is_symmetric_view = false;
template <class Triangle, bool Hermitian>
inline constexpr bool is_symmetric_view<symmetric_view<Triangle, Hermitian>> = true;

template <class Matrix>
SMALTI_INLINE auto stored_part(Matrix A) {
  if constexpr (is_symmetric_view<Matrix>) {
    return A.stored;
  } else {
    return A;
  }
}

/// Whether the rows x cols elements from (i, j) on miss the triangle of a form.
SMALTI_INLINE constexpr bool misses_triangle(unsigned form, index_t i, index_t j, int rows, int cols) {
  return ((form & form::lower) != 0 && i + rows <= j) || ((form & form::upper) != 0 && j + cols <= i);
}

/// The triangle that A names, or else its lower one.
template <class Matrix>
SMALTI_INLINE auto named_triangle(Matrix A) {
  constexpr bool is_named = (Matrix::form & form::triangle) != 0;
  return A.template with_form < is_named ? Matrix::form : Matrix::form | form::lower > ();
}

}  // namespace smalti::detail
