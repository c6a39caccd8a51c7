// The batches that a specialised kernel makes of its call. Each type fixes the shape, and reads the rest from an array.
#pragma once

#include <smalti/core/batch.hpp>
#include <smalti/runtime/description.hpp>

namespace smalti::detail::runtime {

template <class View>
SMALTI_INLINE View view_at(void* data, const array& at) {
  return {static_cast<typename View::element*>(data), View::static_rows, View::static_cols, at.row_stride,
          at.col_stride};
}

/// Its items are item_strides[0] apart, whatever the axes.
template <class View>
struct strided : strided_batch<View> {
  SMALTI_INLINE strided(const call& /*work*/, const array& at)
      : strided_batch<View>{view_at<View>(at.data, at), 0, at.item_strides[0]} {}
};

template <class View>
struct pointed : pointer_batch<View> {
  SMALTI_INLINE pointed(const call& /*work*/, const array& at)
      : pointer_batch<View>{view_at<View>(nullptr, at), 0, static_cast<typename View::element* const*>(at.data),
                            at.offset} {}
};

/// It has a stride for each axis.
template <class View, int Axes>
class nested {
 public:
  using item = View;
  static constexpr bool is_strided = false;

  SMALTI_INLINE nested(const call& work, const array& at) : first_(view_at<View>(at.data, at)) {
    SMALTI_DETAIL_UNROLL
    for (int axis = 0; axis < Axes; ++axis) {
      extents_[axis] = work.extents[axis];
      strides_[axis] = at.item_strides[axis];
    }
  }

  SMALTI_INLINE View shape() const { return first_; }

  SMALTI_INLINE View operator[](index_t number) const {
    index_t offset = 0;
    SMALTI_DETAIL_UNROLL
    for (int axis = Axes - 1; axis > 0; --axis) {
      offset += number % extents_[axis] * strides_[axis];
      number /= extents_[axis];
    }
    return first_.with_data(first_.data() + (offset + number * strides_[0]));
  }

 private:
  View first_;
  index_t extents_[Axes], strides_[Axes];  // NOLINT(modernize-avoid-c-arrays): NVRTC has no std::array.
};

/// Each item so many times in a row, for as many blocks.
template <class Batch, int Times>
struct repeated : Batch {
  using Batch::Batch;

  SMALTI_INLINE auto operator[](index_t block) const { return Batch::operator[](static_cast<int>(block) / Times); }
};

}  // namespace smalti::detail::runtime
