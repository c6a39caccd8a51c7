// Exchanges two rows or two columns of what `hold` made.
#pragma once

#include <smalti/scope/hold.hpp>

namespace smalti::detail {

/// The operand, held so that exchange_rows can take it. A lone member moves rows between its registers. That is quicker
/// than labels, since its finished rows then drop out of the later steps.
template <class Team, class Operand>
SMALTI_INLINE auto hold_for_exchanges(Team team, Operand A) {
  if constexpr (is_lone<Team>) {
    return hold(team, A);
  } else {
    return hold<relabelled_axis>(team, A);
  }
}

/// Exchanges column k with column p, which is not before it.
template <class Matrix>
SMALTI_INLINE void exchange_columns(Matrix& A, step k, int p) {
  using T = typename Matrix::scalar;
  if constexpr (is_in_registers<Matrix>) {
    const step other{p, k.low, A.cols() - 1};
    const auto in_k = A.by_rows(A.column(k, every()));
    const auto in_other = A.by_rows(A.column(other, every()));
    A.update(cells(every(), at(other)), [&](place i, place /*j*/, T /*a*/) { return in_k[i]; });
    A.update(cells(every(), at(k)), [&](place i, place /*j*/, T /*a*/) { return in_other[i]; });
  } else {
    hold(A.team(), transposed(A.view())).exchange_rows(k.index, p);
  }
}

/// Likewise for rows. Unless the team is_lone, lines of columns and what was dealt from them follow the exchange.
template <class Matrix>
SMALTI_INLINE void exchange_rows(Matrix& A, step k, int p) {
  if constexpr (is_lone<decltype(A.team())>) {
    mirror<Matrix&, true, false> turned{A};
    exchange_columns(turned, k, p);
  } else {
    A.exchange_rows(k.index, p);
  }
}

}  // namespace smalti::detail
