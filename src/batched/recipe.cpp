#include "recipe.hpp"

#include <algorithm>
#include <climits>

namespace smalti::detail::runtime {
namespace {

constexpr bool is_product(operation op) { return is_within(op, operation::gemm, operation::herk); }
constexpr bool pivots_columns(operation op) { return is_within(op, operation::geqp3, operation::gelsy); }
constexpr bool is_matrix(const operand_form& X) { return X.rows > 1 && X.cols > 1; }
constexpr bool has_source(const operand_form& X) { return X.source.items != batching::absent; }

/// Staging writes back more than a triangle, so it must have read the same array, or clear the rest.
bool can_be_staged(const operand_form& X, parameter role) {
  if (X.place.items == batching::interleaved) return false;
  if (!role.is_written() || (X.form & form::triangle) == 0 || X.handling == handling::discarded) return true;
  return X.handling == handling::cleared ? (X.form & form::unit_diagonal) == 0 : !has_source(X);
}

/// Staged, a source costs no second pass, workspace no memory, and rows are read as quickly as columns. The spectral
/// routines spend their time elsewhere, and would lose their occupancy. A product already stages what it rereads.
bool gains_by_staging(const call_shape& shape) {
  const operation op = stand_in_for(shape.op);
  if (op >= operation::syev || works_in_crews(op) || is_product(op)) return false;
  for (const operand_form& X : shape.operands) {
    if (has_source(X) || X.handling == handling::discarded || (is_matrix(X) && X.place.is_row_major())) return true;
  }
  return false;
}

/// The recipe for a plan with a grid. Its shared memory may be more than a block can have.
recipe with_grid(const call_shape& shape, batch_plan plan) {
  recipe made;
  made.teams = plan;
  made.lanes = plan.rows * plan.cols;
  made.threads = plan.threads;
  made.items_a_block = plan.threads / made.lanes;
  made.shared_bytes = plan.threads / plan.rows * relay_bytes_of(problem_of_shape(shape), plan);
  const signature roles = signature_of(shape.op);
  for (int position = 0; position < roles.count(); ++position) {
    const operand_form& X = shape.operands.at(position);
    const parameter role = roles.each[position];
    unsigned& bits = made.handling.at(position) = X.handling;
    if (!is_staged(plan.staged, role.is_written()) || !can_be_staged(X, role)) continue;
    if (index_t{X.rows} * X.cols > default_shared_bytes) {
      made.shared_bytes = INT_MAX;
      break;
    }
    const bool is_turned = X.place.is_row_major();
    const bool is_across =
        is_turned && stand_in_for(shape.op) > operation::her2k;  // The others have no fixed grid of elements.
    bits |= handling::staged | (is_across ? handling::read_across : 0);
    const int element_bytes = bytes_of(shape.type, role.holds);
    const staging_readers readers{plan.rows, plan.cols, role.use == usage::read_both_ways, is_across};
    made.shared_bytes += choose_layout(is_turned ? X.cols : X.rows, is_turned ? X.rows : X.cols, element_bytes, readers)
                             .bytes(made.items_a_block, element_bytes);
  }
  return made;
}

recipe by_grids(const call_shape& shape, batch_plan plan) {
  if (gains_by_staging(shape)) {
    batch_plan staged = plan;
    staged.staged = staging::all;
    for (; staged.threads >= max(plan.rows * plan.cols, int{arch::warp_size}); staged.threads /= 2) {
      recipe made = with_grid(shape, staged);
      made.stages_more = plan.staged != staging::all || staged.threads != plan.threads;
      if (made.shared_bytes <= default_shared_bytes) return made;
      if (staged.min_blocks > 1) staged.min_blocks *= 2;  // The same limit on registers
    }
  }
  recipe made = with_grid(shape, plan);
  if (plan.staged == staging::none || made.shared_bytes <= default_shared_bytes) return made;
  return with_grid(shape, {plan.rows, plan.cols, plan.threads, staging::none, 0, plan.relays});
}

recipe by_scopes(const call_shape& shape, general_plan plan, int blocks = 1) {
  recipe made;
  made.lanes = plan.lanes;
  made.threads = plan.threads;
  made.items_a_block = plan.threads / plan.lanes;
  made.blocks_an_item = blocks;
  for (int position = 0; position < most_operands; ++position) {
    made.handling.at(position) = shape.operands.at(position).handling;
  }
  return made;
}

recipe by_panels(const call_shape& shape, problem p) {
  recipe made;
  panel_plan& plan = made.panels;
  plan = panels_for(p, shape.count);
  const auto slice = [](int rows, int cols, bool is_upright) {
    return is_upright ? slice_leading(rows) * cols : slice_leading(cols) * rows;
  };
  const array_shape A = shape.operands[0].place;
  const bool is_rank_k = product_of(p).terms == 1;
  const bool is_upright = is_rank_k ? !array_shape{A.items, A.col_stride, A.row_stride}.is_row_major()
                                    : !shape.operands[1].place.is_row_major();
  const bool has_one_slice = is_rank_k && p.rows <= plan.rows;
  const int stage = p.scalar_bytes * (slice(plan.rows, plan.depth, !A.is_row_major()) +
                                      (has_one_slice ? 0 : slice(plan.depth, plan.cols, is_upright)));
  plan.stages = min(plan.stages, most_panel_bytes / stage);
  made.shared_bytes = plan.stages * stage;
  made.threads = plan.down * plan.across * (shape.type == scalar_type::float64 ? arch::warp_size : 1);
  made.blocks_an_item = pieces_of(plan, p.rows, p.sides);
  return made;
}

/// Whether the problem is a QR with column pivoting that would take too long to compile on the grid. Each row and
/// column that a member holds costs as much as two elements.
bool is_costly(problem p, placement grid) {
  constexpr int most_code = (8 + 2) * (8 + 2);  // With so much, NVRTC takes up to about 10 s.
  if (!pivots_columns(p.op) || grid.rows == 0) return false;
  const phases all = phases_of(p);
  return std::any_of(all.work, all.work + all.count, [&](workload held) {
    const int cols = held.kind == method::substitution ? held.sides : held.cols;
    return index_t{ceil_div(held.rows, grid.rows) + 2} * (ceil_div(cols, grid.cols) + 2) > most_code;
  });
}

/// The advisor's plan, with more lanes if it is costly.
batch_plan affordable_plan(problem p, index_t count) {
  batch_plan plan = plan_for(built_table, p, count);
  while (is_costly(p, {plan.rows, plan.cols}) && plan.rows * plan.cols < largest_team) {
    plan = widened(plan, grid_for(phases_of(p).work[0], 2 * plan.rows * plan.cols));
    plan.min_blocks = 1;
  }
  return plan;
}

const char* obstacle_to(const call_shape& shape) {
  for (int position = 0; position < signature_of(shape.op).count(); ++position) {
    const operand_form& X = shape.operands.at(position);
    if (X.rows == 0 || X.cols == 0) return "An operand is empty.";
  }
  const problem p = problem_of_shape(shape);
  if (!pivots_columns(p.op)) return "";
  const batch_plan plan = affordable_plan(p, shape.count);
  // With no plan, a block still holds the matrix in its registers if that fits.
  const placement grid =
      plan.rows != 0 ? placement{plan.rows, plan.cols} : place_work(phases_of(p).work[0], block_plan.lanes, true);
  return is_costly(p, grid) ? "Its own kernel would take too long to compile." : "";
}

}  // namespace

problem problem_of_shape(const call_shape& shape) {
  const operand_form& A = shape.operands[0];
  problem p{stand_in_for(shape.op), A.rows, A.cols, 0, bytes_of(shape.type), is_complex_type(shape.type)};
  if (p.op == operation::copy) {
    p.rows = static_cast<int>(min<index_t>(index_t{A.rows} * A.cols, INT_MAX));
    p.cols = 1;
  } else if (is_product(p.op) || has_sides(p.op)) {
    const signature roles = signature_of(shape.op);
    for (int position = 1; position < roles.count(); ++position) {  // The last operand that is read and written
      if (roles.each[position].use >= usage::updated) p.sides = shape.operands.at(position).cols;
    }
  }
  return p;
}

recipe recipe_for(const call_shape& shape) {
  recipe refused;
  refused.obstacle = obstacle_to(shape);
  if (!refused.obstacle.empty()) return refused;

  const problem p = problem_of_shape(shape);
  const auto is_interleaved = [&](int position) {
    return shape.operands.at(position).place.items == batching::interleaved;
  };
  if (p.op == operation::copy && (is_interleaved(0) || is_interleaved(1))) return with_grid(shape, {1, 1, 128});
  if (p.op == operation::gemv && built_in_plan(p, many_problems).rows == 0) {
    if (const int blocks = blocks_for_rows(p.rows, elements_of(p)); blocks > 1)
      return by_scopes(shape, block_plan, blocks);
  }
  if (const batch_plan plan = affordable_plan(p, shape.count); plan.rows != 0) return by_grids(shape, plan);
  if (is_trmm_by_panels(p) && !has_source(shape.operands[1])) return by_panels(shape, p);
  if (!is_product(p.op)) return by_scopes(shape, plan_general(elements_of(p)));
  return index_t{p.rows} * p.sides <= most_for_small_product ? by_scopes(shape, small_product_plan)
                                                             : by_panels(shape, p);
}

}  // namespace smalti::detail::runtime
