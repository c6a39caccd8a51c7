// The QR factorisation, by Householder reflections.
#pragma once

#include <smalti/lapack/householder.hpp>
#include <smalti/lapack/pivots.hpp>
#include <smalti/scope/ledger.hpp>

namespace smalti {
namespace detail {

/// One step of QR: reflects column k onto its diagonal, and the later columns with it. The reflector h stays below the
/// diagonal, and on_diagonal(h) on it.
template <class Matrix, class Diagonal>
SMALTI_INLINE void reflect_column(Matrix& A, step k, Diagonal on_diagonal) {
  using T = typename Matrix::scalar;
  auto column = A.column(k, from(k));
  const auto x = A.by_rows(column);
  const reflector<T> h = reflector_of(A, x, k, column.at(k));
  const auto v = for_rows(A, from(k), with_unit_head(k, mapped(x, h)));
  subtract_projection(A, from(k), after(k), v, conj(h.tau));
  const T diagonal = on_diagonal(h);
  A.overwrite(cells(from(k), at(k)),
              [&](place i, place /*j*/, T /*a*/) { return i.index == k.index ? diagonal : v[i]; });
}

template <class Matrix>
inline constexpr int static_longer_side = Matrix::is_static ? max(Matrix::static_rows, Matrix::static_cols) : dynamic;

/// Returns body(constant<1>) if A has no fewer rows than columns, and otherwise body(constant<0>).
template <class Matrix, class Body>
SMALTI_INLINE int by_shape([[maybe_unused]] Matrix A, Body body) {
  if constexpr (Matrix::is_static) {
    return body(constant<(Matrix::static_rows >= Matrix::static_cols)>{});
  } else {
    return A.rows() >= A.cols() ? body(constant<1>{}) : body(constant<0>{});
  }
}

template <class Matrix>
SMALTI_INLINE constexpr workload qr_work() {
  return {method::householder, Matrix::static_rows, Matrix::static_cols, 0, sizeof(typename Matrix::scalar)};
}

template <class Scope, class Matrix, class Taus>
SMALTI_INLINE int qr(Scope scope, Matrix A, Taus tau) {
  using T = typename Matrix::scalar;
  constexpr placement where = placement_of<Scope, Matrix>(qr_work<Matrix>());
  return run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold(team, A);
    auto taus = ledger_for<static_steps<Matrix>>(team, tau);
    sweep<direction::forward, static_steps<Matrix>, 3 * decltype(held)::weight>(team, tau.rows(), [&](auto k) {
      reflect_column(held, k, [&](reflector<T> h) {
        taus.enter(k, h.tau);
        return T(h.beta);
      });
    });
    write_back(held, A);
    taus.store();
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_REFLECTORS(routine, A, tau) \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, A)                 \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, A)               \
  SMALTI_DETAIL_REQUIRE_INPUT(routine, tau)               \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, tau)                \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, tau)

/// X has an element, or a column, for each of the min(rows, cols) steps on A.
#define SMALTI_DETAIL_REQUIRE_STEPS(routine, X, side, A)                                                            \
  SMALTI_DETAIL_REFUSE(                                                                                             \
      routine, X, !detail::may_equal(detail::side##_for<decltype(X)>, detail::static_steps<SMALTI_DETAIL_VIEW(A)>), \
      "the " #side " of " #X " must equal min(rows, cols) of " #A ". Check its size.")

#define SMALTI_DETAIL_REQUIRE_QR(routine, A, tau)   \
  SMALTI_DETAIL_REQUIRE_REFLECTORS(routine, A, tau) \
  SMALTI_DETAIL_REQUIRE_WRITABLE(routine, A)        \
  SMALTI_DETAIL_REQUIRE_UPRIGHT(routine, A)         \
  SMALTI_DETAIL_REQUIRE_WRITABLE(routine, tau)      \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, tau)        \
  SMALTI_DETAIL_REQUIRE_STEPS(routine, tau, rows, A)

/// Factors an m x n matrix as A = Q R. Overwrites A with R and, below it, the reflectors whose product is Q, and writes
/// their min(m, n) factors to tau. Returns 0, or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Taus, detail::if_scope<Scope> = 0>
SMALTI_INLINE int geqrf(Scope scope, Matrix&& A, Taus&& tau) {
  SMALTI_DETAIL_REQUIRE_QR(geqrf, A, tau)
  SMALTI_DETAIL_DELEGATE(geqrf, A, tau)
  {
    const int steps = detail::min(A.rows(), A.cols());
    if (steps < 0) return -1;
    if (tau.rows() != steps) return -2;
    return detail::qr(scope, A.view(), tau.view());
  }
}

}  // namespace smalti
