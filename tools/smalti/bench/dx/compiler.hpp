// Turns recipes into machine code, by NVRTC and nvJitLink.
#pragma once

#include <filesystem>

#include "bench/dx/recipe.hpp"

namespace bench::dx {

/// The cubin in the cache. Throws with the compiler's first message if it fails.
std::filesystem::path compile(const recipe& made, const settings& wanted);

}  // namespace bench::dx
