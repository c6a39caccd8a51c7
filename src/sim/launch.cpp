#include <memory>

#include <smalti/sim/simulator.hpp>

#include "machine.hpp"

namespace smalti::detail::sim {

status run(const simulator& options, const launch_config& config, const erased_kernel& kernel) {
  constexpr std::size_t shared_bytes_of_h100 = std::size_t{227} * 1024;
  if (status valid = check_launch(config, kernel.max_threads); !valid.ok()) return valid;
  if (config.grid.count() == 0) return {};
  status fits = check_shared_bytes(config.shared_bytes, shared_bytes_of_h100 - arch::block_scratch_bytes);
  if (!fits.ok()) return fits;

  const auto gpu = std::make_unique<machine>(options, config, kernel);
  try {
    gpu->run();
  } catch (const fault& found) {
    const std::string block = block_name(gpu->block_index, config.grid);
    std::string report = std::string("launch: ") + found.kind() + " in " + block + ": " + found.what() + ".";
    if (found.remedy() != nullptr) report += std::string(" ") + found.remedy();
    return {status_code::kernel_fault, report};
  }
  return {};
}

}  // namespace smalti::detail::sim
