// What the opt-in headers for other libraries' arrays share.
#pragma once

#include <smalti/core/view.hpp>

namespace smalti::detail {

/// An extent that no int can hold becomes a negative one, which routines refuse, rather than a shorter one.
template <class Integer>
SMALTI_INLINE constexpr int foreign_extent(Integer extent) {
  return static_cast<unsigned long long>(extent) > 0x7FFFFFFFULL ? -1 : static_cast<int>(extent);
}

template <int Rows, int Cols, int RowStride, int ColStride, class T, class Integer>
SMALTI_INLINE constexpr matrix_view<T, Rows, Cols, RowStride, ColStride> foreign_view(T* data, Integer rows,
                                                                                      Integer cols, Integer row_stride,
                                                                                      Integer col_stride) {
  return {data, foreign_extent(rows), foreign_extent(cols), static_cast<index_t>(row_stride),
          static_cast<index_t>(col_stride)};
}

}  // namespace smalti::detail
