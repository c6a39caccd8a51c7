// Householder reflections, H = I - tau v v^H, in LAPACK's form: v starts with a 1 that is not stored.
#pragma once

#include <smalti/scope/sums.hpp>

namespace smalti::detail {

/// The H for which H^H x is (beta, 0, ..., 0). If x already has that form, tau is 0.
template <class T>
struct reflector {
  T tau;
  real_of<T> beta;
  real_of<T> scale;  // An element of x, times `scale` and then `factor`, is that of v.
  T factor;

  SMALTI_INLINE T operator()(T x) const { return x * scale * factor; }
};

/// The reflector for the rows of x from `head` on, where x was dealt to the rows of A and `alpha` is its head.
template <class Matrix, class Column, class T>
SMALTI_INLINE reflector<T> reflector_of(const Matrix& A, const Column& x, step head, T alpha) {
  using real = real_of<T>;
  using traits = scalar_traits<real>;
  const auto tail_squares = [&](real scale) {
    return sum_down(A, after(head), [&](place i) { return squared_magnitude(x[i] * scale); });
  };
  // One plain pass nearly always serves. Squares that left the safe range are taken again at another scale.
  real scale = 1;
  real unscale = 1;
  real tail = tail_squares(1);
  const real plain = tail + squared_magnitude(alpha);
  const bool is_small = plain < traits::smallest_normal / (traits::epsilon * traits::epsilon);
  const bool is_large = plain > traits::largest / 4;
  if (anywhere(A.team(), is_small || is_large)) {
    constexpr real up = traits::rescale;
    constexpr real down = 1 / up;
    const real again = tail_squares(is_small ? up : down);
    if (is_small || is_large) {
      scale = is_small ? up : down;
      unscale = is_small ? down : up;
      tail = again;
    }
  }

  const T head_value = alpha * scale;
  const real squares = tail + squared_magnitude(head_value);
  const real inverse_beta = arch::copysign(arch::close_reciprocal_root(squares), -real_part(alpha));
  const T tau = T(1) - head_value * inverse_beta;
  const T inverse_tau = is_complex<T> ? conj(tau) * arch::close_reciprocal(squared_magnitude(tau))
                                      : T(arch::close_reciprocal(real_part(tau)));
  const bool is_done = tail == 0 && imag_part(alpha) == 0;
  return {is_done ? T(0) : tau, is_done ? real_part(alpha) : squares * inverse_beta * unscale, scale,
          is_done ? T(0) : inverse_tau * -inverse_beta};
}

/// Gives element i of v: 1 at the head, and after it what is stored.
template <class Values>
SMALTI_INLINE auto with_unit_head(step head, const Values& stored) {
  return [head, stored](place i) {
    using T = decltype(stored[i]);
    return i.index == head.index ? T(1) : stored[i];
  };
}

/// A reflector's tau, and the sign that its column of Q is to have.
template <class T>
struct signed_tau {
  T tau;
  real_of<T> sign = 1;
};

/// Overwrites reflectors with their product, from row and column Offset on. That in column k has its head in row
/// k + Offset, and tau_of(k, that column) gives its signed_tau.
template <int Offset, class Matrix, class Taus>
SMALTI_INLINE void multiply_reflectors(Matrix& A, Taus tau_of) {
  using T = typename Matrix::scalar;
  compact_sweep<direction::backward, Matrix::static_cols - Offset, Matrix::weight>(
      A.team(), A.cols() - Offset, [&](auto k) {
        const step head = advanced(k, Offset);
        auto column = A.column(k, from(head));
        const signed_tau<T> h = tau_of(k, column);
        const auto v = for_rows(A, from(head), with_unit_head(head, A.by_rows(column)));
        subtract_projection(A, from(head), after(head), v, h.tau);
        const T factor = h.tau * -h.sign;
        A.overwrite(cells(from(step{Offset, Offset, Offset}), at(head)), [&](place i, place /*j*/, T /*a*/) {
          return factor * v[i] + T(i.index == head.index ? h.sign : 0);
        });
      });
}

}  // namespace smalti::detail
