// gemm and gemv from the host.
#pragma once

#include <smalti/blas/gemm.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/panel_kernel.hpp>
#include <smalti/host/run_batch.hpp>

namespace smalti {
namespace detail {

template <class T>
struct product_routine {
  T alpha, beta;

  template <class Team, class Left, class Right, class Result>
  SMALTI_INLINE int operator()(Team team, Left A, Right B, Result C) const {
    return multiply(team, alpha, A, B, beta, C);
  }
};

/// The kernel gives up stages until it fits the shared memory of the smallest GPU.
template <bool Small, int FewerStages = 0, class T, class Left, class Right, class Result>
auto make_panel_kernel(T alpha, Left A, Right B, T beta, Result C) {
  constexpr panel_plan plan = Small ? plan_small_panels(sizeof(T))
                                    : plan_panels(Result::item::static_rows, Result::item::static_cols, sizeof(T));
  using kernel = panel_kernel<plan.rows, plan.cols, plan.depth, plan.down, plan.across, plan.stages - FewerStages,
                              plan.min_blocks, Left, Right, Result>;
  if constexpr (kernel::shared_bytes > 64 * 1024) {
    return make_panel_kernel<Small, FewerStages + 1>(alpha, A, B, beta, C);
  } else {
    return kernel{A, B, C, alpha, beta};
  }
}

template <class Kernel>
long double blocks_for(index_t count, const Kernel& kernel) {
  return static_cast<long double>(count) * kernel.pieces_down() * kernel.pieces_across();
}

template <class Executor, class Kernel>
status launch_panels(Executor executor, index_t count, const Kernel& kernel) {
  return launch_blocks(executor, blocks_for(count, kernel), kernel);
}

template <class Executor, class T, class Left, class Right, class Result>
status run_panels(Executor executor, index_t count, T alpha, Left A, Right B, T beta, Result C) {
  constexpr int enough_blocks = 100;  // To occupy most multiprocessors
  const auto large = make_panel_kernel<false>(alpha, A, B, beta, C);
  const bool is_narrow = min(C.shape().rows(), C.shape().cols()) <= plan_small_panels(sizeof(T)).rows;
  if (!is_narrow && blocks_for(count, large) >= enough_blocks) return launch_panels(executor, count, large);
  return launch_panels(executor, count, make_panel_kernel<true>(alpha, A, B, beta, C));
}

/// The names are those of the routine and its operands.
template <class Executor, class T, class Left, class Right, class Result>
status run_product(const std::array<const char*, 3>& names, Executor executor, T alpha, Left A, Right B, T beta,
                   Result C) {
  const int m = A.shape().rows();
  const int n = B.shape().cols();
  argument_check check(names[0], A, B, C);
  check.input("A", A, alpha != T(0));
  check.input(names[1], B, alpha != T(0));
  check.output(names[2], C);
  check.extents(names[1], B, A.shape().cols(), n);
  check.extents(names[2], C, m, n);
  if (check.ends_call() || m == 0 || n == 0) return check.verdict();

  using result = typename Result::item;
  constexpr batch_plan plan =
      plan_product(result::static_rows, result::static_cols, Left::item::static_cols, sizeof(T));
  const auto work = job(product_routine<T>{alpha, beta}, no_results, check.count());
  const auto left = reads(A, alpha != T(0));
  const auto right = reads(B, alpha != T(0));
  const auto sum = updates(C, beta != T(0));
  if constexpr (plan.rows != 0) {
    if constexpr (min(result::static_rows, result::static_cols) > plan_small_panels(sizeof(T)).rows) {
      if (check.count() <= very_few_products) {
        return launch_panels(executor, check.count(), make_panel_kernel<true>(alpha, A, B, beta, C));
      }
    }
    constexpr batch_plan few = plan_few_products(result::static_rows, result::static_cols, plan);
    if (check.count() <= few_products) {
      return run_teams<grid<few.rows, few.cols>, few.threads, few.staged, few.min_blocks>(executor, work, left, right,
                                                                                          sum);
    }
    return run_teams<grid<plan.rows, plan.cols>, plan.threads, plan.staged, plan.min_blocks>(executor, work, left,
                                                                                             right, sum);
  } else {
    if constexpr (!result::is_static || static_elements<result> <= 256) {
      if (index_t{m} * n <= 256) return run_teams<lanes<16>, 128>(executor, work, left, right, sum);
    }
    return run_panels(executor, check.count(), alpha, A, B, beta, C);
  }
}

}  // namespace detail

/// C = alpha A B + beta C, for each item.
template <class Executor, class Left, class Right, class Result, detail::if_executor<Executor> = 0>
status gemm(Executor executor, detail::scalar_for<Result> alpha, Left A, Right B, detail::scalar_for<Result> beta,
            Result C) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_PRODUCT(gemm, A, B, C)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, cols, B, cols)
  {
    return detail::run_product({"gemm", "B", "C"}, executor, alpha, detail::as_batch(A), detail::as_batch(B), beta,
                               detail::as_batch(C));
  }
}

/// y = alpha A x + beta y, for each item.
template <class Executor, class Matrix, class X, class Y, detail::if_executor<Executor> = 0>
status gemv(Executor executor, detail::scalar_for<Y> alpha, Matrix A, X x, detail::scalar_for<Y> beta, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_PRODUCT(gemv, A, x, y)
  SMALTI_DETAIL_REQUIRE_VECTOR(gemv, x)
  SMALTI_DETAIL_REQUIRE_VECTOR(gemv, y)
  {
    return detail::run_product({"gemv", "x", "y"}, executor, alpha, detail::as_batch(A), detail::as_batch(x), beta,
                               detail::as_batch(y));
  }
}

}  // namespace smalti
