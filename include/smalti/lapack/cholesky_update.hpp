// Rank-one changes of a Cholesky factor, by plane rotations of its columns against a vector.
#pragma once

#include <smalti/blas/trsm.hpp>
#include <smalti/lapack/potrf.hpp>

namespace smalti {
namespace detail {

/// The step that names the one column of a vector.
SMALTI_INLINE constexpr step only_column() { return {0, 0, 0}; }

/// Sets (l, x) = (c l + conj(s) x, c x - s l), where l is column k of L, from row k on. `head` stands in for x(k).
template <class Matrix, class Vector, class T>
SMALTI_INLINE void rotate_column(Matrix& L, Vector& x, step k, T head, real_of<T> c, T s) {
  const auto new_l = [&](place i, T l, T other) {
    return i.index == k.index ? T(c * real_part(l) + real_part(conj(s) * head)) : c * l + conj(s) * other;
  };
  const auto new_x = [&](place i, T l, T other) {
    return i.index == k.index ? c * head - s * real_part(l) : c * other - s * l;
  };
  if constexpr (decltype(L.team())::is_grid) {
    const auto column = x.by_rows(L.column(k, from(k)));
    const auto others = L.by_rows(x.column(only_column(), from(k)));
    L.update(cells(from(k), at(k)), [&](place i, place /*j*/, T l) { return new_l(i, l, others[i]); });
    x.update(cells(from(k), every()), [&](place i, place /*j*/, T other) { return new_x(i, column[i], other); });
  } else {  // In memory a line is no copy, so one member changes both elements of a pair.
    L.overwrite(cells(from(k), at(k)), [&](place i, place /*j*/, T l) {
      const T other = x.view().load(i.index);
      x.view().store(i.index, 0, new_x(i, l, other));
      return new_l(i, l, other);
    });
  }
}

/// Until its sweep is unrolled, a step with a rotate_column is several times as long as a plain update.
template <class Matrix, class Vector>
inline constexpr int rotation_weight = 3 * (Matrix::weight + Vector::weight);

/// Rotates x into the columns of L, one element at a time.
template <class Matrix, class Vector>
SMALTI_INLINE int update_factor(Matrix& L, Vector& x) {
  using T = typename Matrix::scalar;
  using real = real_of<T>;
  first_failure failure;
  sweep<direction::forward, Matrix::static_rows, rotation_weight<Matrix, Vector>>(L.team(), L.rows(), [&](auto k) {
    const real diagonal = real_part(L.column(k, at(k)).at(k));
    const T head = x.column(only_column(), at(k)).at(k);
    // A square-root filter counts on factors whose squares are out of range.
    const real scale = unit_scale(max(arch::abs(diagonal), arch::abs1(head)));
    const real square = squared_magnitude(diagonal * scale) + squared_magnitude(head * scale);
    const bool is_zero = square == 0;
    const real inverse_root = arch::close_reciprocal_root(is_zero ? real(1) : square);
    rotate_column(L, x, k, head, is_zero ? real(1) : diagonal * scale * inverse_root, head * scale * inverse_root);
    failure.note(k, is_zero || !(square * inverse_root <= scale * scalar_traits<T>::largest));
  });
  return failure.info();
}

/// Solves L p = x, and extends p to a unit vector, which is possible only if the result is positive definite. The
/// rotations that take this vector to its last axis take x out of L.
template <class Matrix, class Vector>
SMALTI_INLINE int downdate_factor(Matrix& L, Vector& x) {
  using T = typename Matrix::scalar;
  using real = real_of<T>;
  constexpr int steps = Matrix::static_rows;
  substitute<form::lower>(L, x, divisors_of<real_divisor<T>>(L, x));

  first_failure failure;
  real square = 1;
  sweep<direction::forward, steps, Vector::weight>(L.team(), L.rows(), [&](auto k) {
    square -= squared_magnitude(x.column(only_column(), at(k)).at(k));
    failure.note(k, !(square >= scalar_traits<T>::smallest_normal));
  });
  if (failure.info() != 0 && !decltype(L.team())::is_grid) return failure.info();  // Grids in a warp stay in step.

  real root = arch::sqrt(square);
  sweep<direction::backward, steps, rotation_weight<Matrix, Vector>>(L.team(), L.rows(), [&](auto k) {
    const T p = x.column(only_column(), at(k)).at(k);
    square += squared_magnitude(p);
    const real inverse_root = arch::close_reciprocal_root(square);
    rotate_column(L, x, k, T(0), root * inverse_root, -p * inverse_root);
    root = square * inverse_root;
  });
  return failure.info();
}

template <bool Adds, class Scope, class Matrix, class Vector>
SMALTI_INLINE int change_by_rank_one(Scope scope, Matrix L, Vector x) {
  if (const int info = system_misfit(L, 1, x, 2)) return info;
  constexpr workload work{method::cholesky, Matrix::static_rows, Matrix::static_cols, static_sides<Vector>,
                          sizeof(typename Matrix::scalar)};
  constexpr placement where = placement_of<Scope, Matrix, Vector>(work);
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto factor = hold(team, L);
    auto vector = hold(team, x);
    int info = 0;
    if constexpr (Adds) {
      info = update_factor(factor, vector);
    } else {
      info = downdate_factor(factor, vector);
    }
    write_back(factor, L, Adds || info == 0);
    write_back(vector, x);
    return info;
  });
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_RANK_ONE_CHANGE(routine, L, x) \
  SMALTI_DETAIL_REQUIRE_FACTOR(routine, L)                   \
  SMALTI_DETAIL_REQUIRE_SYSTEM(routine, L, x)                \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, x)

/// Overwrites a Cholesky factor L, which may be singular, with that of L L^H + x x^H. It uses x as workspace. Returns
/// 0; k if the new L(k, k) is the first that is zero or not finite; or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Vector, detail::if_scope<Scope> = 0>
SMALTI_INLINE int cholesky_update(Scope scope, Matrix&& L, Vector&& x) {
  SMALTI_DETAIL_REQUIRE_RANK_ONE_CHANGE(cholesky_update, L, x)
  { return detail::change_by_rank_one<true>(scope, detail::as_lower(L.view()), x.view()); }
}

/// Overwrites a Cholesky factor L with that of L L^H - x x^H. It uses x as workspace. Returns 0; k if pivot k of that
/// matrix is not positive, leaving L unchanged; or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Vector, detail::if_scope<Scope> = 0>
SMALTI_INLINE int cholesky_downdate(Scope scope, Matrix&& L, Vector&& x) {
  SMALTI_DETAIL_REQUIRE_RANK_ONE_CHANGE(cholesky_downdate, L, x)
  { return detail::change_by_rank_one<false>(scope, detail::as_lower(L.view()), x.view()); }
}

}  // namespace smalti
