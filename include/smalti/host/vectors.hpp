// The routines that overwrite vectors, from the host. Their scalars are the same for all items.
#pragma once

#include <smalti/blas/axpy.hpp>
#include <smalti/blas/rot.hpp>
#include <smalti/blas/rotm.hpp>
#include <smalti/blas/scan.hpp>
#include <smalti/blas/softmax.hpp>
#include <smalti/host/run_entries.hpp>

namespace smalti {
namespace detail {

SMALTI_DETAIL_DEFINE_CALL(copy);
SMALTI_DETAIL_DEFINE_CALL(swap);
SMALTI_DETAIL_DEFINE_CALL(fill);
SMALTI_DETAIL_DEFINE_CALL(scal);
SMALTI_DETAIL_DEFINE_CALL(axpy);
SMALTI_DETAIL_DEFINE_CALL(axpby);
SMALTI_DETAIL_DEFINE_CALL(rot);
SMALTI_DETAIL_DEFINE_CALL(rotm);
SMALTI_DETAIL_DEFINE_CALL(inclusive_scan);
SMALTI_DETAIL_DEFINE_CALL(exclusive_scan);
SMALTI_DETAIL_DEFINE_CALL(softmax);

}  // namespace detail

/// y = x.
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status copy(Executor executor, X x, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_MAP(copy, x, y)
  {
    return detail::run_entries<detail::copy_call>(executor, detail::no_results, detail::read_operand("x", x),
                                                  detail::updated_operand("y", y, false));
  }
}

/// Exchanges x and y.
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status swap(Executor executor, X x, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_EXCHANGE(swap, x, y)
  {
    return detail::run_entries<detail::swap_call>(executor, detail::no_results, detail::updated_operand("x", x),
                                                  detail::updated_operand("y", y));
  }
}

/// Sets every entry of x to `value`.
template <class Executor, class X, detail::if_executor<Executor> = 0>
status fill(Executor executor, detail::scalar_for<X> value, X x) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TARGET(fill, x)
  {
    return detail::run_entries<detail::fill_call>(executor, detail::no_results, value,
                                                  detail::updated_operand("x", x, false));
  }
}

/// x = alpha x.
template <class Executor, class Alpha, class X, detail::if_executor<Executor> = 0>
status scal(Executor executor, Alpha alpha, X x) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SCAL(Alpha, x)
  {
    using T = detail::scalar_for<X>;
    const auto factor = static_cast<detail::factor_for<Alpha, T>>(alpha);
    return detail::run_entries<detail::scal_call>(executor, detail::no_results, factor,
                                                  detail::updated_operand("x", x, T(factor) != T(0)));
  }
}

/// y = alpha x + y.
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status axpy(Executor executor, detail::scalar_for<X> alpha, X x, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_AXPY(axpy, x, y)
  {
    const detail::scalar_for<X> zero(0);
    return detail::run_entries<detail::axpy_call>(executor, detail::no_results, alpha,
                                                  detail::read_operand("x", x, alpha != zero),
                                                  detail::updated_operand("y", y));
  }
}

/// y = alpha x + beta y.
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status axpby(Executor executor, detail::scalar_for<X> alpha, X x, detail::scalar_for<X> beta, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_AXPY(axpby, x, y)
  {
    const detail::scalar_for<X> zero(0);
    return detail::run_entries<detail::axpby_call>(executor, detail::no_results, alpha,
                                                   detail::read_operand("x", x, alpha != zero), beta,
                                                   detail::updated_operand("y", y, beta != zero));
  }
}

/// (x, y) = (c x + s y, c y - conj(s) x).
template <class Executor, class X, class Y, class Sine, detail::if_executor<Executor> = 0>
status rot(Executor executor, X x, Y y, detail::real_of<detail::scalar_for<X>> c, Sine s) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_ROT(x, y, Sine)
  {
    const auto sine = static_cast<detail::factor_for<Sine, detail::scalar_for<X>>>(s);
    return detail::run_entries<detail::rot_call>(executor, detail::no_results, detail::updated_operand("x", x),
                                                 detail::updated_operand("y", y), c, sine);
  }
}

/// (x, y) = (h11 x + h12 y, h21 x + h22 y).
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status rotm(Executor executor, X x, Y y, modified_rotation<detail::scalar_for<X>> H) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_ROTM(x, y)
  {
    return detail::run_entries<detail::rotm_call>(executor, detail::no_results, detail::updated_operand("x", x),
                                                  detail::updated_operand("y", y), H);
  }
}

/// y(i) combines x(0) to x(i).
template <class Executor, class X, class Y, class Combine = plus, detail::if_executor<Executor> = 0>
status inclusive_scan(Executor executor, X x, Y y, Combine combine = {}) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SCAN(inclusive_scan, x, y)
  {
    return detail::run_entries<detail::inclusive_scan_call>(executor, detail::no_results, detail::read_operand("x", x),
                                                            detail::updated_operand("y", y, false), combine);
  }
}

/// y(i) combines `initial` and x(0) to x(i - 1).
template <class Executor, class X, class Y, class Combine = plus, detail::if_executor<Executor> = 0>
status exclusive_scan(Executor executor, X x, Y y, detail::scalar_for<X> initial = {}, Combine combine = {}) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SCAN(exclusive_scan, x, y)
  {
    return detail::run_entries<detail::exclusive_scan_call>(executor, detail::no_results, detail::read_operand("x", x),
                                                            detail::updated_operand("y", y, false), initial, combine);
  }
}

/// y(i) = exp(x(i)) / sum of exp(x(j)).
template <class Executor, class X, class Y, detail::if_executor<Executor> = 0>
status softmax(Executor executor, X x, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SOFTMAX(x, y)
  {
    return detail::run_entries<detail::softmax_call>(executor, detail::no_results, detail::read_operand("x", x),
                                                     detail::updated_operand("y", y, false));
  }
}

}  // namespace smalti
