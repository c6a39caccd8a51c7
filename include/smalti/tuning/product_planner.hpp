// Picks the plans of a batched product, by its scalar type and by whether its result is a triangle.
#pragma once

#include <smalti/tuning/planner.hpp>
#include <smalti/tuning/regime.hpp>
#include <smalti/tuning/sm90/products.hpp>

namespace smalti::detail {

struct product_work {
  int rows, cols, depth;  // Each may be `dynamic`.
  int scalar_bytes;
  bool is_complex;
  int terms;  // 1 for a triangle's update of rank k, 2 for one of rank 2k, and 0 for a whole result
  bool has_symmetric_factor;
};

/// The first entry that serves `size`, or no plan.
template <class Plan, int Count>
constexpr Plan plan_up_to(const measured<Plan> (&table)[Count], int size) {
  return size <= table[Count - 1].largest ? look_up(table, size).plan : Plan{};
}

/// With a team for each item. No plan means that none holds the work.
constexpr batch_plan team_that_holds(product_work work) {
  if (min(min(work.rows, work.cols), work.depth) < 1) return {};
  const int size = max(max(work.rows, work.cols), work.depth);
  const bool is_wide = work.scalar_bytes > 4;
  if (work.scalar_bytes > 8) return plan_up_to(sm90::product_c64, size);
  if (work.terms == 0 || work.is_complex)
    return is_wide ? plan_up_to(sm90::product_f64, size) : plan_up_to(sm90::product_f32, size);
  if (is_wide) return work.terms == 1 ? plan_up_to(sm90::syrk_f64, size) : plan_up_to(sm90::syr2k_f64, size);
  return work.terms == 1 ? plan_up_to(sm90::syrk_f32, size) : plan_up_to(sm90::syr2k_f32, size);
}

/// For a full batch. No plan means that the work takes panels. So does a float symm of order 48 or 64, whose pieces
/// have no edge: they find an element's side of the diagonal once, and a team at each use.
constexpr batch_plan plan_teams(product_work work) {
  const bool fills_panels = work.rows > 32 && work.rows % 16 == 0 && work.cols == work.rows;
  return work.has_symmetric_factor && fills_panels ? batch_plan{} : team_that_holds(work);
}

/// For a batch that fills the GPU. An extent that is `dynamic` counts as 64.
constexpr panel_plan plan_panels(product_work work) {
  if (work.is_complex) return work.scalar_bytes > 8 ? sm90::panel_c64 : sm90::panel_c32;
  const bool is_static = min(work.rows, work.cols) != dynamic;
  if (work.terms == 0 || !is_static || work.rows > sm90::largest_triangle) {
    const int size = is_static && work.terms == 0 ? max(work.rows, work.cols) : 64;
    return (work.scalar_bytes > 4 ? look_up(sm90::panel_f64, size) : look_up(sm90::panel_f32, size)).plan;
  }
  if (work.scalar_bytes > 4) return look_up(sm90::triangle_panel_f64, work.rows).plan;
  return (work.terms == 1 ? look_up(sm90::syrk_panel_f32, work.rows) : look_up(sm90::syr2k_panel_f32, work.rows)).plan;
}

/// For a trmm of static size. No plan means that a team does it: B is too narrow for a piece, or suits its registers.
constexpr panel_plan plan_trmm_panels(product_work work) {
  if (work.is_complex) return {};
  const panel_plan plan =
      work.scalar_bytes > 4 ? plan_up_to(sm90::trmm_panel_f64, work.rows) : plan_up_to(sm90::trmm_panel_f32, work.rows);
  const bool fills_most_of_a_piece = work.cols >= plan.cols * 3 / 4;
  return fills_most_of_a_piece ? plan : panel_plan{};
}

/// For a few products, whose small pieces spread over more multiprocessors.
constexpr panel_plan plan_small_panels(product_work work) {
  if (work.is_complex) return sm90::small_complex_panel;
  return work.scalar_bytes > 4 ? panel_plan{32, 32, 32, 2, 2, 3, 0} : panel_plan{32, 32, 32, 8, 16, 4, 0};
}

/// Whether there are so few products that each gets several blocks, though a team could hold it.
constexpr bool spreads_few(product_work work, index_t count) {
  return count <= very_few_problems && min(work.rows, work.cols) > plan_small_panels(work).rows;
}

/// For `count` products. A few take the time of one, so each then gets a block to itself.
constexpr batch_plan plan_teams(product_work work, index_t count) {
  if (count > few_problems) return plan_teams(work);
  const batch_plan usual = team_that_holds(work);
  const int size = min(work.rows, work.cols);
  if (usual.rows == 0 || size <= 12) return usual;
  if (spreads_few(work, count)) return {};
  return size <= 32 ? batch_plan{16, 8, 128, staging::inputs} : batch_plan{16, 16, 256, staging::inputs};
}

constexpr index_t pieces_of(panel_plan plan, int rows, int cols) {
  return ceil_div<index_t>(rows, plan.rows) * ceil_div<index_t>(cols, plan.cols);
}

/// For `count` results that are rows x cols at run time.
constexpr bool takes_large_panels(product_work work, int rows, int cols, index_t count) {
  constexpr index_t enough_blocks = 100;  // To occupy most multiprocessors
  return plan_teams(work).rows == 0 && min(rows, cols) > plan_small_panels(work).rows &&
         min(count, enough_blocks) * pieces_of(plan_panels(work), rows, cols) >= enough_blocks;
}

}  // namespace smalti::detail
