// What the opt-in headers for other libraries' arrays share.
#pragma once

#include <smalti/core/view.hpp>

namespace smalti::detail {

template <int Rows, int Cols, int RowStride, int ColStride, class T, class Integer>
SMALTI_INLINE constexpr matrix_view<own_element<T>, Rows, Cols, RowStride, ColStride> foreign_view(
    T* data, Integer rows, Integer cols, Integer row_stride, Integer col_stride) {
  return {own_pointer(data), as_extent(rows), as_extent(cols), static_cast<index_t>(row_stride),
          static_cast<index_t>(col_stride)};
}

}  // namespace smalti::detail
