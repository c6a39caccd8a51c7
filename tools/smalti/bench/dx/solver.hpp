// How cuSOLVERDx is asked for a job's routine, and what that routine takes.
#pragma once

#include <optional>
#include <vector>

#include "bench/dx/recipe.hpp"

namespace bench::dx {

struct solver {
  solver_description routine;         // All but the type, the architecture and the execution
  std::vector<parameter> parameters;  // The workspace and the info follow them.
  bool has_workspace = false;
  bool has_info = false;
};

std::optional<solver> solver_for(const job& work);

}  // namespace bench::dx
