// Batches: many problems of one shape.
#pragma once

#include <smalti/core/matrix.hpp>

namespace smalti {

/// Item b is `first`, moved by b * stride elements. Make one with `batch` or `interleaved`.
template <class View, bool Interleaved = false>
struct strided_batch {
  using item = View;
  static constexpr bool is_interleaved = Interleaved;
  static constexpr bool is_strided = true;

  View first;
  index_t count;
  index_t stride;

  SMALTI_INLINE View shape() const { return first; }
  SMALTI_INLINE View operator[](index_t b) const { return first.with_data(first.data() + b * stride); }

  template <unsigned Form>
  SMALTI_INLINE auto with_form() const {
    return strided_batch<decltype(first.template with_form<Form>()), Interleaved>{first.template with_form<Form>(),
                                                                                  count, stride};
  }
};

/// Item b has the shape of `pattern`, and its first element at pointers[b] + offset. Make one with `batch`.
template <class View>
struct pointer_batch {
  using item = View;
  static constexpr bool is_interleaved = false;
  static constexpr bool is_strided = false;

  View pattern;
  index_t count;
  typename View::element* const* pointers;
  index_t offset;

  SMALTI_INLINE View shape() const { return pattern; }

  /// The array may be null if the items are never read.
  SMALTI_INLINE View operator[](index_t b) const {
    return pointers == nullptr ? pattern : pattern.with_data(pointers[b] + offset);
  }

  template <unsigned Form>
  SMALTI_INLINE auto with_form() const {
    return pointer_batch<decltype(pattern.template with_form<Form>())>{pattern.template with_form<Form>(), count,
                                                                       pointers, offset};
  }
};

namespace detail {

SMALTI_INLINE constexpr index_t magnitude(index_t x) { return x < 0 ? -x : x; }

/// The elements that a view takes up, with the gap after its last column (or row, or element).
template <class View>
SMALTI_INLINE constexpr index_t footprint(View A) {
  return max(magnitude(A.row_stride()) * A.rows(), magnitude(A.col_stride()) * A.cols());
}

/// How far a view's first element lies past its lowest one. Only a negative increment makes it positive.
template <class View>
SMALTI_INLINE constexpr index_t lead(View A) {
  if (A.data() == nullptr || A.rows() <= 0 || A.cols() <= 0) return 0;
  return max<index_t>(-A.row_stride(), 0) * (A.rows() - 1) + max<index_t>(-A.col_stride(), 0) * (A.cols() - 1);
}

}  // namespace detail

/// `count` items that lie `stride` elements apart. A stride of 0 shares one input among them all.
template <class View>
SMALTI_INLINE constexpr strided_batch<View> batch(View first, index_t count, index_t stride) {
  static_assert(!detail::is_pointer<typename View::scalar>,
                "smalti::batch: an array of pointers has no stride. Leave out the last argument.");
  return {first, count, stride};
}

/// `count` items that follow one another. If the view was made from an array of pointers (in device memory), each item
/// lies where its pointer says: sm::batch(sm::matrix<6, 6>(pointers), count).
template <class View>
SMALTI_INLINE constexpr auto batch(View first, index_t count) {
  static_assert(detail::is_view<View>,
                "smalti::batch: the first argument must be a view. Wrap a pointer in sm::matrix or sm::vector.");
  if constexpr (!detail::is_view<View>) {
    return first;
  } else if constexpr (detail::is_pointer<typename View::scalar>) {
    const auto pattern = first.with_data(typename View::scalar{});
    const index_t offset = detail::lead(first);
    return pointer_batch<detail::bare<decltype(pattern)>>{pattern, count, first.data() - offset, offset};
  } else {
    return batch(first, count, detail::footprint(first));
  }
}

/// `count` items whose matching elements are neighbours: the element at offset e of the view is, for item b, at
/// e * pitch + b.
template <class View>
SMALTI_INLINE constexpr auto interleaved(View shape, index_t count, index_t pitch) {
  static_assert(!detail::is_pointer<typename View::scalar>,
                "smalti::interleaved: the view must be of the elements. For an array of pointers, use sm::batch.");
  using spread =
      matrix_view<typename View::element, View::static_rows, View::static_cols, dynamic, dynamic, View::form>;
  const spread first(shape.data() + detail::lead(shape) * (pitch - 1), shape.rows(), shape.cols(),
                     shape.row_stride() * pitch, shape.col_stride() * pitch);
  return strided_batch<spread, true>{first, count, 1};
}

/// The same with a pitch of `count`.
template <class View>
SMALTI_INLINE constexpr auto interleaved(View shape, index_t count) {
  return interleaved(shape, count, count);
}

}  // namespace smalti
