// Writes a recipe as source. All that goes into it is numbers, and names from the library's own lists.
#include <smalti/host/explain.hpp>

#include "compile/kernel_cache.hpp"
#include "recipe.hpp"

namespace smalti::detail::runtime {
namespace {

const char* type_name(scalar_type type, content holds = content::matrix) {
  constexpr std::array<const char*, 4> names{"float", "double", "complex<float>", "complex<double>"};
  return holds == content::integer ? "int" : names.at(static_cast<int>(type) % (holds == content::real ? 2 : 4));
}

std::string batch_type(const call_shape& shape, int position, bool is_source) {
  const operand_form& X = shape.operands.at(position);
  const parameter role = signature_of(shape.op).each[position];
  const array_shape at = is_source ? X.source : X.place;
  if (at.items == batching::absent) return "void";
  const std::string view =
      formatted("matrix_view<%s%s, %d, %d, %d, %d, %u>", role.is_written() && !is_source ? "" : "const ",
                type_name(shape.type, role.holds), X.rows, X.cols, at.row_stride, at.col_stride, X.form);
  if (at.items == batching::nested) return formatted("nested<%s, %d>", view.c_str(), shape.axes);
  return (at.items == batching::pointers ? "pointed<" : "strided<") + view + ">";
}

std::string routine_type(const call_shape& shape) {
  const int extra_number = static_cast<int>(shape.op) - static_cast<int>(extra::qr);
  const std::string name = extra_number < 0 ? "operation::" + std::string(name_of(shape.op))
                                            : formatted("extra::numbered(%d)", extra_number);
  return "routine<" + name + ", " + type_name(shape.type) + (shape.has_shift != 0 ? ", diagonal_shift" : "") +
         (shape.has_floor != 0 ? ", pivot_floor>" : ">");
}

std::string team_type(const call_shape& shape, const recipe& chosen) {
  const batch_plan grid = chosen.teams;
  if (grid.rows == 0) return formatted(chosen.lanes > arch::warp_size ? "block<%d>" : "lanes<%d>", chosen.lanes);
  return formatted("grid<%d, %d, %d>", grid.rows, grid.cols, relay_bytes_of(problem_of_shape(shape), grid));
}

std::string panel_type(const call_shape& shape, panel_plan plan) {
  const int result = signature_of(shape.op).count() - 1;
  const int right = shape.op == operation::gemm || shape.op == operation::trmm ? 1 : 0;  // A rank-k update has only A.
  std::string text = formatted("by_panels<panel_kernel<%d, %d, %d, %d, %d, %d, 0, formula_for<operation::%s, %s>",
                               plan.rows, plan.cols, plan.depth, plan.down, plan.across, plan.stages,
                               std::string(name_of(shape.op)).c_str(), type_name(shape.type));
  for (const int position : {0, right, result}) text += ",\n    " + batch_type(shape, position, false);
  return text + formatted(">, %d, %d>", right, result);
}

/// As resident_blocks_of in host/device.hpp: no more than a multiprocessor holds.
int resident_blocks(int wanted, int threads, int architecture) {
  if (architecture == 80 || architecture == 90 || architecture / 10 == 10) return min(wanted, 32);
  return min(wanted, min(16, (architecture == 75 ? 1024 : 1536) / threads));
}

}  // namespace

std::string kernel_type(const call_shape& shape, const recipe& chosen) {
  if (chosen.panels.rows != 0) return panel_type(shape, chosen.panels);
  std::string routine = routine_type(shape);
  if (shape.operands[1].is_reversed != 0 && (shape.op == operation::getrs || shape.op == operation::ormqr)) {
    routine = "reversed<" + routine + ">";
  }
  std::string text = formatted("by_teams<%s, %s, %d, %lld", routine.c_str(), team_type(shape, chosen).c_str(),
                               chosen.threads, chosen.blocks_an_item);
  for (int position = 0; position < signature_of(shape.op).count(); ++position) {
    std::string place = batch_type(shape, position, false);
    if (chosen.blocks_an_item > 1) place = formatted("repeated<%s, %lld>", place.c_str(), chosen.blocks_an_item);
    text += formatted(",\n    given<%d, %s, %s, %u>", position, place.c_str(),
                      batch_type(shape, position, true).c_str(), chosen.handling.at(position));
  }
  return text + ">";
}

std::string kernel_source(const call_shape& shape, const recipe& chosen, int architecture) {
  const int min_blocks = chosen.panels.rows != 0 ? chosen.panels.min_blocks : chosen.teams.min_blocks;
  return formatted(R"(#include <smalti/arch/overlap.hpp>
#include <smalti/host/specialised_kernel.hpp>

namespace smalti::detail::runtime {
using specialised = %s;
static_assert(specialised::kernel::max_threads == %d && specialised::kernel::shared_bytes == %d);
}

extern "C" __global__ void __launch_bounds__(%d, %d)
%s(const __grid_constant__ smalti::detail::runtime::kernel_arguments arguments) {
  smalti::detail::arch::take_turn_in_stream();
  smalti::detail::runtime::specialised::run(arguments);
}
)",
                   kernel_type(shape, chosen).c_str(), chosen.threads, chosen.shared_bytes, chosen.threads,
                   resident_blocks(min_blocks, chosen.threads, architecture), kernel_name);
}

}  // namespace smalti::detail::runtime
