// Checks the arguments of a batched product, and picks its kernel: a team for each item, or panels for large ones.
#pragma once

#include <smalti/blas/product.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/panel_kernel.hpp>
#include <smalti/host/triangle_staging.hpp>
#include <smalti/tuning/product_planner.hpp>

namespace smalti::detail {

template <class Formula, class T>
struct product_routine {
  T alpha, beta;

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
template <class Formula, class Left, class Right, class Result>
struct product_call {
  using T = typename Result::item::scalar;
  static constexpr product_work work{Result::item::static_rows,
                                     Result::item::static_cols,
                                     Left::item::static_cols,
                                     sizeof(T),
                                     is_complex<T>,
                                     Formula::updates_triangle ? Formula::products : 0};

  index_t count;
  T alpha;
  Left A;
  Right B;
  T beta;
  Result C;

  template <class Executor>
  status run(Executor executor) const {
    constexpr batch_plan plan = plan_teams(work);
    constexpr int small_piece = plan_small_panels(work).rows;
    if constexpr (plan.rows != 0) {
      if constexpr (min(work.rows, work.cols) > small_piece) {
        if (count <= very_few_products) return run_panels(executor, panels<true>());
      }
      constexpr batch_plan few = plan_few_products(work.rows, work.cols, plan);
      if (count <= few_products)
        return run_on<grid<few.rows, few.cols>, few.threads, few.staged, few.min_blocks>(executor);
      return run_on<grid<plan.rows, plan.cols>, plan.threads, plan.staged, plan.min_blocks>(executor);
    } else {
      constexpr int enough_blocks = 100;  // To occupy most multiprocessors
      const auto shape = C.shape();
      if constexpr (!Result::item::is_static || static_elements<typename Result::item> <= 256) {
        if (index_t{shape.rows()} * shape.cols() <= 256) return run_on<lanes<16>, 128>(executor);
      }
      const auto large = panels<false>();
      const bool is_narrow = min(shape.rows(), shape.cols()) <= small_piece;
      if (!is_narrow && blocks_for(large) >= enough_blocks) return run_panels(executor, large);
      return run_panels(executor, panels<true>());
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

  /// The kernel gives up stages until it fits the shared memory of the smallest GPU.
  template <bool Small, int FewerStages = 0>
  auto panels() const {
    constexpr panel_plan plan = Small ? plan_small_panels(work) : plan_panels(work);
    using kernel = panel_kernel<plan.rows, plan.cols, plan.depth, plan.down, plan.across, plan.stages - FewerStages,
                                plan.min_blocks, Formula, Left, Right, Result>;
    if constexpr (kernel::shared_bytes > 64 * 1024) {
      return panels<Small, FewerStages + 1>();
    } else {
      return kernel{A, B, C, alpha, beta};
    }
  }

 private:
  template <class Kernel>
  long double blocks_for(const Kernel& kernel) const {
    return static_cast<long double>(count) * kernel.pieces_down() * kernel.pieces_across();
  }

  template <class Executor, class Kernel>
  status run_panels(Executor executor, const Kernel& kernel) const {
    return launch_blocks(executor, blocks_for(kernel), kernel);
  }
};

/// The names are those of the routine, of B and of C. A symmetric operand names its triangle.
template <class Formula = general_product, class Executor, class T, class Left, class Right, class Result>
status run_product(const std::array<const char*, 3>& names, Executor executor, T alpha, Left A, Right B, T beta,
                   Result C) {
  const int m = A.shape().rows();
  const int n = Formula::updates_triangle ? m : B.shape().cols();
  const int depth = A.shape().cols();
  argument_check check(names[0], A, B, C);
  check.input("A", A, alpha != T(0));
  check.input(names[1], B, alpha != T(0));
  check.output(names[2], C);
  if (Formula::kind == product::symmetric) check.square(A);
  check.extents(names[1], B, Formula::updates_triangle ? n : depth, Formula::updates_triangle ? depth : n);
  check.extents(names[2], C, m, n);
  if (check.ends_call() || m == 0 || n == 0) return check.verdict();
  return product_call<Formula, Left, Right, Result>{check.count(), alpha, A, B, beta, C}.run(executor);
}

}  // namespace smalti::detail
