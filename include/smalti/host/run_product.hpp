// Checks the arguments of a batched product, and picks its kernel: a team for each item, or panels for large ones.
#pragma once

#include <smalti/blas/product.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/panel_kernel.hpp>
#include <smalti/host/run_advised.hpp>
#include <smalti/host/triangle_staging.hpp>

namespace smalti::detail {

/// The role of a batch of triangles, all of whose elements the routine sets.
template <class Batch>
struct triangle_role : role<Batch, true> {};

template <class Team, int Threads, staging Staged, int Position, class Batch>
auto make_argument(triangle_role<Batch> given) {
  if constexpr (Staged == staging::all && stages_by_sectors<Batch>() && !Batch::is_interleaved) {
    constexpr int items = Threads / Team::static_size;
    using area = staging_area<typename Batch::item, items, Threads, Team::rows, Team::cols>;
    return staged_triangle<batch_argument<Position, Batch, true>, area, items, Threads>{{{given.batch, given.is_read}}};
  } else {
    return make_argument<Team, Threads, Staged, Position>(role<Batch, true>(given));
  }
}

template <class Formula, class T>
struct product_routine {
  T alpha, beta;

  void describe(runtime::call& work) const { runtime::set_scalars(work, alpha, beta); }

  template <class Team, class Left, class Right, class Result>
  SMALTI_INLINE int operator()(Team team, Left A, Right B, Result C) const {
    return evaluate<Formula>(team, alpha, A, B, beta, C);
  }

  template <class Team, class Left, class Result>
  SMALTI_INLINE int operator()(Team team, Left A, Result C) const {
    return evaluate<Formula>(team, alpha, A, A, beta, C);
  }
};

/// A call whose arguments have passed their checks.
template <operation Op, class Formula, class Left, class Right, class Result>
struct product_call {
  using T = typename Result::item::scalar;
  static constexpr problem value{
      Op, Result::item::static_rows, Left::item::static_cols, Result::item::static_cols, sizeof(T), is_complex<T>};
  static constexpr product_work work = product_of(value);

  index_t count;
  T alpha;
  Left A;
  Right B;
  T beta;
  Result C;

  template <class Executor>
  status run(Executor executor) const {
    const index_t planned = planned_count(executor.regime, count);
    if (planned <= very_few_problems) return run_as<very_few_problems>(executor, planned);
    return planned <= few_problems ? run_as<few_problems>(executor, planned) : run_as<many_problems>(executor, planned);
  }

  /// The kernel gives up stages until it fits the shared memory of the smallest GPU.
  template <panel_plan (*Planner)(product_work), int FewerStages = 0, class Executor>
  status run_panels(Executor executor) const {
    constexpr panel_plan plan = Planner(work);
    using kernel = panel_kernel<plan.rows, plan.cols, plan.depth, plan.down, plan.across, plan.stages - FewerStages,
                                plan.min_blocks, Formula, Left, Right, Result>;
    if constexpr (kernel::shared_bytes > most_panel_bytes) {
      return run_panels<Planner, FewerStages + 1>(executor);
    } else {
      const long double blocks = static_cast<long double>(count) * pieces_of(plan, C.shape().rows(), C.shape().cols());
      return launch_blocks(executor, blocks, kernel{A, B, C, alpha, beta});
    }
  }

 private:
  template <index_t Count, class Executor>
  status run_as(Executor executor, [[maybe_unused]] index_t planned) const {
    constexpr batch_plan plan = advised_plan<Executor, product_call, Count>;
    if constexpr (plan.rows != 0) {
      return run_on<grid<plan.rows, plan.cols>, plan.threads, plan.staged, plan.min_blocks>(executor);
    } else {
      const auto shape = C.shape();
      if constexpr (static_elements<typename Result::item> <= most_for_small_product) {  // Or it is `dynamic`.
        if (index_t{shape.rows()} * shape.cols() <= most_for_small_product)
          return run_on<lanes<small_product_plan.lanes>, small_product_plan.threads>(executor);
      }
      // The gemm planner takes the large general products of run-time size.
      constexpr bool is_static = Result::item::is_static && Left::item::is_static && Right::item::is_static;
      if constexpr (plan_teams(work).rows == 0 && (Op != operation::gemm || is_static)) {
        if (takes_large_panels(work, shape.rows(), shape.cols(), planned)) return run_panels<plan_panels>(executor);
      }
      return run_panels<plan_small_panels>(executor);
    }
  }

  template <class Team, int Threads, staging Staged = staging::none, int MinBlocks = 0, class Executor>
  status run_on(Executor executor) const {
    const auto each = job(product_routine<Formula, T>{alpha, beta}, no_results, count);
    const auto left = reads(A, alpha != T(0));
    const conditional<Formula::updates_triangle, triangle_role<Result>, role<Result, true>> sum{
        updates(C, beta != T(0))};
    if constexpr (Formula::kind == product::rank_k) {
      return run_teams<Team, Threads, Staged, MinBlocks>(executor, each, left, sum);
    } else {
      return run_teams<Team, Threads, Staged, MinBlocks>(executor, each, left, reads(B, alpha != T(0)), sum);
    }
  }
};

/// A symmetric operand names its triangle.
template <operation Op, class Formula = general_product, class Executor, class T, class Left, class Right, class Result>
status run_product(Executor executor, T alpha, Left A, Right B, T beta, Result C) {
  const int m = A.shape().rows();
  const int n = Formula::updates_triangle ? m : B.shape().cols();
  const int depth = A.shape().cols();
  argument_check check(Op, A, B, C);
  check.input("A", A, alpha != T(0));
  check.input("B", B, alpha != T(0));
  check.output("C", C);
  if (Formula::kind == product::symmetric) check.square(A);
  check.extents("B", B, Formula::updates_triangle ? n : depth, Formula::updates_triangle ? depth : n);
  check.extents("C", C, m, n);
  if (check.ends_call() || m == 0 || n == 0) return check.verdict();
  using routine = product_routine<Formula, T>;
  if constexpr (Formula::kind == product::rank_k && runtime::takes_call<Executor, Op, routine, Left, Result>()) {
    return runtime::submit<Op>(executor, routine{alpha, beta}, no_results, check.count(), A, C);
  } else if constexpr (runtime::takes_call<Executor, Op, routine, Left, Right, Result>()) {
    return runtime::submit<Op>(executor, routine{alpha, beta}, no_results, check.count(), A, B, C);
  } else {
    return product_call<Op, Formula, Left, Right, Result>{check.count(), alpha, A, B, beta, C}.run(executor);
  }
}

}  // namespace smalti::detail
