// Brings a call's operands, views or tiles, into the form that its team works on, and puts the results back.
#pragma once

#include <smalti/scope/memory_matrix.hpp>
#include <smalti/scope/sweep.hpp>
#include <smalti/scope/tile.hpp>

namespace smalti::detail {

template <class Matrix>
inline constexpr bool is_in_registers = decltype(declared<Matrix>().team())::is_grid;

/// The operand, to be changed: a copy in the registers of a grid, or the view itself for any other team.
/// A matrix whose rows will be exchanged takes a relabelled_axis. Memory is read only if its contents `matter`.
template <template <int, int> class RowAxis = cyclic_axis, class Team, class Operand>
SMALTI_INLINE auto hold([[maybe_unused]] Team team, Operand A, [[maybe_unused]] bool matter = true) {
  using T = typename Operand::scalar;
  if constexpr (!Team::is_grid) {
    return memory_matrix<Team, Operand>(team, A);
  } else if constexpr (!Operand::is_tile) {
    register_matrix<T, Operand::static_rows, Operand::static_cols, Team> loaded(team);
    if (matter) loaded.load(A);
    return register_matrix<T, Operand::static_rows, Operand::static_cols, Team, RowAxis>(team, loaded);
  } else if constexpr (Operand::is_transposed || (Operand::form & form::conjugated) != 0) {
    using registers = typename Operand::registers_type;
    return mirror<registers, Operand::is_transposed, (Operand::form & form::conjugated) != 0>{A.registers};
  } else {
    return register_matrix<T, Operand::static_rows, Operand::static_cols, Team, RowAxis>(team, A.registers);
  }
}

/// The operand, only to be read. A view stays in memory, and needs no barrier since nothing writes it.
template <class Team, class Operand>
SMALTI_INLINE auto consult([[maybe_unused]] Team team, Operand A) {
  if constexpr (Operand::is_tile) {
    return hold(team, A);
  } else {
    return memory_matrix<thread, Operand>({}, A);
  }
}

/// A *= factor. With a factor of zero, A is not read.
template <class Matrix>
SMALTI_INLINE void scale(Matrix& A, typename Matrix::scalar factor) {
  using T = typename Matrix::scalar;
  // Skipping a real 1 saves nothing in registers, where the branch makes a second copy of A.
  constexpr bool skips_one = Matrix::weight == 0 || is_complex<T>;
  if (factor == T(0)) {
    A.clear();
  } else if (!skips_one || factor != T(1)) {
    A.update(cells(every(), every()), [&](place /*i*/, place /*j*/, T a) { return factor * a; });
  }
}

/// The matrix with every row moved to the member and slot that its index names.
template <class T, int Rows, int Cols, class Grid>
SMALTI_INLINE auto in_order(const register_matrix<T, Rows, Cols, Grid, relabelled_axis>& A) {
  register_matrix<T, Rows, Cols, Grid> result(A.team());
  sweep_grid<direction::forward, Rows, Grid::rows, 2 * decltype(result)::weight>([&](auto k) {
    const auto row = result.by_columns(A.row(A.locate(k), every()));
    result.update(cells(at(k), every()), [&](place /*i*/, place j, T /*zero*/) { return row[j]; });
  });
  return result;
}

template <class Matrix>
SMALTI_INLINE const Matrix& in_order(const Matrix& A) {
  return A;
}

/// The registers behind what `hold` made of a tile.
template <class Matrix, bool Transposed, bool Conjugated>
SMALTI_INLINE const Matrix& in_order(const mirror<Matrix, Transposed, Conjugated>& A) {
  return A.inner;
}

/// Puts what `hold` made back into its operand, if `wanted`. Work that was done in memory is there already.
template <class Held, class Operand>
SMALTI_INLINE void write_back([[maybe_unused]] const Held& held, [[maybe_unused]] Operand A,
                              [[maybe_unused]] bool wanted = true) {
  if constexpr (Operand::is_tile) {
    const auto& result = in_order(held);
    constexpr unsigned stored = Operand::is_transposed ? form::transposed(Operand::form) : Operand::form;
    A.registers.template for_stored<stored>([&](place i, place j) {
      if (wanted) A.registers.set_own(i, j, result.own(i, j));
    });
  } else if constexpr (decltype(held.team())::is_grid) {
    held.store(A, wanted);
  }
}

}  // namespace smalti::detail
