// Tiles: static-size matrices in a scope's registers. Calls on tiles chain with no memory traffic.
#pragma once

#include <smalti/core/view.hpp>
#include <smalti/scope/mirror.hpp>
#include <smalti/scope/placement.hpp>

namespace smalti {

namespace detail {

template <class Scope>
using tile_grid = grid<tile_placement<Scope>().rows, tile_placement<Scope>().cols>;

/// What lower, upper, transposed and the like make of a tile. It refers to the tile's registers.
template <class Registers, bool Transposed = false, unsigned Form = form::general>
struct tile_view {
  using scalar = typename Registers::scalar;
  using registers_type = bare<Registers>;
  static constexpr int static_rows = Transposed ? Registers::static_cols : Registers::static_rows;
  static constexpr int static_cols = Transposed ? Registers::static_rows : Registers::static_cols;
  static constexpr unsigned form = Form;
  static constexpr bool is_static = true;
  static constexpr bool is_writable = !is_const<Registers>;
  static constexpr bool is_tile = true;
  static constexpr bool is_transposed = Transposed;

  Registers& registers;

  SMALTI_INLINE constexpr int rows() const { return static_rows; }
  SMALTI_INLINE constexpr int cols() const { return static_cols; }
  SMALTI_INLINE tile_view view() const { return *this; }
  SMALTI_INLINE tile_view<Registers, !Transposed, form::transposed(Form)> transpose() const { return {registers}; }

  template <unsigned Other>
  SMALTI_INLINE tile_view<Registers, Transposed, Other> with_form() const {
    return {registers};
  }
};

/// Whether a scope may use the operand: any view, and the tiles that are spread over it.
template <class Scope, class View>
SMALTI_INLINE constexpr bool belongs_to() {
  if constexpr (View::is_tile) {
    return is_same<decltype(declared<View>().registers.team()), tile_grid<Scope>> && Scope::static_size != dynamic;
  } else {
    return true;
  }
}

template <class Operand>
inline constexpr bool is_transposed_tile = false;
template <class Registers, unsigned Form>
inline constexpr bool is_transposed_tile<tile_view<Registers, true, Form>> = true;

}  // namespace detail

/// A Rows x Cols matrix spread over the registers of the members of Scope. Each member declares the same tile.
template <class T, int Rows, int Cols, class Scope>
class tile {
  static_assert(Scope::static_size != dynamic,
                "smalti::tile: the scope's size must be known. Use sm::block<Threads>{} in place of sm::block{}.");
  static_assert(!Scope::is_block || Scope::static_size == dynamic || Scope::static_size % 32 == 0,
                "smalti::tile: the block must be whole warps. Use a multiple of 32 threads, or sm::warp{}.");
  static_assert(Rows >= 1 && Cols >= 1,
                "smalti::tile: the extents must be static and positive. Load from sm::matrix<R, C>(p).");

  using registers = detail::register_matrix<detail::own_element<T>, detail::max(Rows, 1), detail::max(Cols, 1),
                                            detail::tile_grid<Scope>>;

 public:
  /// A tile of zeros.
  SMALTI_INLINE explicit tile(Scope scope) : registers_(detail::grid_in<detail::tile_grid<Scope>>(scope)) {}

  SMALTI_INLINE constexpr int rows() const { return Rows; }
  SMALTI_INLINE constexpr int cols() const { return Cols; }

  // What the functions of core/form.hpp ask of an operand.
  static constexpr bool owns_elements = true;
  SMALTI_INLINE detail::tile_view<registers> view() { return {registers_}; }
  SMALTI_INLINE detail::tile_view<const registers> view() const { return {registers_}; }

 private:
  registers registers_;
};

/// Sets each element of a tile: A(i, j) = change(i, j, A(i, j)). It returns 0, as the form for views does.
template <class Scope, class T, int Rows, int Cols, class Owner, class Change, detail::if_scope<Scope> = 0>
SMALTI_INLINE int transform(Scope /*scope*/, tile<T, Rows, Cols, Owner>& A, Change change) {
  static_assert(detail::belongs_to<Scope, decltype(A.view())>(),
                "smalti::transform: A is a tile of another scope. Make the call with the scope that loaded it.");
  auto& registers = A.view().registers;
  registers.template for_stored<detail::form::general>([&](detail::place i, detail::place j) {
    registers.set_own(i, j, change(i.index, j.index, registers.own(i, j)));
  });
  return 0;
}

/// A tile with the elements of a static-size view. Of a triangle, only the triangle is read, and the rest is zero.
template <class Scope, class View, detail::if_scope<Scope> = 0>
SMALTI_INLINE auto load(Scope scope, View from) {
  static_assert(detail::is_view<View>, "smalti::load: the source must be a view. Wrap a pointer in sm::matrix<R, C>.");
  if constexpr (detail::is_view<View>) {
    using T = typename View::scalar;
    tile<T, View::static_rows, View::static_cols, decltype(detail::synced(scope))> result(scope);
    if constexpr ((View::form & detail::form::unit_diagonal) != 0) {
      transform(scope, result, [](int i, int j, T /*zero*/) { return T(i == j ? 1 : 0); });
    }
    result.view().registers.load(from);
    detail::finish(scope);  // Any member may now overwrite the source.
    return result;
  } else {
    return from;
  }
}

/// Writes a tile to a view of the same static size. Of a triangle, only the triangle is written.
template <class Scope, class T, int Rows, int Cols, class Owner, class View, detail::if_scope<Scope> = 0>
SMALTI_INLINE void store(Scope scope, const tile<T, Rows, Cols, Owner>& A, View to) {
  static_assert(detail::belongs_to<Scope, decltype(A.view())>(),
                "smalti::store: A is a tile of another scope. Make the call with the scope that loaded it.");
  static_assert(detail::is_view<View>, "smalti::store: the target must be a view. Wrap a pointer in sm::matrix<R, C>.");
  if constexpr (detail::is_view<View>) {
    constexpr bool same_extents = View::static_rows == Rows && View::static_cols == Cols;
    static_assert(same_extents,
                  "smalti::store: the view must have the tile's static extents. Use sm::submatrix<R, C>.");
    static_assert(View::is_writable, "smalti::store: the view is const. Make it from a pointer to non-const.");
    static_assert(detail::is_same<detail::own_element<T>, typename View::scalar>,
                  "smalti::store: the tile and the view must hold the same scalar type. Convert one of them.");
    if constexpr (same_extents && View::is_writable) A.view().registers.store(to);
  }
  detail::finish(scope);
}

template <class Scope, class View, class T, int Rows, int Cols, class Owner, detail::if_scope<Scope> = 0,
          detail::enable_if<detail::is_view<View>> = 0>
SMALTI_INLINE void store(Scope /*scope*/, View /*to*/, const tile<T, Rows, Cols, Owner>& /*A*/) {
  static_assert(!detail::is_view<View>, "smalti::store: the tile comes first, and the view last. Exchange them.");
}

/// Element (i, j) of a tile, in every member. All pass the same i and j, which lie within the tile.
template <class Scope, class T, int Rows, int Cols, class Owner, detail::if_scope<Scope> = 0>
SMALTI_INLINE T element(Scope /*scope*/, const tile<T, Rows, Cols, Owner>& A, int i, int j = 0) {
  static_assert(detail::belongs_to<Scope, decltype(A.view())>(),
                "smalti::element: A is a tile of another scope. Make the call with the scope that loaded it.");
  return A.view().registers.column({j, 0, Cols - 1}, detail::every()).at({i, 0, Rows - 1});
}

}  // namespace smalti
