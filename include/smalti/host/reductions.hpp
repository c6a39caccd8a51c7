// dot and nrm2 from the host.
#pragma once

#include <smalti/blas/nrm2.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/run_batch.hpp>

namespace smalti {
namespace detail {

struct dot_routine {
  template <class Team, class X, class Y>
  SMALTI_INLINE auto operator()(Team team, X x, Y y) const {
    return dot(team, x, y);
  }
};

struct nrm2_routine {
  template <class Team, class X>
  SMALTI_INLINE auto operator()(Team team, X x) const {
    return nrm2(team, x);
  }
};

}  // namespace detail

/// results[b] = the dot product of item b of x and y.
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status dot(Executor executor, X x, Y y, detail::scalar_for<X>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_DOT(x, y)
  {
    const auto xs = detail::as_batch(x);
    const auto ys = detail::as_batch(y);
    detail::argument_check check("dot", xs, ys);
    check.input("x", xs);
    check.input("y", ys);
    check.extents("y", ys, xs.shape().rows(), 1);
    check.results("results", results);
    if (check.ends_call()) return check.verdict();
    return run_general(executor, job(detail::dot_routine{}, results, check.count()), detail::reads(xs),
                       detail::reads(ys));
  }
}

/// results[b] = the Euclidean norm of item b of x.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status nrm2(Executor executor, X x, detail::real_of<detail::scalar_for<X>>* results) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_INPUT(nrm2, x)
  SMALTI_DETAIL_REQUIRE_VECTOR(nrm2, x)
  {
    const auto xs = detail::as_batch(x);
    detail::argument_check check("nrm2", xs);
    check.input("x", xs);
    check.results("results", results);
    if (check.ends_call()) return check.verdict();
    return run_general(executor, job(detail::nrm2_routine{}, results, check.count()), detail::reads(xs));
  }
}

}  // namespace smalti
