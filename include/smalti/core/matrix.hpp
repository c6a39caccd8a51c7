// Makes views: of memory, and of parts of other views.
#pragma once

#include <smalti/core/view.hpp>

namespace smalti {

enum class layout { column_major, row_major };

namespace detail {

template <layout Layout, int Rows, int Cols, int Leading, class T>
SMALTI_INLINE constexpr auto dense_view(T* data, int rows, int cols, index_t leading) {
  if constexpr (Layout == layout::column_major) {
    return matrix_view<own_element<T>, Rows, Cols, 1, Leading>(own_pointer(data), rows, cols, 1, leading);
  } else {
    return matrix_view<own_element<T>, Rows, Cols, Leading, 1>(own_pointer(data), rows, cols, leading, 1);
  }
}

template <int Size, class T>
SMALTI_INLINE constexpr matrix_view<own_element<T>, Size, 1, dynamic, 0> strided_vector(T* data, index_t size,
                                                                                        index_t increment) {
  static_assert(!is_sub_byte<bare<T>>, "smalti::vector: packed elements take no increment. Use a row of sm::matrix.");
  const bool backwards = increment < 0 && size > 0 && data != nullptr;
  return {own_pointer(backwards ? data - (size - 1) * increment : data), size, 1, increment, 0};
}

template <int Rows, int Cols, class View>
SMALTI_INLINE constexpr auto part(View A, int i, int j, int rows, int cols) {
  static_assert(
      is_view<View>,
      "smalti::submatrix, column, row: A must be a view of a dense matrix. Take the part before you load or batch it.");
  if constexpr (is_view<View>) {
    static_assert(!is_pointer<typename View::scalar>,
                  "smalti::submatrix: A describes an array of pointers. Offset the pointers themselves.");
    static_assert((View::static_rows == dynamic || Rows <= View::static_rows) &&
                      (View::static_cols == dynamic || Cols <= max(View::static_cols, 1)),
                  "smalti::submatrix: the block is larger than A. Ask for fewer rows or columns.");
    using result = matrix_view<typename View::element, Rows, Cols, View::static_row_stride, View::static_col_stride,
                               View::form & form::conjugated>;
    return result(A.address(i, j), rows, cols, A.row_stride(), A.col_stride());
  } else {
    return A;
  }
}

/// The view with its adjacent elements down the columns.
template <class View>
SMALTI_INLINE constexpr auto column_major(View A) {
  if constexpr (View::static_col_stride == 1 && View::static_row_stride != 1) {
    return transposed(A);
  } else {
    return A;
  }
}

}  // namespace detail

/// A Rows x Cols matrix with no gaps.
template <int Rows, int Cols, layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto matrix(T* data) {
  static_assert(Rows >= 0 && Cols >= 0, "smalti::matrix: for run-time extents, write sm::matrix(p, rows, cols).");
  constexpr int leading = Layout == layout::column_major ? Rows : Cols;
  return detail::dense_view<Layout, Rows, Cols, leading>(data, Rows, Cols, leading);
}

/// A Rows x Cols matrix whose columns (or rows, if row-major) start `leading` elements apart.
template <int Rows, int Cols, layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto matrix(T* data, index_t leading) {
  static_assert(Rows >= 0 && Cols >= 0, "smalti::matrix: for run-time extents, write sm::matrix(p, rows, cols, ld).");
  return detail::dense_view<Layout, Rows, Cols, dynamic>(data, Rows, Cols, leading);
}

/// A matrix of run-time size whose columns (or rows, if row-major) start `leading` elements apart.
template <layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto matrix(T* data, index_t rows, index_t cols, index_t leading) {
  return detail::dense_view<Layout, dynamic, dynamic, dynamic>(data, detail::as_extent(rows), detail::as_extent(cols),
                                                               leading);
}

/// A matrix of run-time size with no gaps.
template <layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto matrix(T* data, index_t rows, index_t cols) {
  return matrix<Layout>(data, rows, cols, Layout == layout::column_major ? rows : cols);
}

/// A vector of Size adjacent elements.
template <int Size, class T>
SMALTI_INLINE constexpr auto vector(T* data) {
  return matrix<Size, 1>(data);
}

/// A vector of adjacent elements, of run-time size.
template <class T>
SMALTI_INLINE constexpr matrix_view<detail::own_element<T>, dynamic, 1, 1, 0> vector(T* data, index_t size) {
  return {detail::own_pointer(data), size, 1, 1, 0};
}

/// A vector whose elements lie `increment` apart. As in BLAS, `data` is the lowest address even if increment < 0.
template <int Size, class T>
SMALTI_INLINE constexpr auto vector(T* data, index_t increment) {
  return detail::strided_vector<Size>(data, Size, increment);
}

/// The same, of run-time size.
template <class T>
SMALTI_INLINE constexpr auto vector(T* data, index_t size, index_t increment) {
  return detail::strided_vector<dynamic>(data, size, increment);
}

/// The Rows x Cols block of A that starts at (i, j). It is a general matrix even if A is a triangle.
template <int Rows, int Cols, class View>
SMALTI_INLINE constexpr auto submatrix(View A, int i, int j) {
  return detail::part<Rows, Cols>(A, i, j, Rows, Cols);
}

/// The same, of run-time size.
template <class View>
SMALTI_INLINE constexpr auto submatrix(View A, int i, int j, index_t rows, index_t cols) {
  return detail::part<dynamic, dynamic>(A, i, j, detail::as_extent(rows), detail::as_extent(cols));
}

/// Column j of A, as a vector.
template <class View>
SMALTI_INLINE constexpr auto column(View A, int j) {
  if constexpr (detail::is_view<View>) {
    return detail::part<View::static_rows, 1>(A, 0, j, A.rows(), 1);
  } else {
    return submatrix<1, 1>(A, 0, j);  // It explains.
  }
}

/// Row i of A, as a vector.
template <class View>
SMALTI_INLINE constexpr auto row(View A, int i) {
  return column(transposed(A), i);
}

}  // namespace smalti
