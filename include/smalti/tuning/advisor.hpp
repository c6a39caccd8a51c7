// The advisor: how best to lay a batch of problems out on the GPU. The batched host calls do as it says.
#pragma once

#include <smalti/tuning/footprint.hpp>
#include <smalti/tuning/gemm_route.hpp>
#include <smalti/tuning/table.hpp>

namespace smalti {

/// Who works on one problem. With `device` the plan has no numbers: sm::plan_gemm makes it, from the GPU at hand.
enum class scope_kind { thread, lanes, warp, block, several_blocks, nvidia_block, device };

/// What a plan may use. The host calls are native, and so need no other library.
enum class libraries { native, with_nvidia };

struct plan {
  scope_kind scope;
  int lanes;  // The threads that work on one problem, in each of its blocks
  int block_threads;
  int problems_per_block;
  int blocks_per_problem;
  int shared_bytes;   // Dynamic shared memory for each block
  int measured_size;  // The size of the table's row that chose the plan, or 0 if a built-in rule did

  constexpr bool uses_vendor() const { return scope == scope_kind::nvidia_block; }
};

namespace detail {

/// The row whose plans serve a problem: that of the least size that holds it, unless that is half as large again.
constexpr table_row serving_row(tuning_table table, problem p) {
  table_row best{};
  if (!is_usual(p)) return best;
  for (int i = 0; i < table.count; ++i) {
    const table_row& row = table.rows[i];
    const bool serves =
        row.op == p.op && row.scalar_bytes == p.scalar_bytes && row.size >= p.rows && row.size - p.rows <= p.rows / 2;
    if (serves && (best.size == 0 || row.size < best.size)) best = row;
  }
  return best;
}

/// No count of products that was measured is small enough to speak for those that spread over several blocks.
constexpr table_row serving_row(tuning_table table, problem p, index_t count) {
  return is_matrix_product(p.op) && spreads_few(product_of(p), count) ? table_row{} : serving_row(table, p);
}

constexpr measured_plan measured_in(const table_row& row, index_t count) {
  return count <= few_problems ? row.few : row.full;
}

constexpr float vendor_ns_in(const table_row& row, index_t count) {
  return count <= few_problems ? row.vendor.few_ns : row.vendor.full_ns;
}

constexpr batch_plan plan_in(const table_row& row, problem p, index_t count) {
  const batch_plan measured = measured_in(row, count).plan;
  return measured.rows != 0 ? measured : built_in_plan(p, count);
}

/// The plan of a host call on `count` problems.
constexpr batch_plan plan_for(tuning_table table, problem p, index_t count) {
  return plan_in(serving_row(table, p, count), p, count);
}

constexpr plan with_teams(int lanes, int threads, int shared_bytes, int blocks = 1) {
  const scope_kind scope = blocks > 1                 ? scope_kind::several_blocks
                           : lanes == 1               ? scope_kind::thread
                           : lanes < arch::warp_size  ? scope_kind::lanes
                           : lanes == arch::warp_size ? scope_kind::warp
                                                      : scope_kind::block;
  return {scope, lanes, threads, threads / lanes, blocks, shared_bytes, 0};
}

constexpr plan with_teams(general_plan general) { return with_teams(general.lanes, general.threads, 0); }

/// For a problem that has no grid.
constexpr plan advise_general(problem p, index_t count) {
  if (p.op == operation::inertia) return with_teams(band_plan);
  if (p.op == operation::gemm && (!is_static(p) || static_product_is_planned(p.rows, p.sides))) {
    return {scope_kind::device, 0, 0, 0, 0, 0, 0};
  }
  if (!is_static(p)) return with_teams(block_plan);
  if (is_within(p.op, operation::gemm, operation::her2k) || is_trmm_by_panels(p)) {
    if (index_t{p.rows} * p.sides <= most_for_small_product) return with_teams(small_product_plan);
    const panel_plan panels = panels_for(p, count);
    const int threads = panels.down * panels.across * (p.scalar_bytes == 8 && !p.is_complex ? arch::warp_size : 1);
    constexpr index_t largest_grid = 0x7FFFFFFF;
    return with_teams(threads, threads, shared_bytes_of(product_of(p), panels),
                      static_cast<int>(min(pieces_of(panels, p.rows, p.sides), largest_grid)));
  }
  const int blocks = works_by_rows(p.op) && p.op != operation::trmv ? blocks_for_rows(p.rows, elements_of(p)) : 1;
  return blocks > 1 ? with_teams(block_plan.lanes, block_plan.threads, 0, blocks)
                    : with_teams(plan_general(elements_of(p)));
}

constexpr plan advise_from(tuning_table table, problem p, index_t count, libraries allowed = libraries::native) {
  const table_row row = serving_row(table, p, count);
  const float vendor_ns = vendor_ns_in(row, count);
  if (allowed == libraries::with_nvidia && row.size == p.rows && vendor_ns > 0 &&
      vendor_ns * clear_gain < measured_in(row, count).ns) {
    return {scope_kind::nvidia_block, row.vendor.threads, row.vendor.threads, 1, 1, operand_bytes(p), row.size};
  }
  const batch_plan grid = plan_in(row, p, count);
  plan advice = grid.rows != 0 ? with_teams(grid.rows * grid.cols, grid.threads, shared_bytes_of(p, grid))
                               : advise_general(p, count);
  if (row.size == p.rows || measured_in(row, count).plan.rows != 0) advice.measured_size = row.size;
  return advice;
}

}  // namespace detail

/// The plan for `count` problems of static size, with packed column-major operands. For a run-time extent it is that
/// of the largest sizes.
template <int Target = detail::target>
constexpr plan advise(problem p, index_t count, libraries allowed = libraries::native) {
  static_assert(target_sm<Target>() == detail::target);
  return detail::advise_from(detail::built_table, p, count, allowed);
}

template <int Target = detail::target>
constexpr plan advise(problem p, regime batch = regime::full, libraries allowed = libraries::native) {
  return advise<Target>(p, detail::planned_count(batch), allowed);
}

/// The first so many threads of the block work in sm::tuned's body for a problem. 0 stands for all of them.
template <int Target = detail::target>
constexpr int tuned_lanes(problem p) {
  static_assert(target_sm<Target>() == detail::target);
  return detail::exact_row(detail::built_table, p).body.lanes;
}

}  // namespace smalti
