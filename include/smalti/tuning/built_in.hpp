// The built-in plan of every batched call. It serves where the tuning table has nothing better.
#pragma once

#include <smalti/tuning/derived_planner.hpp>
#include <smalti/tuning/phases.hpp>
#include <smalti/tuning/product_planner.hpp>
#include <smalti/tuning/sm90/inverse.hpp>
#include <smalti/tuning/sm90/ldlt.hpp>
#include <smalti/tuning/sm90/matrix_vector.hpp>
#include <smalti/tuning/sm90/small.hpp>
#include <smalti/tuning/sm90/vectors.hpp>

namespace smalti::detail {

constexpr bool works_on_entries(operation op) {
  return op <= operation::symmetrize || is_within(op, operation::dot, operation::logsumexp);
}

constexpr traffic traffic_of(operation op) {
  if (op == operation::dot || op == operation::dotc || op == operation::distance_l1) return traffic::pair_in;
  const bool only_reads = is_within(op, operation::nrm2, operation::argmin) || op == operation::logsumexp;
  return only_reads || op == operation::fill || op == operation::set_identity ? traffic::one_way : traffic::in_and_out;
}

constexpr bool turns_entries(operation op) { return op == operation::transpose || op == operation::symmetrize; }
constexpr bool works_by_rows(operation op) { return is_within(op, operation::gemv, operation::her2); }
constexpr bool works_in_crews(operation op) { return op == operation::ldlt || op == operation::ldlt_solve; }

/// Of the first operand.
constexpr index_t elements_of(problem p) {
  return p.rows == dynamic || p.cols == dynamic ? dynamic : index_t{p.rows} * p.cols;
}

constexpr product_work product_of(problem p) {
  const int terms = !is_within(p.op, operation::syrk, operation::her2k) ? 0 : p.op >= operation::syr2k ? 2 : 1;
  const bool has_symmetric_factor = is_within(p.op, operation::symm, operation::hemm);
  return {p.rows, p.sides, p.cols, p.scalar_bytes, p.is_complex, terms, has_symmetric_factor};
}

constexpr bool is_trmm_by_panels(problem p) {
  return p.op == operation::trmm && is_static(p) && plan_trmm_panels(product_of(p)).rows != 0;
}

/// For a batch of `count` products that have no plan for teams.
constexpr panel_plan panels_for(problem p, index_t count) {
  const product_work work = product_of(p);
  if (p.op == operation::trmm) return plan_trmm_panels(work);
  return takes_large_panels(work, p.rows, p.sides, count) ? plan_panels(work) : plan_small_panels(work);
}

constexpr workload workload_of(problem p, method kind) {
  return {kind, p.rows, p.cols, p.sides, p.scalar_bytes, p.is_complex};
}

constexpr batch_plan plan_factorisation(problem p) {
  const workload reflections = workload_of(p, method::householder);
  switch (p.op) {
    case operation::getrf:
    case operation::gesv:
    case operation::laswp:
    case operation::det:
    case operation::logdet:
      return plan_solver(workload_of(p, method::pivoted_lu));
    case operation::getrf_no_pivoting:
    case operation::gesv_no_pivoting:
      return plan_unpivoted_lu(workload_of(p, method::pivoted_lu));
    case operation::potri:
      return plan_cholesky_inverse(workload_of(p, method::cholesky));
    case operation::inverse:
      return plan_inverse(workload_of(p, method::pivoted_lu));
    case operation::ldlt:
      return plan_crews(workload_of(p, method::cholesky));
    case operation::ldlt_solve:
      return plan_crews(workload_of(p, method::substitution));
    case operation::geqrf:
    case operation::orgqr:
      return plan_qr(reflections);
    case operation::gels:
      return plan_least_squares(reflections);
    case operation::geqp3:
      return plan_pivoted_qr(reflections);
    case operation::gelsy:
      return plan_least_norm(reflections);
    case operation::syev:
    case operation::project_psd:
      return plan_eigen(reflections);
    case operation::gesvd:
      return plan_svd(reflections);
    case operation::polar:
      return plan_polar(reflections);
    default:
      return plan_solver(workload_of(p, method::cholesky));
  }
}

/// For a batch of `count`. No plan means that a general kernel does the work, or for a product the panels.
constexpr batch_plan built_in_plan(problem p, index_t count) {
  if (works_on_entries(p.op)) return plan_entries(elements_of(p), p.scalar_bytes, traffic_of(p.op));
  if (p.op == operation::symv || p.op == operation::hemv) return plan_mirrored_rows(elements_of(p), p.scalar_bytes);
  if (p.op == operation::trmv) return plan_triangle_rows(elements_of(p), p.scalar_bytes);
  if (works_by_rows(p.op)) return plan_rows(elements_of(p), p.scalar_bytes);
  if (is_within(p.op, operation::gemm, operation::her2k)) return plan_teams(product_of(p), count);
  if (is_trmm_by_panels(p)) return {};
  if (is_within(p.op, operation::eig2, operation::closest_rotation)) return sm90::tiny_plan;
  if (p.op == operation::ormqr) {
    return plan_substitution(
        {method::substitution, p.rows, min(p.rows, p.cols), p.sides, p.scalar_bytes, p.is_complex});
  }
  if (p.op == operation::potrs || p.op == operation::ldlt_solve_no_pivoting) {
    return plan_two_substitutions(workload_of(p, method::substitution));
  }
  if (p.op >= operation::potrf) return plan_factorisation(p);
  return p.op >= operation::trsv ? plan_substitution(workload_of(p, method::substitution)) : batch_plan{};
}

/// The public scope of a general kernel, and its block, for a first operand of so many elements.
struct general_plan {
  int lanes, threads;
};

inline constexpr general_plan narrow_plan{8, 128}, warp_plan{32, 128}, block_plan{256, 256};
inline constexpr general_plan band_plan{4, 128};            // inertia reads only a band, which a few lanes fetch.
inline constexpr general_plan small_product_plan{16, 128};  // A small result of great depth
inline constexpr index_t most_for_narrow_plan = 200, most_for_warp_plan = 2000, most_for_small_product = 256;

constexpr const general_plan& plan_general(index_t elements) {
  return elements <= most_for_narrow_plan ? narrow_plan : elements <= most_for_warp_plan ? warp_plan : block_plan;
}

/// The blocks over which a routine with independent rows spreads one large matrix, of so many stored elements.
constexpr int blocks_for_rows(index_t rows, index_t elements) {
  constexpr index_t elements_a_thread = 32;
  constexpr index_t most_blocks = 4096;
  const index_t threads = min(max(elements / elements_a_thread, rows), rows * arch::warp_size);
  return static_cast<int>(min(threads / block_plan.threads, most_blocks));
}

}  // namespace smalti::detail
