#pragma once

#include <smalti/core/config.hpp>

namespace smalti {

/// The shape of a block or a grid, or a position in one. A single number converts to a one-dimensional shape.
struct dims {
  int x, y, z;

  SMALTI_INLINE constexpr dims(int first = 1, int second = 1, int third = 1) : x(first), y(second), z(third) {}

  SMALTI_INLINE constexpr index_t count() const { return index_t{x} * y * z; }
};

}  // namespace smalti
