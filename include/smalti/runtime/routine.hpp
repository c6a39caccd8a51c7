// The in-kernel routine of an operation, with the scalars of a call. All of libsmalti's executors and kernels run it.
#pragma once

#include <smalti/blas/copy.hpp>
#include <smalti/blas/gemv.hpp>
#include <smalti/blas/product.hpp>
#include <smalti/blas/trmm.hpp>
#include <smalti/blas/trsm.hpp>
#include <smalti/lapack/det.hpp>
#include <smalti/lapack/gels.hpp>
#include <smalti/lapack/gelsy.hpp>
#include <smalti/lapack/gesv.hpp>
#include <smalti/lapack/inverse.hpp>
#include <smalti/lapack/ldlt_solve.hpp>
#include <smalti/lapack/polar.hpp>
#include <smalti/lapack/posv.hpp>
#include <smalti/lapack/potri.hpp>
#include <smalti/lapack/project_psd.hpp>
#include <smalti/runtime/cells.hpp>
#include <smalti/runtime/extras.hpp>
#include <smalti/runtime/signature.hpp>

namespace smalti::detail::runtime {

template <operation Op, class T>
using formula_for = formula<Op == operation::gemm   ? product::general
                            : Op == operation::trmm ? product::triangular
                                                    : product::rank_k,
                            Op == operation::herk && is_complex<T>>;

/// Sets call::failure, if there is one and the item failed. All who store there store the same.
template <class Team, class Result>
SMALTI_INLINE void report_failure([[maybe_unused]] Team team, [[maybe_unused]] Result result,
                                  [[maybe_unused]] int* failure) {
  if constexpr (is_same<Result, int>) {
    if (result != 0 && failure != nullptr && is_leader(team)) *failure = 1;
  }
}

/// Adjustments are the options of potrf and posv.
template <operation Op, class T, class... Adjustments>
struct routine {
  static constexpr operation op = Op;
  using result = conditional<Op == operation::det, T, conditional<Op == operation::logdet, log_determinant<T>, int>>;

  T alpha, beta;
  double shift, floor, threshold;

  SMALTI_INLINE explicit routine(const call& work)
      : alpha(value_of<T>(work.alpha)),
        beta(value_of<T>(work.beta)),
        shift(work.shift),
        floor(work.floor),
        threshold(work.threshold) {}

  template <class Team, class First, class... Others>
  SMALTI_INLINE result operator()(Team s, First A, Others... X) const {
    using o = operation;
    // clang-format off
    if constexpr (Op == o::copy)                        return copy_stored(s, A, X...);
    else if constexpr (Op == o::gemm)                   return multiply(s, A, X...);
    else if constexpr (Op == o::syrk || Op == o::herk)  return multiply(s, A, A, X...);
    else if constexpr (Op == o::gemv)                   return multiply_by_vector(s, A, X...);
    else if constexpr (Op == o::trsm || Op == o::trsv)  return trsm(s, alpha, A, X...);
    else if constexpr (Op == o::trmm)                   return trmm(s, alpha, A, X...);
    else if constexpr (Op == o::potrf)                  return potrf(s, A, adjustment<Adjustments>()...);
    else if constexpr (Op == o::potrs)                  return potrs(s, A, X...);
    else if constexpr (Op == o::posv)                   return posv(s, A, X..., adjustment<Adjustments>()...);
    else if constexpr (Op == o::potri)                  return potri(s, A);
    else if constexpr (Op == o::getrf)                  return getrf(s, A, X...);
    else if constexpr (Op == o::getrs)                  return getrs(s, A, X...);
    else if constexpr (Op == o::gesv)                   return gesv(s, A, X...);
    else if constexpr (Op == o::inverse)                return inverse(s, A, X...);
    else if constexpr (Op == o::det)                    return det(s, A, X...);
    else if constexpr (Op == o::logdet)                 return logdet(s, A, X...);
    else if constexpr (Op == o::ldlt)                   return ldlt(s, A, X...);
    else if constexpr (Op == o::ldlt_solve)             return solve_indefinite(s, A, X...);
    else if constexpr (Op == o::geqrf)                  return geqrf(s, A, X...);
    else if constexpr (Op == o::orgqr)                  return orgqr(s, A, X...);
    else if constexpr (Op == o::ormqr)                  return ormqr(s, A, X...);
    else if constexpr (Op == o::gels)                   return gels(s, A, X...);
    else if constexpr (Op == o::geqp3)                  return geqp3(s, A, X...);
    else if constexpr (Op == o::gelsy)                  return solve_least_norm(s, A, X...);
    else if constexpr (Op == o::syev)                   return syev(s, A, X...);
    else if constexpr (Op == o::project_psd)            return project_psd(s, A, X..., least_eigenvalue{threshold});
    else if constexpr (Op == o::gesvd)                  return gesvd(s, A, X...);
    else if constexpr (Op == extra::qr)                 return explicit_qr(s, A, X...);
    else if constexpr (Op == extra::slogdet)            return split_logdet(s, A, X...);
    else if constexpr (Op == extra::renumber)           return renumber_pivots(s, int(real_part(alpha)), A);
    else if constexpr (Op == extra::first_zero)         return find_first_zero(A);
    else if constexpr (Op == extra::truncate)           return divide_within_rank(s, threshold, A, X...);
    else                                                return polar(s, A, X...);
    // clang-format on
  }

 private:
  template <class Option>
  SMALTI_INLINE Option adjustment() const {
    return {is_same<Option, diagonal_shift> ? shift : floor};
  }

  template <class Team, class From, class To>
  SMALTI_INLINE static int copy_stored(Team s, From x, To y) {
    if constexpr ((To::form & form::triangle) == 0) {
      return copy(s, x, y);
    } else {
      copy_cells(s, x, y);
      return 0;
    }
  }

  template <class Team, class Left, class Right, class Result>
  SMALTI_INLINE int multiply(Team s, Left A, Right B, Result C) const {
    return evaluate<formula_for<Op, T>>(s, alpha, A, B, beta, C);
  }

  template <class Team, class Matrix, class X, class Y>
  SMALTI_INLINE int multiply_by_vector(Team s, Matrix A, X x, Y y) const {
    return multiply_vector<mirroring::none>(s, alpha, A, x, beta, y);
  }

  template <class Team, class Matrix, class Sides, class Pivots>
  SMALTI_INLINE static int solve_indefinite(Team s, Matrix A, Sides B, Pivots pivots) {
    return ldlt_solve(s, A, pivots, B);
  }

  template <class Team, class Matrix, class Columns, class Taus, class Sides, class Rank>
  SMALTI_INLINE int solve_least_norm(Team s, Matrix A, Columns columns, Taus tau, Sides B, Rank rank) const {
    const rank_and_info found = gelsy(s, A, columns, tau, B, rcond{threshold});
    if (is_leader(s)) rank.store(0, 0, found.rank);
    return found.info;
  }
};

/// getrs or ormqr, with its second operand transposed.
template <class Routine>
struct reversed : Routine {
  using Routine::Routine;

  template <class Team, class Matrix, class Vector, class Sides>
  SMALTI_INLINE int operator()(Team s, Matrix A, Vector steps, Sides B) const {
    return Routine::operator()(s, A, transposed(steps), B);
  }
};

}  // namespace smalti::detail::runtime
