#include "explanation.hpp"

#include <climits>

#include <smalti/host/explain.hpp>

namespace smalti::detail::runtime {
namespace {

std::string lines(const call_shape& shape, const std::string& kernel, const std::string& layout,
                  const std::string& why) {
  std::string heading = describe(problem_of_shape(shape));
  if (is_narrow_type(shape.type)) {
    const std::string_view stand_in = "float";
    heading.replace(heading.find(stand_in), stand_in.size(), shape.type == scalar_type::float16 ? "half" : "bfloat16");
  }
  return heading + (shape.count <= few_problems ? ", few problems" : ", a full batch") + "\n  kernel: " + kernel +
         "\n  plan:   " + layout + "\n  why:    " + why + "\n";
}

}  // namespace

std::string explain_specialised(const call_shape& shape, const recipe& chosen, kernel_origin origin) {
  const problem p = problem_of_shape(shape);
  const int lanes = chosen.panels.rows != 0 ? chosen.threads : chosen.lanes;
  const plan layout = with_teams(lanes, chosen.threads, chosen.shared_bytes,
                                 static_cast<int>(min<index_t>(chosen.blocks_an_item, INT_MAX)));
  std::string why = why_planned(built_table, p, shape.count, advise_from(built_table, p, shape.count));
  const batch_plan advised = plan_for(built_table, p, shape.count);
  if (chosen.teams.rows * chosen.teams.cols > advised.rows * advised.cols && advised.rows != 0) {
    why += ". It has more lanes than the static-size call, which shortens its compile";
  }
  if (chosen.stages_more) why += ". It is staged, for the sake of rows, sources or workspace";
  const char* const kernel = origin == kernel_origin::compiled ? "specialised, compiled by this process"
                             : origin == kernel_origin::disk   ? "specialised, from the cache on disk"
                                                               : "specialised, from the cache in memory";
  return lines(shape, kernel, describe(layout), why);
}

std::string explain_general(const call_shape& shape, int threads, const std::string& why) {
  return lines(shape, "general, precompiled", formatted("a block of %d threads for each problem", threads), why);
}

std::string explain_device_wide(const call_shape& shape, const std::string& tiling, const std::string& why) {
  return lines(shape, "device-wide gemm, precompiled", "the tiling " + tiling, why);
}

}  // namespace smalti::detail::runtime
