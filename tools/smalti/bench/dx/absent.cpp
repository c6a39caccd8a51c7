// Takes the place of this folder's other files in a build without MathDx.
#include "bench/dx/peers.hpp"

namespace bench::dx {

catalogue generate(const std::vector<job>& jobs, const settings& /*wanted*/, std::ostream& progress) {
  if (!jobs.empty())
    progress << "This build has no MathDx, so the cuBLASDx and cuSOLVERDx peers are missing. See docs/bench.md.\n";
  return {};
}

}  // namespace bench::dx
