#pragma once

#include <smalti/core/config.hpp>

namespace smalti::detail {

/// Calls body(i) for i = 0 to Count - 1, unrolled, so that i can index registers.
template <int Count, class Body>
SMALTI_INLINE void repeat(Body body) {
  SMALTI_DETAIL_UNROLL
  for (int i = 0; i < Count; ++i) body(i);
}

}  // namespace smalti::detail
