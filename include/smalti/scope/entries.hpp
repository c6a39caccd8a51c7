// The walk behind the vector and entrywise routines: each entry of a shape goes to one member, with what the operands
// hold there. Views are dealt out like cards, in the order of their memory. Tiles stay with the members that hold them.
#pragma once

#include <smalti/scope/hold.hpp>

namespace smalti::detail {

/// One of the caller's entries.
struct own_entry {
  place i, j;
  bool stores;  // False in a copy of a grid, which keeps its tiles up to date but leaves memory alone

  template <class Target>
  SMALTI_INLINE void put(Target A, typename Target::scalar value) const {
    if constexpr (Target::is_tile) {
      A.registers.set_own(i, j, (Target::form & form::conjugated) != 0 ? conj(value) : value);
    } else if (stores) {
      A.store(i.index, j.index, value);
    }
  }
};

/// A vector as an input beside a matrix: entry (i, j) is its element i if ByRows, and otherwise its element j.
template <bool ByRows, class Vector>
struct repeated_vector {
  using scalar = typename Vector::scalar;
  static constexpr bool is_tile = Vector::is_tile;

  Vector elements;

  SMALTI_INLINE scalar load(int i, int j) const { return elements.load(ByRows ? i : j); }
};

/// Steps through the entries of a view that fall to one member.
template <class View>
class entry_cursor {
 public:
  SMALTI_INLINE entry_cursor(View A, unsigned rank, unsigned members)
      : length_(is_vector ? A.rows() : max(is_row_major ? A.cols() : A.rows(), 1)),
        lines_(A.rows() == 0 || A.cols() == 0 ? 0 : (is_row_major ? A.rows() : A.cols())),
        along_(is_vector ? rank : rank % length_),
        line_(is_vector ? 0 : rank / length_),
        members_(members) {}

  SMALTI_INLINE int row() const { return static_cast<int>(is_row_major ? line_ : along_); }
  SMALTI_INLINE int col() const { return static_cast<int>(is_row_major ? along_ : line_); }
  SMALTI_INLINE bool is_inside() const { return is_vector ? along_ < length_ : line_ < lines_; }
  SMALTI_INLINE bool is_stored() const { return is_inside() && form::stores(View::form, row(), col()); }

  SMALTI_INLINE void advance() {
    if constexpr (is_vector) {
      along_ += members_;
    } else {
      along_ += members_ % length_;
      const bool wraps = along_ >= length_;
      along_ -= wraps ? length_ : 0;
      line_ += members_ / length_ + (wraps ? 1 : 0);
    }
  }

 private:
  static constexpr bool is_vector = View::static_cols == 1;
  static constexpr bool is_row_major = !is_vector && View::static_col_stride == 1 && View::static_row_stride != 1;

  unsigned length_, lines_, along_, line_, members_;  // Unsigned, since a last step may pass 2^31
};

/// What an input holds at the next Depth entries.
template <int Depth, class Cursor, class Input>
SMALTI_INLINE auto fetch_entries(Cursor at, Input X) {
  slot_values<typename Input::scalar, Depth> fetched;
  repeat<Depth>([&](int d) {
    if (at.is_stored()) fetched.values[d] = X.load(at.row(), at.col());
    at.advance();
  });
  return fetched;
}

template <int Depth, class Cursor, class Visit, class... Fetched>
SMALTI_INLINE void visit_fetched(Cursor& at, Visit& visit, const Fetched&... fetched) {
  SMALTI_DETAIL_UNROLL
  for (int d = 0; d < Depth; ++d) {
    if (at.is_stored()) visit(own_entry{{0, at.row()}, {0, at.col()}, true}, fetched.values[d]...);
    at.advance();
  }
}

/// A load cannot pass a store that might alias it. So a member fetches several entries before it visits the first.
template <class Scope, class Shape, class Visit, class... Inputs>
SMALTI_INLINE void walk_views(Scope scope, Shape shape, Visit& visit, Inputs... inputs) {
  constexpr int bytes = sizeof(typename Shape::scalar);
  constexpr bool is_known = Shape::is_static && Scope::static_size != dynamic;
  constexpr index_t slots = ceil_div<index_t>(index_t{Shape::static_rows} * Shape::static_cols, Scope::static_size);
  constexpr index_t deepest = is_known ? max(64 / max(bytes, 4), 1) : (bytes > 8 ? 2 : 4);
  entry_cursor<Shape> at(shape, scope.rank(), scope.size());
  if constexpr (is_known && slots >= 1 && slots <= 64) {  // Unrolled in full, so that a local array can be registers
    constexpr int rounds = static_cast<int>(ceil_div(slots, deepest));
    constexpr int depth = ceil_div(static_cast<int>(slots), rounds);
    SMALTI_DETAIL_UNROLL
    for (int r = 0; r < rounds; ++r) visit_fetched<depth>(at, visit, fetch_entries<depth>(at, inputs)...);
  } else {
    SMALTI_DETAIL_NO_UNROLL
    while (at.is_inside()) visit_fetched<deepest>(at, visit, fetch_entries<deepest>(at, inputs)...);
  }
}

/// A copy of an input that is spread over the team as a tile of that Shape is.
template <class Shape, class Team, class Input>
SMALTI_INLINE auto as_registers(Team team, Input X) {
  using T = typename Input::scalar;
  register_matrix<T, Shape::static_rows, Shape::static_cols, Team> result(team);
  if constexpr (!Input::is_tile) {
    result.load(X);
  } else if constexpr (Input::is_transposed) {
    const auto held = hold(team, X);
    sweep_grid<direction::forward, Shape::static_cols, Team::cols, 2 * decltype(result)::weight>([&](auto k) {
      const auto column = result.by_rows(held.column(k, every()));
      result.update(cells(every(), at(k)), [&](place i, place /*j*/, T /*zero*/) { return column[i]; });
    });
  } else {
    result.update(cells(every(), every()), [&](place i, place j, T /*zero*/) {
      return (Input::form & form::conjugated) != 0 ? conj(X.registers.own(i, j)) : X.registers.own(i, j);
    });
  }
  return result;
}

template <class Shape, class Team, bool ByRows, class Vector>
SMALTI_INLINE auto as_registers(Team team, repeated_vector<ByRows, Vector> x) {
  using T = typename Vector::scalar;
  register_matrix<T, Shape::static_rows, Shape::static_cols, Team> result(team);
  const auto held = consult(team, x.elements);
  if constexpr (ByRows) {
    const auto down = result.by_rows(held.column(step{}, every()));
    result.update(cells(every(), every()), [&](place i, place /*j*/, T /*zero*/) { return down[i]; });
  } else {
    const auto across = result.by_columns(held.column(step{}, every()));
    result.update(cells(every(), every()), [&](place /*i*/, place j, T /*zero*/) { return across[j]; });
  }
  return result;
}

template <class Shape, bool Waits, class Team, class Visit, class... Held>
SMALTI_INLINE void walk_registers(Team team, Visit& visit, const Held&... held) {
  if constexpr (Waits) team.sync();
  const register_matrix<int, Shape::static_rows, Shape::static_cols, Team> owner(team);
  owner.template for_stored<Shape::form>([&](place i, place j) SMALTI_INLINE_LAMBDA {
    visit(own_entry{i, j, team.stores()}, held.own(i, j)...);
  });
}

template <class... Operands>
inline constexpr bool has_tile = (Operands::is_tile || ...);

/// Calls visit(entry, what each input holds there...) for each of the caller's entries that `shape` stores.
template <class Scope, class Shape, class Visit, class... Inputs>
SMALTI_INLINE void for_entries(Scope scope, [[maybe_unused]] Shape shape, Visit visit, Inputs... inputs) {
  if constexpr (has_tile<Shape, Inputs...>) {
    // Copies of the grid read the views too, and must be done before anything is stored.
    constexpr bool has_copies = Scope::is_grid || Scope::static_size != tile_grid<Scope>::static_size;
    const auto team = grid_in<tile_grid<Scope>>(synced(scope));
    walk_registers<Shape, has_copies && !(Inputs::is_tile && ...)>(team, visit, as_registers<Shape>(team, inputs)...);
  } else {
    walk_views(scope, shape, visit, inputs...);
  }
}

}  // namespace smalti::detail
