// Makes banded and packed views. Column-major is the storage of BLAS, and row-major that of CBLAS.
#pragma once

#include <smalti/core/compact_view.hpp>
#include <smalti/core/matrix.hpp>

namespace smalti {
namespace detail {

/// A row-major matrix is stored as its transpose would be by columns.
template <layout Layout, int Rows, int Cols, int Below, int Above, int Leading, class T>
SMALTI_INLINE constexpr auto band_view(T* data, int rows, int cols, int below, int above, index_t leading) {
  if constexpr (Layout == layout::row_major) {
    return transposed(
        band_view<layout::column_major, Cols, Rows, Above, Below, Leading>(data, cols, rows, above, below, leading));
  } else {
    constexpr int static_diagonals = Rows == dynamic ? dynamic : Below + Above + 1;
    const int diagonals = below < 0 || above < 0 ? -1 : as_extent(index_t{below} + above + 1);
    const auto array = dense_view<Layout, static_diagonals, Cols, Leading>(data, diagonals, cols, leading);
    using scheme = band_scheme<Rows, Cols, Below, Above>;
    return compact_view<bare<decltype(array)>, scheme>(array, {diagonals < 0 ? -1 : rows, cols, below, above});
  }
}

template <int Rows, int Cols, int Below, int Above, layout Layout, int Leading, class T>
SMALTI_INLINE constexpr auto static_band_view(T* data, index_t leading) {
  static_assert(Rows >= 0 && Cols >= 0 && Below >= 0 && Above >= 0,
                "smalti::banded: for run-time sizes, write sm::banded(p, rows, cols, below, above).");
  return band_view<Layout, Rows, Cols, Below, Above, Leading>(data, Rows, Cols, Below, Above, leading);
}

template <layout Layout, int Size, class Array>
SMALTI_INLINE constexpr compact_view<Array, packed_scheme<Size>, Layout == layout::row_major> packed_view(Array array,
                                                                                                          int size) {
  return {array, {size}};
}

}  // namespace detail

/// A Rows x Cols matrix with Below diagonals under the main one and Above over it, and zeros elsewhere.
template <int Rows, int Cols, int Below, int Above, layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto banded(T* data) {
  return detail::static_band_view<Rows, Cols, Below, Above, Layout, Below + Above + 1>(data, Below + Above + 1);
}

/// The same, with the bands of its columns (or rows, if row-major) `leading` elements apart.
template <int Rows, int Cols, int Below, int Above, layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto banded(T* data, index_t leading) {
  return detail::static_band_view<Rows, Cols, Below, Above, Layout, dynamic>(data, leading);
}

/// The same, of run-time size. A negative bandwidth gives a negative extent, which routines refuse.
template <layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto banded(T* data, index_t rows, index_t cols, index_t below, index_t above,
                                    index_t leading) {
  using detail::as_extent;
  return detail::band_view<Layout, dynamic, dynamic, dynamic, dynamic, dynamic>(
      data, as_extent(rows), as_extent(cols), as_extent(below), as_extent(above), leading);
}

/// The same, with no gaps.
template <layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto banded(T* data, index_t rows, index_t cols, index_t below, index_t above) {
  return banded<Layout>(data, rows, cols, below, above, below + above + 1);
}

/// One triangle of a Size x Size matrix, in Size (Size + 1) / 2 elements. sm::lower or sm::upper says which.
template <int Size, layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto packed(T* data) {
  static_assert(Size >= 0 && Size < 32768, "smalti::packed: for a run-time or huge size, write sm::packed(p, n).");
  constexpr int size = Size < 32768 ? Size : 0;
  return detail::packed_view<Layout, Size>(vector<size*(size + 1) / 2>(data), Size);
}

/// The same, of run-time size.
template <layout Layout = layout::column_major, class T>
SMALTI_INLINE constexpr auto packed(T* data, index_t size) {
  const int n = detail::as_extent(size);
  // The number of elements may not fit an int, but its two factors do.
  return detail::packed_view<Layout, dynamic>(matrix(data, n | 1, n - n / 2), n);
}

}  // namespace smalti
