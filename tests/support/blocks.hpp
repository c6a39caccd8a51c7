// The blocks in which a routine at sm::block<> must work.
#pragma once

#include <vector>

#include <smalti/core/dims.hpp>

namespace support {

/// Ragged ones, the largest, and some of two and three dimensions.
inline std::vector<smalti::dims> any_blocks() { return {{1}, {31}, {33}, {96}, {1024}, {5, 7}, {16, 16}, {3, 5, 4}}; }

}  // namespace support
