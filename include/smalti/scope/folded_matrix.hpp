// A copy of a lower triangle, in the shared memory that a batched kernel gives a grid as its relays.
//
// The room in shared memory limits how many warps can hide each other's waits. So the short columns of a triangle's
// right half fill the gaps above those of its left half. Unlike in a packed triangle, each slot is at a constant
// distance from one of two addresses, and the members of a warp meet in no bank.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/scope/cell.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// The least odd multiple of `unit` that is at least `least`.
SMALTI_INLINE constexpr int odd_multiple(int least, int unit) { return (ceil_div(least, unit) | 1) * unit; }

struct fold {
  int leading;  // From column to column
  int left;     // The columns of the left half. The right one is whole slots.

  SMALTI_INLINE constexpr int elements() const { return leading * left; }
};

SMALTI_INLINE constexpr fold fold_of(int n, int grid_rows, int grid_cols) {
  return {odd_multiple(n + grid_cols, grid_rows), n - n / 2 / grid_cols * grid_cols};
}

/// The relay that each grid column needs, so that together they hold so many elements.
SMALTI_INLINE constexpr int relay_bytes_to_hold(int elements, int grid_rows, int grid_cols, int scalar_bytes) {
  return odd_multiple(elements, grid_rows * grid_cols) / grid_cols * scalar_bytes;
}

/// It has the members of in_place_matrix. The view is in global memory.
template <class Grid, class View>
class folded_matrix {
 public:
  using scalar = typename View::scalar;

  SMALTI_INLINE folded_matrix(Grid grid, View view)
      : grid_(grid), view_(view), data_(static_cast<scalar*>(grid.relay()) - grid.col() * relay_length) {
    grid_.sync();
    for_each_element(true, [](scalar* copy, const scalar* original) { arch::copy_async<1>(copy, original); });
    arch::commit_copies();
    arch::wait_for_copies();
    grid_.sync();
  }

  SMALTI_INLINE constexpr int rows() const { return n; }

  SMALTI_INLINE auto element(spot i, spot j) const { return column(j)[i]; }

  SMALTI_INLINE auto column(spot j) const {
    return line_of_cells([top = top_of(j)](spot i) { return cell_at(top + i.offset + i.low); });
  }

  SMALTI_INLINE auto cross(spot j) const {
    return line_of_cells(
        [*this, j, down = column(j)](spot i) { return either(at_most(j, i), down[i], element(j, i)); });
  }

  SMALTI_INLINE auto diagonal() const {
    return line_of_cells([*this](spot i) { return element(i, i); });
  }

  SMALTI_INLINE void write_back(bool wanted) const {
    grid_.sync();
    for_each_element(wanted && grid_.stores(), [](const scalar* copy, scalar* original) {
      observed(original, access::write) = observed(copy, access::read);
    });
  }

 private:
  static constexpr int n = View::static_rows;
  static constexpr int relay_length = Grid::relay_bytes / sizeof(scalar);
  static constexpr int leading = fold_of(n, Grid::rows, Grid::cols).leading;
  static constexpr int left = fold_of(n, Grid::rows, Grid::cols).left;
  static_assert(relay_length * Grid::cols >= leading * left, "The relays are too small.");

  /// Where row 0 of column j would be.
  SMALTI_INLINE scalar* top_of(spot j) const {
    constexpr int slot = Grid::cols;
    const int back = n - 1 - j.low;
    const int rounded = back / slot == (n - 1 - j.high) / slot ? back & -slot : (back - j.offset) & -slot;
    const int on_left = j.offset * leading + (j.low * leading + slot);
    const int on_right = (back * leading + rounded + slot - n) - j.offset * leading;
    return data_ + (at_most(spot_of(left), j) ? on_right : on_left);
  }

  /// Calls visit(copy, original) for each element. Grids that share a warp do one triangle after another together, so
  /// that an access touches few lines of global memory.
  template <class Visit>
  SMALTI_INLINE void for_each_element(bool wanted, Visit visit) const {
    if constexpr (Grid::static_size >= arch::warp_size) {
      if (wanted) share_out<Grid::rows, Grid::cols>(grid_.rank(), view_, 0, visit);
    } else {
      SMALTI_DETAIL_NO_UNROLL
      for (int owner = 0; owner < arch::warp_size; owner += Grid::static_size) {
        auto* const original = arch::shuffle(arch::full_mask, wanted ? view_.data() : nullptr, owner);
        const int distance = (owner - arch::lane() + grid_.rank()) / Grid::rows * relay_length;
        if (original != nullptr) share_out<16, 2>(arch::lane(), view_.with_data(original), distance, visit);
      }
    }
  }

  /// The same for one of Down x Across members, and the copy that lies `distance` past the caller's own.
  template <int Down, int Across, class Visit>
  SMALTI_INLINE void share_out(unsigned rank, View original, int distance, Visit visit) const {
    const static_share<n, Down> my_rows{static_cast<int>(rank % Down)};
    const static_share<n, Across> my_cols{static_cast<int>(rank / Down)};
    const View mine = original.moved(my_rows.seat, my_cols.seat);
    my_cols.each(spot_of(0), [&](spot j) SMALTI_INLINE_LAMBDA {
      my_rows.each(j, [&](spot i) { visit(element(i, j).address + distance, mine.address(i.low, j.low)); });
    });
  }

  Grid grid_;
  View view_;
  scalar* data_;
};

}  // namespace smalti::detail
