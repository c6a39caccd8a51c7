// Builds a symmetric matrix from its eigenvectors and new eigenvalues.
#pragma once

#include <smalti/scope/set_entries.hpp>

namespace smalti::detail {

template <class Matrix>
SMALTI_INLINE constexpr workload recompose_work() {
  return {method::cholesky, Matrix::static_rows, Matrix::static_cols, 0, sizeof(typename Matrix::scalar)};
}

/// Writes V diag(value(k)) V^T to the lower triangle L.
template <class Scope, class Vectors, class Value, class Triangle>
SMALTI_INLINE void recompose(Scope scope, Vectors V, Value value, Triangle L) {
  using T = typename Triangle::scalar;
  constexpr placement where = phase_placement<Scope>(recompose_work<Triangle>());
  run_on<where.rows, where.cols, false>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    const auto vectors = consult(team, V);
    auto held = hold(team, L, false);
    set_entries(held, [](int /*i*/, int /*j*/) { return T(0); });
    sweep<direction::forward, dynamic, 0>(thread{}, V.cols(), [&](auto k) {
      const auto column = vectors.column(k, every());
      const auto down = held.by_rows(column);
      const auto across = mapped(held.by_columns(column), [weight = value(k.index)](T v) { return v * weight; });
      held.update(lower_cells(every()), [&](place i, place j, T a) { return a + down[i] * across[j]; });
    });
    write_back(held, L);
  });
}

/// Copies the lower triangle of a whole matrix over the upper one. A view of one triangle is left as it is.
template <class Scope, class Matrix>
SMALTI_INLINE void complete_symmetric([[maybe_unused]] Scope scope, [[maybe_unused]] Matrix A) {
  if constexpr ((Matrix::form & form::triangle) == 0) {
    update_entries(
        no_trailing_sync(scope), lower(A), [&](own_entry at, auto below) { at.put(transposed(A), below); }, A);
  }
}

}  // namespace smalti::detail
