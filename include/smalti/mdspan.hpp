// Opt-in: views of cuda::std::mdspan. It is apart from smalti.hpp because <cuda/std/mdspan> is slow to compile.
#pragma once

#include <cuda/std/mdspan>

#include <smalti/core/foreign_view.hpp>

namespace smalti {

namespace detail {

template <class Extents, int Rank>
inline constexpr int mdspan_extent = Extents::static_extent(Rank) == cuda::std::dynamic_extent
                                         ? dynamic
                                         : as_extent(Extents::static_extent(Rank));

}  // namespace detail

/// A view of the same elements, with the extents, strides and constness that A has at compile time. Rank 1 gives a
/// vector, and rank 2 a matrix.
template <class T, class Extents, class Layout, class Accessor>
SMALTI_INLINE constexpr auto view_of(const cuda::std::mdspan<T, Extents, Layout, Accessor>& A) {
  constexpr bool has_rank = Extents::rank() == 1 || Extents::rank() == 2;
  constexpr bool is_plain =
      Layout::template mapping<Extents>::is_always_strided() && detail::is_same<typename Accessor::reference, T&>;
  static_assert(has_rank, "smalti::view_of: A must have rank 1 or 2. For a batch, pass one item's view to sm::batch.");
  static_assert(is_plain, "smalti::view_of: A is not plain strided memory. Use a standard layout and accessor.");
  if constexpr (has_rank && is_plain) {
    using index = typename Extents::index_type;
    constexpr bool left = detail::is_same<Layout, cuda::std::layout_left>;
    constexpr bool right = detail::is_same<Layout, cuda::std::layout_right>;
    constexpr int rows = detail::mdspan_extent<Extents, 0>;
    T* data = A.data_handle();
    if constexpr (Extents::rank() == 1) {
      constexpr int stride = left || right ? 1 : dynamic;
      return detail::foreign_view<rows, 1, stride, 0>(data, A.extent(0), index{1}, A.stride(0), index{0});
    } else {
      constexpr int cols = detail::mdspan_extent<Extents, 1>;
      constexpr int row_stride = left ? 1 : (right ? cols : dynamic);
      constexpr int col_stride = right ? 1 : (left ? rows : dynamic);
      return detail::foreign_view<rows, cols, row_stride, col_stride>(data, A.extent(0), A.extent(1), A.stride(0),
                                                                      A.stride(1));
    }
  }
}

}  // namespace smalti
