// Batches: many problems of one shape.
#pragma once

#include <smalti/core/compact_view.hpp>
#include <smalti/core/tensor.hpp>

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
  SMALTI_INLINE View operator[](index_t b) const { return first.with_data(detail::advanced(first.data(), b * stride)); }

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

/// How far a view's first element lies past the pointer that it was made from. Only a vector's negative increment
/// makes it positive.
template <class View>
SMALTI_INLINE constexpr index_t lead(View A) {
  if (A.data() == nullptr || A.rows() <= 0 || A.cols() <= 0) return 0;
  if (View::static_col_stride == 0) return max<index_t>(-A.row_stride(), 0) * (A.rows() - 1);
  return View::static_row_stride == 0 ? max<index_t>(-A.col_stride(), 0) * (A.cols() - 1) : 0;
}

template <class T>
inline constexpr bool can_be_batched = is_view<T> || is_compact<T> || is_tensor<T>;

/// The batch of the dense arrays behind the items of a batch.
template <class View, bool Interleaved>
SMALTI_INLINE constexpr auto arrays_of(strided_batch<View, Interleaved> A) {
  return strided_batch<decltype(array_of(A.first)), Interleaved>{array_of(A.first), A.count, A.stride};
}

template <class View>
SMALTI_INLINE constexpr auto arrays_of(pointer_batch<View> A) {
  return pointer_batch<decltype(array_of(A.pattern))>{array_of(A.pattern), A.count, A.pointers, A.offset};
}

}  // namespace detail

/// `count` items that lie `stride` elements apart. A stride of 0 shares one input among them all.
template <class View>
SMALTI_INLINE constexpr auto batch(View first, [[maybe_unused]] index_t count, [[maybe_unused]] index_t stride) {
  static_assert(detail::can_be_batched<View>,
                "smalti::batch: the first argument must be a view. Wrap a pointer in sm::matrix or sm::vector.");
  if constexpr (detail::can_be_batched<View>) {
    static_assert(!detail::is_pointer<typename View::scalar>,
                  "smalti::batch: an array of pointers has no stride. Leave out the last argument.");
    return strided_batch<View>{first, count, stride};
  } else {
    return first;
  }
}

/// `count` items that follow one another. If the view was made from an array of pointers (in device memory), each item
/// lies where its pointer says: sm::batch(sm::matrix<6, 6>(pointers), count).
template <class View>
SMALTI_INLINE constexpr auto batch(View first, index_t count) {
  if constexpr (!detail::can_be_batched<View>) {
    return batch(first, count, 0);  // It explains.
  } else if constexpr (detail::is_pointer<typename View::scalar>) {
    const auto pattern = first.with_data(typename View::scalar{});
    const index_t offset = detail::lead(detail::array_of(first));
    return pointer_batch<detail::bare<decltype(pattern)>>{pattern, count, first.data() - offset, offset};
  } else if constexpr (detail::is_tensor<View>) {
    return batch(first, count, detail::footprint(first));
  } else {
    return batch(first, count, detail::footprint(detail::array_of(first)));
  }
}

/// `count` items whose matching elements are neighbours: the element at offset e of the view is, for item b, at
/// e * pitch + b.
template <class View>
SMALTI_INLINE constexpr auto interleaved(View shape, [[maybe_unused]] index_t count, [[maybe_unused]] index_t pitch) {
  static_assert(detail::can_be_batched<View>,
                "smalti::interleaved: the first argument must be a view. Wrap a pointer in sm::matrix or sm::vector.");
  static_assert(!detail::is_tensor<View>, "smalti::interleaved: a tensor cannot be interleaved. Use sm::batch.");
  if constexpr (detail::can_be_batched<View> && !detail::is_tensor<View>) {
    static_assert(!detail::is_pointer<typename View::scalar>,
                  "smalti::interleaved: the view must be of the elements. For an array of pointers, use sm::batch.");
    using array = decltype(detail::array_of(shape));
    using spread =
        matrix_view<typename array::element, array::static_rows, array::static_cols, dynamic, dynamic, array::form>;
    const array A = detail::array_of(shape);
    const auto first = detail::over_array(shape, spread(A.data() + detail::lead(A) * (pitch - 1), A.rows(), A.cols(),
                                                        A.row_stride() * pitch, A.col_stride() * pitch));
    return strided_batch<detail::bare<decltype(first)>, true>{first, count, 1};
  } else {
    return shape;
  }
}

/// The same with a pitch of `count`.
template <class View>
SMALTI_INLINE constexpr auto interleaved(View shape, index_t count) {
  return interleaved(shape, count, count);
}

}  // namespace smalti
