// The shared memory of a batched call's kernel, on packed column-major operands. tests/tuning checks it against
// launches.
#pragma once

#include <smalti/scope/folded_matrix.hpp>
#include <smalti/scope/relay.hpp>
#include <smalti/tuning/built_in.hpp>
#include <smalti/tuning/staging_layout.hpp>

namespace smalti::detail {

struct operand_shape {
  int rows = 0, cols = 0, element_bytes = 0;
  bool is_written = false;
  bool is_read_both_ways = false;
};

/// Those that a routine does not take are empty.
struct operand_shapes {
  operand_shape each[5];  // NOLINT(modernize-avoid-c-arrays): NVRTC has no std::array.
};

constexpr operand_shapes operands_of(problem p) {
  using op = operation;
  const int m = p.rows, n = p.cols, k = p.sides, steps = min(m, n);  // NOLINT(readability-isolate-declaration)
  const auto in = [&](int rows, int cols) { return operand_shape{rows, cols, p.scalar_bytes, false}; };
  const auto out = [&](int rows, int cols) { return operand_shape{rows, cols, p.scalar_bytes, true}; };
  const auto integers = [](int count, bool is_written) { return operand_shape{count, 1, sizeof(int), is_written}; };
  const operand_shape values{steps, 1, p.scalar_bytes / (p.is_complex ? 2 : 1), true};
  const auto both_ways = [](operand_shape X) {
    return operand_shape{X.rows, X.cols, X.element_bytes, X.is_written, true};
  };
  // clang-format off
  switch (p.op) {
    case op::axpy: case op::axpby: case op::copy: case op::transform:
    case op::inclusive_scan: case op::exclusive_scan: case op::softmax: return {{in(m, n), out(m, n)}};
    case op::swap: case op::rot: case op::rotm:                         return {{out(m, n), out(m, n)}};
    case op::dot: case op::dotc: case op::distance_l1:                  return {{in(m, n), in(m, n)}};
    case op::scale_rows:                                                return {{in(m, 1), out(m, n)}};
    case op::scale_columns:                                             return {{in(n, 1), out(m, n)}};
    case op::transpose:                                                 return {{both_ways(in(m, n)), both_ways(out(n, m))}};
    case op::symmetrize:                                                return {{both_ways(out(m, n))}};
    case op::symv: case op::hemv:                                       return {{p.is_complex ? in(m, n) : both_ways(in(m, n)), in(n, k), out(m, k)}};
    case op::gemv: case op::gemm: case op::symm: case op::hemm:         return {{in(m, n), in(n, k), out(m, k)}};
    case op::ger: case op::syr2: case op::her2:                         return {{out(m, n), in(m, 1), in(n, 1)}};
    case op::syr: case op::her:                                         return {{out(m, n), in(m, 1)}};
    case op::syrk: case op::herk:                                       return {{in(m, n), out(m, m)}};
    case op::syr2k: case op::her2k:                                     return {{in(m, n), in(m, n), out(m, m)}};
    case op::trmv: case op::trsv: case op::trsm: case op::trmm:         return {{in(m, n), out(m, k)}};
    case op::potrs: case op::ldlt_solve_no_pivoting:                    return {{both_ways(in(m, n)), out(m, k)}};
    case op::getrs: case op::ldlt_solve:                                return {{in(m, n), integers(m, false), out(m, k)}};
    case op::ormqr:                                                     return {{in(m, n), in(steps, 1), out(m, k)}};
    case op::posv: case op::gesv_no_pivoting:
    case op::cholesky_update: case op::cholesky_downdate:               return {{out(m, n), out(m, k)}};
    case op::getrf: case op::gesv: case op::det: case op::logdet:
    case op::ldlt:                                                      return {{out(m, n), integers(steps, true), out(m, k)}};
    case op::laswp:                                                     return {{out(m, n), integers(m, false)}};
    case op::inverse: case op::closest_rotation:                        return {{in(m, n), out(m, n)}};
    case op::geqrf: case op::gels:                                      return {{out(m, n), out(steps, 1), out(max(m, n), k)}};
    case op::orgqr:                                                     return {{out(m, n), in(steps, 1)}};
    case op::geqp3:                                                     return {{out(m, n), integers(n, true), out(steps, 1)}};
    case op::gelsy:   return {{out(m, n), integers(n, true), out(steps, 1), out(max(m, n), k), integers(1, true)}};
    case op::syev: case op::eig2: case op::eig3:                        return {{in(m, n), values, out(n, n)}};
    case op::project_psd:                                               return {{out(m, n), values, out(n, n)}};
    case op::gesvd: case op::svd2: case op::svd3:                       return {{in(m, n), out(m, steps), values, out(n, steps)}};
    case op::polar:   return {{out(m, n), out(n, n), out(m, steps), values, out(n, steps)}};
    default:          return {{is_within(p.op, op::dot, op::inertia) ? in(m, n) : out(m, n)}};
  }
  // clang-format on
}

/// The bytes of one problem's operands, each rounded up to the widest access.
constexpr int operand_bytes(problem p) {
  int bytes = 0;
  const operand_shapes operands = operands_of(p);
  for (const operand_shape X : operands.each) {
    bytes += round_up(X.rows * X.cols * X.element_bytes, int{arch::widest_access});
  }
  return bytes;
}

/// A crew fills its relays from global memory, so what it relays cannot be staged too.
constexpr bool relays_clash(operation op, batch_plan plan) {
  return works_in_crews(op) && plan.relays == relaying::triangles && plan.staged != staging::none;
}

/// What each grid column has to itself.
constexpr int relay_bytes_of(problem p, batch_plan plan) {
  if (plan.relays == relaying::none) return 0;
  if (!works_in_crews(p.op)) return relay_bytes_for(ceil_div(p.cols, plan.cols), p.scalar_bytes);
  if (plan.relays == relaying::lines) return 0;
  return relay_bytes_to_hold(fold_of(p.rows, plan.rows, plan.cols).elements(), plan.rows, plan.cols, p.scalar_bytes);
}

/// Staging that would pass what every GPU grants a block is given up.
constexpr int shared_bytes_of(problem p, batch_plan plan) {
  const int relays = plan.threads / plan.rows * relay_bytes_of(p, plan);
  int bytes = relays;
  const operand_shapes operands = operands_of(p);
  for (const operand_shape X : operands.each) {
    if (!is_staged(plan.staged, X.is_written) || X.rows <= 0 || X.cols <= 0) continue;
    if (index_t{X.rows} * X.cols > default_shared_bytes) return relays;
    const staging_layout layout =
        choose_layout(X.rows, X.cols, X.element_bytes, {plan.rows, plan.cols, X.is_read_both_ways});
    bytes += layout.bytes(plan.threads / (plan.rows * plan.cols), X.element_bytes);
  }
  return bytes <= default_shared_bytes ? bytes : relays;
}

/// The most shared memory that a block of the smallest GPU can have. Panels give up stages to stay within it.
inline constexpr int most_panel_bytes = 64 * 1024;

constexpr int shared_bytes_of(product_work work, panel_plan plan) {
  const int left = slice_leading(plan.rows) * plan.depth;
  const bool has_one_slice = work.terms == 1 && work.rows <= plan.rows;
  const int right = work.terms == 0 ? slice_leading(plan.depth) * plan.cols : has_one_slice ? 0 : left;
  const int stage = (left + right) * work.scalar_bytes;
  return min(plan.stages, most_panel_bytes / stage) * stage;
}

}  // namespace smalti::detail
