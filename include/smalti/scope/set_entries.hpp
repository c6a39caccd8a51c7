// Gives a matrix its first values. Unlike an update, this never reads memory that may not have been written.
#pragma once

#include <smalti/scope/map_fold.hpp>

namespace smalti::detail {

/// A(i, j) = value(i, j), for what `hold` made of a view.
template <class Matrix, class Value>
SMALTI_INLINE void set_entries(Matrix& A, Value value) {
  if constexpr (decltype(A.team())::is_grid) {
    A.update(cells(every(), every()), [&](place i, place j, auto /*old*/) { return value(i.index, j.index); });
  } else {
    update_entries(A.team(), A.view(), [&](own_entry at) { at.put(A.view(), value(at.i.index, at.j.index)); });
  }
}

/// Makes zero each element of a view or tile for which chosen(i, j) holds, and ends the call.
template <class Scope, class Matrix, class Chosen>
SMALTI_INLINE void zero_where(Scope scope, Matrix A, Chosen chosen) {
  update_entries(scope, A, [&](own_entry at) {
    if (chosen(at.i.index, at.j.index)) at.put(A, typename Matrix::scalar(0));
  });
}

}  // namespace smalti::detail
