#include "bench/dx/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bench::dx {

std::vector<recipe> recipes_for(const job& work, const settings& wanted) {
  constexpr std::size_t most_shared_bytes = 227 << 10;  // Of any GPU
  std::size_t bytes = 0;
  for (const slot which : slots) bytes += work.item_bytes(which);
  if (is_complex(work.type) || bytes > most_shared_bytes) return {};
  return is_product(work) ? product_recipes(work, wanted) : solver_recipes(work, wanted);
}

bool is_product(const job& work) { return work.op->name == "gemm" || work.op->name == "gemv"; }

std::vector<parameter> parameters_of(const job& work) {
  std::vector<parameter> all;
  for (const slot which : slots) {
    const operand one = work.operands()[which];
    const int place = static_cast<int>(which);
    if (one.elements() == 0) continue;
    const bool is_matrix = one.read && one.holds == element::scalar;
    all.push_back({one, one.read ? place : nowhere, one.written ? place : nowhere, is_matrix ? one.rows : 0});
  }
  return all;
}

std::string kernel_source(const job& work, goal measured, const team& block, std::string_view function,
                          const std::vector<parameter>& parameters) {
  const std::string_view real = is_single(work.type) ? "float" : "double";
  std::vector<std::string> pointers(is_product(work) ? 2 : 0, fmt::format("{}*", real));  // For alpha and beta
  std::vector<std::string> tiles;
  for (const parameter& each : parameters) {
    const std::string_view type = each.form.holds == element::integer ? "int" : real;
    pointers.push_back(fmt::format("{}*", type));
    tiles.push_back(fmt::format("tile<block, {}, {}, {}, {}, {}, {}, {}>", type, each.form.rows, each.form.cols,
                                std::max<long long>(each.ld, each.form.rows), each.from, each.to, each.is_lower));
  }
  const bool is_latency = measured == goal::latency;
  return fmt::format(R"(extern "C" __device__ void {}({});
{}
using block = team<caller::{}, {}, {}, {}>;
using work = staged<block, {}, {}>;
extern "C" {{
__device__ launch_shape shape = {{block::lanes, block::groups, block::items, work::bytes}};
__global__ void __launch_bounds__(block::threads{}) kernel(arguments x) {{ {}<work>(x); }}
}}
)",
                     routine_symbol, fmt::join(pointers, ", "), harness_source, block.caller, block.lanes, block.groups,
                     block.items, function, fmt::join(tiles, ", "), is_latency ? ", 1" : "",
                     is_latency ? "latency" : "throughput");
}

long long precision_of(const job& work) {
  return is_single(work.type) ? COMMONDX_PRECISION_F32 : COMMONDX_PRECISION_F64;
}

}  // namespace bench::dx
