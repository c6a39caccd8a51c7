// The operands as a kernel gets them. Views are gone by then, so all views of one layout share a kernel.
#pragma once

#include <smalti/core/formats.hpp>

namespace smalti::detail::matmul {

/// One matrix: lines of adjacent elements, which start `leading` elements apart.
template <class T>
struct lines {
  T* data;
  index_t leading;

  SMALTI_INLINE T* address(index_t line, index_t along) const { return advanced(data, line * leading + along); }
};

/// Where the items of a batch lie. All distances count elements.
template <class T>
struct storage {
  T* data = nullptr;
  index_t leading = 0;
  index_t item_stride = 0;            // 0 shares one matrix.
  T* const* pointers = nullptr;       // If set, item b lies at pointers[b] + item_stride.
  const index_t* leadings = nullptr;  // If set too, item b has a leading dimension of its own.

  SMALTI_INLINE lines<T> operator[](int item) const {
    if (pointers == nullptr) return {advanced(data, item * item_stride), leading};
    return {advanced(pointers[item], item_stride), leadings == nullptr ? leading : leadings[item]};
  }
};

/// Which index of a factor has the unit stride. A K-major factor has a line for each row of A, or each column of B.
/// An MN-major one has a line for each k.
enum class major { k, mn };

/// A or B. A packed one is always K-major, and any bits between its k and the end of that byte are zeros.
template <class T, major Major, bool Conjugated = false>
struct factor : storage<const T> {
  using element = T;
  static constexpr bool is_k_major = Major == major::k;
  static constexpr bool is_conjugated = Conjugated;
};

/// A copy of a factor into lines that a tiling can read. It keeps the factor's major index if the tiling reads both.
template <class T>
struct repacking {
  storage<const T> from;  // Element e of line l lies at l * from.leading + e * step. Either stride may be any number.
  index_t step;
  int length, line_count, items;
  storage<T> to;  // Strided, and aligned to 128 bytes. Each line gets zeros after its elements, up to `to.leading`.
  bool is_left;
};

}  // namespace smalti::detail::matmul
