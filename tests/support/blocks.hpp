// The blocks of threads in which the tests call a routine.
#pragma once

#include <vector>

#include <smalti/core/config.hpp>
#include <smalti/core/dims.hpp>

namespace support {

/// Ragged ones, the largest, and some of two and three dimensions.
inline std::vector<smalti::dims> any_blocks() { return {{1}, {31}, {33}, {96}, {1024}, {5, 7}, {16, 16}, {3, 5, 4}}; }

/// The most threads of a test's kernel at a scope: a block's own size, or two warps of smaller scopes.
template <class Scope>
inline constexpr int most_threads_at = !Scope::is_block                        ? 64
                                       : Scope::static_size == smalti::dynamic ? 1024
                                                                               : Scope::static_size;

}  // namespace support
