// The variants of the cuSOLVERDx peers.
#include <algorithm>

#include "bench/dx/solver.hpp"

namespace bench::dx {
namespace {

/// The rule of cuSOLVERDx's suggested_leading_dimension_of, which libmathdx has no query for.
int suggested_ld(const job& work, const operand& matrix) {
  const int bytes = is_single(work.type) ? sizeof(float) : sizeof(double);
  return matrix.rows + (matrix.cols > 1 && matrix.rows * bytes % 128 == 0 ? 16 / bytes : 0);
}

/// It puts a row in as many banks as a column, but allows only narrow copies.
int odd_ld(const job& /*work*/, const operand& matrix) { return matrix.cols > 1 ? matrix.rows | 1 : matrix.rows; }

solver with_padding(const job& work, solver called, int (*ld_of)(const job&, const operand&)) {
  for (parameter& each : called.parameters) {
    if (each.ld == 0) continue;
    each.ld = ld_of(work, each.form);
    called.routine[CUSOLVERDX_OPERATOR_LEADING_DIMENSION].push_back(each.ld);
  }
  return called;
}

bool has_at_most(const job& work, std::size_t elements) {
  const per_slot<operand> all = work.operands();
  return std::all_of(all.begin(), all.end(), [&](const operand& each) { return each.elements() <= elements; });
}

recipe solver_recipe(std::string name, const job& work, goal measured, solver called, const team& block) {
  const bool by_thread = block.caller != "block";
  if (by_thread) {
    called.routine[CUSOLVERDX_OPERATOR_EXECUTION] = {COMMONDX_EXECUTION_THREAD};
  } else {
    called.routine[CUSOLVERDX_OPERATOR_BLOCK_DIM] = {block.lanes, 1, 1};
    called.routine[CUSOLVERDX_OPERATOR_BATCHES_PER_BLOCK] = {block.items};
  }
  if (called.has_workspace) {
    const long long share = workspace_elements(called.routine) / (by_thread ? 1 : block.items) + 1;
    called.parameters.push_back({{static_cast<int>(share), 1}, nowhere, nowhere});
  }
  if (called.has_info) called.parameters.push_back({{1, 1, false, true, element::integer}, nowhere, info_slot});
  return {std::move(name), called.routine, kernel_source(work, measured, block, "solve", called.parameters)};
}

}  // namespace

std::vector<recipe> solver_recipes(const job& work, const settings& wanted) {
  std::optional<solver> packed = solver_for(work);
  if (!packed) return {};
  packed->routine.insert({{CUSOLVERDX_OPERATOR_TYPE, {CUSOLVERDX_TYPE_REAL}},
                          {CUSOLVERDX_OPERATOR_PRECISION, {precision_of(work)}},
                          {CUSOLVERDX_OPERATOR_SM, {10LL * wanted.sm}},
                          {CUSOLVERDX_OPERATOR_EXECUTION, {COMMONDX_EXECUTION_BLOCK}},
                          {CUSOLVERDX_OPERATOR_API, {CUSOLVERDX_API_SMEM}}});
  const bool is_latency = wanted.measured == goal::latency;
  const long long threads = suggested_threads(packed->routine);
  const long long items = is_latency ? 1 : suggested_items(packed->routine);
  const bool wants_padding = suggested_ld(work, work.operands()[a]) != work.operands()[a].rows;
  const solver suggested = wants_padding ? with_padding(work, *packed, suggested_ld) : *packed;

  std::vector<recipe> all;
  const auto add = [&](const char* name, const solver& called, const team& block) {
    all.push_back(solver_recipe(name, work, wanted.measured, called, block));
  };
  add("cuSOLVERDx as suggested", suggested, {"block", threads, 1, items});
  if (wants_padding) add("cuSOLVERDx unpadded", *packed, {"block", threads, 1, items});
  if (work.operands()[a].rows % 8 == 0) {
    add("cuSOLVERDx with odd padding", with_padding(work, *packed, odd_ld), {"block", threads, 1, items});
  }
  if (is_latency && threads != 128) add("cuSOLVERDx by 128 threads", suggested, {"block", 128, 1, 1});
  // So small a block may have too few bytes on their way to fill the memory.
  if (!is_latency && threads == 32 && items * work.item_bytes(a) < 4096) {
    add("cuSOLVERDx in fourfold blocks", suggested, {"block", 4 * threads, 1, 4 * items});
  }
  const long long for_throughput = work.floor_bytes() <= 1024 ? 64 : 32;
  const long long lanes = is_latency ? 1 : for_throughput;
  // From 8 x 8, a thread's copy ends up in local memory and not in registers.
  if (has_at_most(work, 49)) add("cuSOLVERDx by threads", *packed, {"thread", lanes, 1, lanes});
  // NVIDIA advises thread execution up to 100 elements, but it can win a little further.
  if (has_at_most(work, 144))
    add("cuSOLVERDx by threads in shared memory", *packed, {"thread_in_place", lanes, 1, lanes});
  return all;
}

}  // namespace bench::dx
