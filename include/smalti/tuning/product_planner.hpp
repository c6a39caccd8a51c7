// Picks the plans of a batched product, by its scalar type and by whether its result is a triangle.
#pragma once

#include <smalti/tuning/planner.hpp>
#include <smalti/tuning/sm90/products.hpp>

namespace smalti::detail {

struct product_work {
  int rows, cols, depth;  // Each may be `dynamic`.
  int scalar_bytes;
  bool is_complex;
  int terms;  // 1 for a triangle's update of rank k, 2 for one of rank 2k, and 0 for a whole result
};

/// The first entry that serves `size`, or no plan.
template <int Count>
constexpr batch_plan plan_up_to(const measured<batch_plan> (&table)[Count], int size) {
  return size <= table[Count - 1].largest ? look_up(table, size).plan : batch_plan{};
}

/// With a team for each item. No plan means that the work needs panels.
constexpr batch_plan plan_teams(product_work work) {
  if (min(min(work.rows, work.cols), work.depth) < 1) return {};
  const int size = max(max(work.rows, work.cols), work.depth);
  if (work.scalar_bytes > 8) return plan_up_to(sm90::product_c64, size);
  if (work.terms == 0 || work.is_complex) return plan_product(work.rows, work.cols, work.depth, work.scalar_bytes);
  if (work.scalar_bytes > 4)
    return work.terms == 1 ? plan_up_to(sm90::syrk_f64, size) : plan_up_to(sm90::syr2k_f64, size);
  return work.terms == 1 ? plan_up_to(sm90::syrk_f32, size) : plan_up_to(sm90::syr2k_f32, size);
}

/// For a batch that fills the GPU.
constexpr panel_plan plan_panels(product_work work) {
  if (work.is_complex) return work.scalar_bytes > 8 ? sm90::panel_c64 : sm90::panel_c32;
  if (work.terms == 0) return plan_panels(work.rows, work.cols, work.scalar_bytes);
  const bool is_one_piece = min(work.rows, work.cols) != dynamic && work.rows <= sm90::largest_triangle;
  if (!is_one_piece) return plan_panels(dynamic, dynamic, work.scalar_bytes);
  if (work.scalar_bytes > 4) return look_up(sm90::triangle_panel_f64, work.rows).plan;
  return (work.terms == 1 ? look_up(sm90::syrk_panel_f32, work.rows) : look_up(sm90::syr2k_panel_f32, work.rows)).plan;
}

/// For a few products, whose small pieces spread over more multiprocessors.
constexpr panel_plan plan_small_panels(product_work work) {
  return work.is_complex ? sm90::small_complex_panel : plan_small_panels(work.scalar_bytes);
}

}  // namespace smalti::detail
