// Givens rotations.
#pragma once

#include <smalti/blas/require_entries.hpp>

namespace smalti {

/// The rotation [c s; -conj(s) c] that takes (a, b) to (r, 0).
template <class T>
struct givens_rotation {
  detail::real_of<T> c;
  T s, r;
  T z;  // What BLAS leaves in b: one number from which a real c and s follow, or a complex b itself
};

namespace detail {

template <class T>
SMALTI_INLINE real_of<T> largest_part(T x) {
  return maximum{}(arch::abs(real_part(x)), arch::abs(imag_part(x)));
}

/// The direction of r. BLAS gives a real r the sign of the larger of a and b, and a complex one the phase of a.
template <class T>
SMALTI_INLINE T phase_of_rotated(T a, [[maybe_unused]] T b) {
  if constexpr (is_complex<T>) {
    if (a == T(0)) return T(1);
    const T scaled = a / largest_part(a);
    return scaled / arch::sqrt(squared_magnitude(scaled));
  } else {
    return (arch::abs(a) > arch::abs(b) ? a : b) < 0 ? -1 : 1;
  }
}

}  // namespace detail

/// The rotation that zeroes b, with the signs of BLAS. c and s are right for all finite a and b, even if r overflows.
/// For other a or b they are NaN, unless b is zero.
template <class T>
SMALTI_INLINE givens_rotation<T> rotg(T a, detail::bare<T> b) {
  static_assert(detail::scalar_traits<T>::supported,
                "smalti::rotg: a must be a float, a double or an sm::complex. Convert it.");
  using real = detail::real_of<T>;
  if (b == T(0)) return {1, T(0), a, T(0)};
  const real scale = maximum{}(detail::largest_part(a), detail::largest_part(b));
  const T f = a / scale;
  const T g = b / scale;
  const real length = detail::arch::sqrt(detail::squared_magnitude(f) + detail::squared_magnitude(g));
  const T phase = detail::phase_of_rotated(a, b);
  givens_rotation<T> result{detail::real_part(detail::conj(phase) * f) / length, phase * detail::conj(g) / length,
                            phase * length * scale, b};
  if constexpr (!detail::is_complex<T>) {
    result.z = detail::arch::abs(a) > detail::arch::abs(b) ? result.s : (result.c != 0 ? 1 / result.c : 1);
  }
  return result;
}

#define SMALTI_DETAIL_REQUIRE_ROT(x, y, Sine) \
  SMALTI_DETAIL_REQUIRE_INPUT(rot, x)         \
  SMALTI_DETAIL_REQUIRE_EXCHANGE(rot, x, y)   \
  SMALTI_DETAIL_REQUIRE_MULTIPLIER(rot, s, Sine, x)

/// (x, y) = (c x + s y, c y - conj(s) x). For complex vectors, s may be real. It returns -i if the extents of argument
/// i do not fit.
template <class Scope, class X, class Y, class Sine, detail::if_scope<Scope> = 0>
SMALTI_INLINE int rot(Scope scope, X&& x, Y&& y, detail::real_of<detail::scalar_for<X>> c, Sine s) {
  SMALTI_DETAIL_REQUIRE_ROT(x, y, Sine)
  {
    using T = detail::scalar_for<X>;
    if (const int info = detail::pair_misfit(1, x, y)) return info;
    const auto sine = static_cast<detail::factor_for<Sine, T>>(s);
    const auto rotate = [&](detail::own_entry at, T a, T b) {
      at.put(x.view(), c * a + sine * b);
      at.put(y.view(), c * b - detail::conj(sine) * a);
    };
    return detail::update_entries(scope, x.view(), rotate, x.view(), y.view());
  }
}

}  // namespace smalti
