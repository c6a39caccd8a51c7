// The QR factorisation with column pivoting.
//
// LAPACK keeps the column norms in a workspace, and must take them again when cancellation has worn them down. Here
// every step takes them afresh, which costs a multiply-add for each element that the step updates anyway.
#pragma once

#include <smalti/lapack/geqrf.hpp>
#include <smalti/scope/set_entries.hpp>

namespace smalti {
namespace detail {

template <class T>
struct column_length {
  T squares;
  int index;
};

/// The first of the longest columns in the rows and columns from k on, where each element is first multiplied by
/// `scale`. A sum that is not finite counts as the largest number.
template <class Matrix, class T>
SMALTI_INLINE column_length<T> longest_column_at(const Matrix& A, step k, T scale) {
  const auto ordered = [](T squares) {
    return squares <= scalar_traits<T>::largest ? squares : T(scalar_traits<T>::largest);
  };
  const auto team = A.team();
  if constexpr (is_in_registers<Matrix>) {
    const auto squares = for_columns(A, from(k), [&](place j) {
      return ordered(sum_down(A, from(k), [&](place i) { return squared_magnitude(A.own(i, j) * scale); }));
    });
    // The search runs down a grid column, so the sums are dealt to the grid's rows.
    using grid_type = bare<decltype(team)>;
    register_line<false, T, grid_type, typename Matrix::col_axis, span<relation::from>> line(team, A.column_order(),
                                                                                             from(k), 0, squares);
    const cyclic_axis<Matrix::static_cols, grid_type::rows> seats{team.row()};
    const auto dealt = line.template deal<true>(seats);
    const step longest{first_largest(team, seats, dealt, from(k)).index, k.low, A.cols() - 1};
    return {line.at(longest), longest.index};
  } else {
    const auto longer = [](column_length<T> a, column_length<T> b) {
      return b.squares > a.squares || (b.squares == a.squares && b.index < a.index) ? b : a;
    };
    column_length<T> best{0, k.index};
    team.sync();
    for (int j = k.index + team.rank(); j < A.cols(); j += team.size()) {
      T squares = 0;
      for (int i = k.index; i < A.rows(); ++i) squares += squared_magnitude(A.view().load(i, j) * scale);
      best = longer(best, {ordered(squares), j});
    }
    return reduce(undelegated(team), best, longer);
  }
}

/// One plain pass nearly always serves. Squares that left the safe range are taken again at another scale.
template <class Matrix>
SMALTI_INLINE int longest_column(const Matrix& A, step k) {
  using T = typename Matrix::scalar;
  using traits = scalar_traits<T>;
  T scale = 1;
  int index = 0;
  SMALTI_DETAIL_NO_UNROLL
  for (int pass = 0; pass < 2; ++pass) {
    const column_length<T> found = longest_column_at(A, k, scale);
    index = found.index;
    if (found.squares < traits::smallest_normal / traits::epsilon) scale = traits::rescale;
    if (found.squares == traits::largest) scale = 1 / traits::rescale;
    if (!anywhere(A.team(), scale != 1)) break;
  }
  return index;
}

template <class Scope, class Matrix, class Columns, class Taus>
SMALTI_INLINE int pivoted_qr(Scope scope, Matrix A, Columns columns, Taus tau) {
  using T = typename Matrix::scalar;
  constexpr placement where = placement_of<Scope, Matrix>(qr_work<Matrix>());
  const auto numbers = transposed(part<Matrix::static_cols, 1>(columns, 0, 0, A.cols(), 1));
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold(team, A);
    auto order = hold(team, numbers, false);  // One more row, which is exchanged with the rest
    set_entries(order, [](int /*i*/, int j) { return j + 1; });
    constexpr int weight = 8 * decltype(held)::weight;  // A step is so much longer than a plain update.
    constexpr int length = (weight / 2 + 88) * int{sizeof(T) / sizeof(float)};  // The mean step, as compiled for sm_90
    auto taus = ledger_for<static_steps<Matrix>>(team, tau);
    first_failure failure;
    cached_sweep<static_steps<Matrix>, weight, length>(team, tau.rows(), [&](auto k) {
      const int longest = longest_column(held, k);
      exchange_columns(held, k, longest);
      exchange_columns(order, k, longest);
      reflect_column(held, k, [&](reflector<T> h) {
        taus.enter(k, h.tau);
        failure.note(k, !(arch::abs(h.beta) <= scalar_traits<T>::largest));
        return h.beta;
      });
    });
    write_back(held, A);
    write_back(order, numbers);
    taus.store();
    return failure.info();
  });
}

/// LAPACK's info for the run-time extents of the arguments of geqp3.
template <class Matrix, class Columns, class Taus>
SMALTI_INLINE int pivoted_qr_misfit(Matrix A, Columns columns, Taus tau) {
  if (A.rows() < 0 || A.cols() < 0) return -1;
  if (columns.rows() != A.cols()) return -2;
  return tau.rows() != min(A.rows(), A.cols()) ? -3 : 0;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_PIVOTED_QR(routine, A, columns, tau)                                                     \
  SMALTI_DETAIL_REQUIRE_QR(routine, A, tau)                                                                            \
  SMALTI_DETAIL_REQUIRE_REAL(routine, A)                                                                               \
  SMALTI_DETAIL_REQUIRE(routine, (detail::is_same<typename detail::pivot_view_for<decltype(columns)>::scalar, int>),   \
                        "columns must be an int* or a vector view of int. Check the order of the arguments.")          \
  SMALTI_DETAIL_REQUIRE(routine, detail::pivot_view_for<decltype(columns)>::is_writable,                               \
                        "columns is overwritten, so it cannot be const. Pass an int*.")                                \
  SMALTI_DETAIL_REQUIRE(                                                                                               \
      routine,                                                                                                         \
      (detail::pivot_view_for<decltype(columns)>::static_cols == 1 &&                                                  \
       detail::may_equal(detail::pivot_view_for<decltype(columns)>::static_rows, SMALTI_DETAIL_VIEW(A)::static_cols)), \
      "columns must be a vector with an element for each column of A. Check its size.")

/// Factors an m x n matrix as A P = Q R, so that the diagonal of R falls in magnitude. Overwrites A and tau as geqrf
/// does. Column j of A P is column columns[j] of A, counted from 1. Returns 0; k if R(k, k) is the first that is not
/// finite; or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Columns, class Taus, detail::if_scope<Scope> = 0>
SMALTI_INLINE int geqp3(Scope scope, Matrix&& A, Columns columns, Taus&& tau) {
  SMALTI_DETAIL_REQUIRE_PIVOTED_QR(geqp3, A, columns, tau)
  {
    const auto order = detail::pivot_view(columns, A.cols());
    if (const int info = detail::pivoted_qr_misfit(A.view(), order, tau.view())) return info;
    return detail::pivoted_qr(scope, A.view(), order, tau.view());
  }
}

}  // namespace smalti
