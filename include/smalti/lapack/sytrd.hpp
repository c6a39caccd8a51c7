// The first half of the symmetric eigenproblem: A = Q T Q^H, where T is real and tridiagonal.
#pragma once

#include <smalti/blas/symmetric_view.hpp>
#include <smalti/lapack/geqrf.hpp>
#include <smalti/lapack/rescaling.hpp>
#include <smalti/scope/set_entries.hpp>

namespace smalti::detail {

/// Reflects column k of a whole Hermitian matrix onto its subdiagonal, from both sides. The reflector stays in the
/// column with tau at its head, the diagonal element goes to the ledger d, and the one below it to row 0.
template <class Matrix, class Diagonal>
SMALTI_INLINE void reflect_both_sides(Matrix& A, step k, Diagonal& d) {
  using T = typename Matrix::scalar;
  const step head = advanced(k);
  auto column = A.column(k, from(k));
  const auto x_down = A.by_rows(column);
  const auto x_across = A.by_columns(column);
  const real_of<T> diagonal = real_part(column.at(k));
  const reflector<T> h = reflector_of(A, x_down, head, column.at(head));
  const auto v_down = for_rows(A, after(k), with_unit_head(head, mapped(x_down, h)));
  const auto v_across = for_columns(A, after(k), with_unit_head(head, mapped(x_across, h)));

  // H^H A H = A - v w^H - w v^H, where w = tau A v - (|tau|^2 v^H A v / 2) v.
  auto dots = trailing_dots(A, k, v_down);
  const auto dots_down = A.by_rows(dots);
  const real_of<T> half = squared_magnitude(h.tau) / 2 *
                          sum_down(A, after(k), [&](place i) { return real_part(dots_down[i] * v_down[i]); });
  const auto w_of = [&](const auto& dot, const auto& v) {
    return [dot, v, half, tau = h.tau](place i) { return tau * conj(dot[i]) - half * v[i]; };
  };
  const auto w_down = for_rows(A, after(k), w_of(dots_down, v_down));
  const auto w_across = for_columns(A, after(k), w_of(A.by_columns(dots), v_across));
  const unchecked<span<relation::after>> rest{after(k)};
  A.update(cells(rest, rest),
           [&](place i, place j, T a) { return a - v_down[i] * conj(w_across[j]) - w_down[i] * conj(v_across[j]); });

  A.overwrite(cells(after(k), at(k)),
              [&](place i, place /*j*/, T /*a*/) { return i.index == head.index ? h.tau : v_down[i]; });
  A.update(cells(at(step{}), at(k)), [&](place /*i*/, place /*j*/, T /*a*/) { return T(h.beta); });
  d.enter(k, diagonal);
}

/// Fills what `hold` made of a view with the Hermitian matrix whose lower triangle is scale(L).
template <class Matrix, class Triangle, class Real>
SMALTI_INLINE void load_hermitian(Matrix& A, Triangle L, rescaling<Real> scale) {
  using T = typename Matrix::scalar;
  if constexpr (is_in_registers<Matrix>) {  // A load for each triangle spares the registers that addresses would take.
    A.load(L);
    A.load(unit_diagonal(adjoint(L)));
    A.update(cells(every(), every()),
             [&](place i, place j, T a) { return scale(i.index == j.index ? T(real_part(a)) : a); });
  } else {
    set_entries(A, [&](int i, int j) { return scale(symmetric_view<Triangle, true>{L}.load(i, j)); });
  }
}

/// For the Hermitian matrix with lower triangle scale(L), writes T's diagonal to d and Q to V. The first row of Q is
/// (1, 0, ..., 0), and in its place V holds T's subdiagonal and a zero. So the work needs no other memory.
template <class Scope, class Triangle, class Real, class Diagonal, class Vectors>
SMALTI_INLINE void tridiagonalize(Scope scope, Triangle L, rescaling<Real> scale, Diagonal d, Vectors V) {
  using T = typename Vectors::scalar;
  constexpr placement where = phase_placement<Scope>(qr_work<Vectors>());
  run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto A = hold(team, V, false);
    load_hermitian(A, L, scale);
    const int n = V.rows();
    auto diagonal = ledger_for<Vectors::static_rows>(team, d);
    compact_sweep<direction::forward, Vectors::static_rows - 1, decltype(A)::weight>(
        team, n - 1, [&](auto k) { reflect_both_sides(A, k, diagonal); });
    const step last{n - 1, n - 1, n - 1};
    diagonal.enter(last, real_part(A.column(last, at(last)).at(last)));
    diagonal.store();

    multiply_reflectors<1>(A, [](step k, auto& column) { return signed_tau<T>{column.at(advanced(k))}; });
    const auto zero = [](place /*i*/, place /*j*/, T /*a*/) { return T(0); };
    A.overwrite(cells(after(step{}), at(step{})), zero);
    A.update(cells(at(step{}), at(last)), zero);
    write_back(A, V);
  });
}

}  // namespace smalti::detail
