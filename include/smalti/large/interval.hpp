// Runs of indices, and how an extent is cut into them.
#pragma once

#include <smalti/core/traits.hpp>

namespace smalti::detail::large {

/// The indices from `first` to before `end`. There are none unless first < end.
struct interval {
  int first, end;

  SMALTI_INLINE int size() const { return max(end - first, 0); }
  SMALTI_INLINE bool contains(int index) const { return first <= index && index < end; }
  SMALTI_INLINE interval within(interval other) const { return {max(first, other.first), min(end, other.end)}; }

  /// The same indices, counted from `origin`.
  SMALTI_INLINE interval from(int origin) const { return {first - origin, end - origin}; }
};

/// Stretch `number` of those of `size` indices into which [0, extent) is cut.
SMALTI_INLINE interval stretch(int extent, int size, int number) {
  const int first = number * size;
  return {first, first + min(size, extent - first)};
}

}  // namespace smalti::detail::large
