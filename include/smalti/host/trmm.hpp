// trmm from the host.
#pragma once

#include <smalti/blas/trmm.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/large/level3/triangular.hpp>
#include <smalti/host/large/route.hpp>
#include <smalti/host/run_product.hpp>

namespace smalti {
namespace detail {

template <class T>
struct trmm_routine {
  T alpha;

  void describe(runtime::call& work) const { runtime::set_scalars(work, alpha); }

  template <class Team, class Matrix, class Sides>
  SMALTI_INLINE int operator()(Team team, Matrix A, Sides B) const {
    return trmm(team, alpha, A, B);
  }
};

template <class Executor, class T, class Matrix, class Sides>
status run_trmm(Executor executor, T alpha, Matrix A, Sides B) {
  const bool is_read = alpha != T(0);
  argument_check check(operation::trmm, A, B);
  check.input("A", A, is_read);
  check.system(A, "B", B);
  if (check.ends_call()) return check.verdict();
  using problem = static_problem<operation::trmm, typename Matrix::item, static_sides<typename Sides::item>>;
  if constexpr (is_trmm_by_panels(problem::value)) {
    using call = product_call<operation::trmm, formula<product::triangular>, Matrix, Sides, Sides>;
    return call{check.count(), alpha, A, B, T(0), B}.template run_panels<plan_trmm_panels>(executor);
  } else {
    return run_problems<problem>(executor, job(trmm_routine<T>{alpha}, no_results, check.count()), reads(A, is_read),
                                 updates(B, is_read));
  }
}

}  // namespace detail

/// B = alpha A B for a triangle A, for each item.
template <class Executor, class Matrix, class Sides, detail::if_executor<Executor> = 0>
status trmm(Executor executor, detail::scalar_for<Sides> alpha, Matrix A, Sides B) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TRIANGULAR_SYSTEM(trmm, A, B)
  {
    if constexpr (detail::large::is_one_problem<Matrix, Sides>) {
      return detail::large::level3::triangular<operation::trmm>(executor, alpha, A, B);
    } else {
      return detail::run_trmm(executor, alpha, detail::as_batch(A), detail::as_batch(B));
    }
  }
}

}  // namespace smalti
