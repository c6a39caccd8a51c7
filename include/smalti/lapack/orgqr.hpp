// Forms the Q of a QR factorisation.
#pragma once

#include <smalti/lapack/geqrf.hpp>
#include <smalti/scope/set_entries.hpp>

namespace smalti {
namespace detail {

template <class Scope, class Matrix, class Taus>
SMALTI_INLINE int form_q(Scope scope, Matrix A, Taus tau) {
  using T = typename Matrix::scalar;
  // The other columns count as reflectors that change nothing. They may never have been written.
  if (tau.rows() < A.cols()) zero_where(synced(scope), A, [&](int /*i*/, int j) { return j >= tau.rows(); });
  constexpr placement where = placement_of<Scope, Matrix>(qr_work<Matrix>());
  return run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold(team, A);
    multiply_reflectors<0>(
        held, [&](step k, auto& /*column*/) { return signed_tau<T>{k.index < tau.rows() ? tau.load(k.index) : T(0)}; });
    write_back(held, A);
  });
}

/// Overwrites a tall view with the Q of that factorisation whose R has no negative diagonal element. The diagonal
/// stands in for tau, whose real part is never negative and so can carry the sign of R's.
template <class Scope, class Matrix>
SMALTI_INLINE void orthonormalize(Scope scope, Matrix A) {
  using T = typename Matrix::scalar;
  constexpr placement where = phase_placement<Scope>(qr_work<Matrix>());
  run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold(team, A);
    compact_sweep<direction::forward, Matrix::static_cols, decltype(held)::weight>(team, A.cols(), [&](auto k) {
      reflect_column(held, k, [](reflector<T> h) { return h.beta >= 0 ? h.tau : h.tau == T(0) ? T(2) : -h.tau; });
    });
    multiply_reflectors<0>(held, [](step k, auto& column) {
      const T kept = column.at(k);
      const real_of<T> sign = real_part(kept) < 0 ? -1 : 1;
      return signed_tau<T>{kept * sign, sign};
    });
    write_back(held, A);
  });
}

SMALTI_INLINE constexpr bool may_fit(int part, int whole) {
  return part == dynamic || whole == dynamic || part <= whole;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_ORGQR(A, tau)                                                                        \
  SMALTI_DETAIL_REQUIRE_REFLECTORS(orgqr, A, tau)                                                                  \
  SMALTI_DETAIL_REQUIRE_WRITABLE(orgqr, A)                                                                         \
  SMALTI_DETAIL_REQUIRE_UPRIGHT(orgqr, A)                                                                          \
  SMALTI_DETAIL_REQUIRE_VECTOR(orgqr, tau)                                                                         \
  SMALTI_DETAIL_REQUIRE(orgqr,                                                                                     \
                        detail::may_fit(SMALTI_DETAIL_VIEW(A)::static_cols, SMALTI_DETAIL_VIEW(A)::static_rows),   \
                        "A has more columns than rows. Pass its leading square sm::submatrix.")                    \
  SMALTI_DETAIL_REQUIRE(orgqr,                                                                                     \
                        detail::may_fit(SMALTI_DETAIL_VIEW(tau)::static_rows, SMALTI_DETAIL_VIEW(A)::static_cols), \
                        "tau has more elements than A has columns. Check its size.")

/// Overwrites an m x n matrix, n <= m, whose first columns hold the reflectors of geqrf, with the first n columns of Q.
/// Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Taus, detail::if_scope<Scope> = 0>
SMALTI_INLINE int orgqr(Scope scope, Matrix&& A, Taus&& tau) {
  SMALTI_DETAIL_REQUIRE_ORGQR(A, tau)
  {
    if (A.cols() < 0 || A.cols() > A.rows()) return -1;
    if (tau.rows() < 0 || tau.rows() > A.cols()) return -2;
    return detail::form_q(scope, A.view(), tau.view());
  }
}

/// orgqr, by LAPACK's name for complex numbers.
template <class Scope, class Matrix, class Taus, detail::if_scope<Scope> = 0>
SMALTI_INLINE int ungqr(Scope scope, Matrix&& A, Taus&& tau) {
  return orgqr(scope, A, tau);
}

}  // namespace smalti
