// box_qp from the host. Each team keeps its workspace in shared memory.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/shared_workspace.hpp>
#include <smalti/structured/box_qp.hpp>

namespace smalti {
namespace detail {

struct box_qp_routine {
  stopping stop;

  template <class... Arguments>
  SMALTI_INLINE convergence operator()(Arguments... arguments) const {
    return box_qp(arguments..., stop);
  }
};

/// The teams are public scopes, and not grids, so each leaves its loop when its own item is done.
template <class T, int N, class Executor, class Job, class... Roles>
status plan_box_qp(Executor executor, Job work, int n, Roles... roles) {
  const index_t elements = box_qp_workspace(n) | 1;  // Odd, to spread the teams over the banks
  if constexpr (N == dynamic) {
    if (n <= 16) return run_with_workspace<T, lanes<8>, 64>(executor, work, elements, roles...);
    return run_with_workspace<T, block<64>, 64>(executor, work, elements, roles...);
  } else if constexpr (N <= 40) {
    using team = conditional<(N <= 4), thread, lanes<(N <= 8 ? 4 : N <= 16 ? 8 : 32)>>;
    return run_with_workspace<T, team, 64>(executor, work, elements, roles...);
  } else {
    return run_with_workspace<T, block<128>, 128>(executor, work, elements, roles...);
  }
}

template <class Executor, class Hessian, class Linear, class Lower, class Upper, class X>
status run_box_qp(Executor executor, Hessian H, Linear g, Lower lower, Upper upper, X x, convergence* results,
                  stopping stop) {
  const int n = H.shape().rows();
  argument_check check("box_qp", H, g, lower, upper, x);
  check.input("H", H, n, n);
  check.input("g", g, n, 1);
  check.input("lower", lower, n, 1);
  check.input("upper", upper, n, 1);
  check.output("x", x, n, 1);
  check.results("results", results);
  check.require(is_valid(stop), "stop", " has a tolerance or a cap that is negative or NaN");
  if (check.ends_call()) return check.verdict();
  return plan_box_qp<scalar_for<X>, rows_for<Hessian>>(executor, job(box_qp_routine{stop}, results, check.count()), n,
                                                       reads(H), reads(g), reads(lower), reads(upper), updates(x));
}

}  // namespace detail

/// Minimises each item within its bounds, starting from x, which it overwrites. `results` is in device memory.
template <class Executor, class Hessian, class Linear, class Lower, class Upper, class X,
          detail::if_executor<Executor> = 0>
status box_qp(Executor executor, Hessian H, Linear g, Lower lower, Upper upper, X x, convergence* results,
              stopping stop = {0}) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_BOX_QP(H, g, lower, upper, x)
  {
    return detail::run_box_qp(executor, detail::as_batch(H), detail::as_batch(g), detail::as_batch(lower),
                              detail::as_batch(upper), detail::as_batch(x), results, stop);
  }
}

}  // namespace smalti
