// One-sided Jacobi in registers. Each grid row is a seat with a few whole columns, so a rotation moves nothing.
//
// Half of a seat's columns are at home, and half are guests. The guests visit every seat of their group. Then the group
// splits, the home columns going to one half and the guests to the other, and so on down to single seats.
#pragma once

#include <smalti/lapack/jacobi.hpp>
#include <smalti/lapack/sorting.hpp>
#include <smalti/scope/workload.hpp>

namespace smalti::detail {

template <class T, int Rows, int Cols, class Grid>
class register_tournament {
  using real = real_of<T>;
  using axis = cyclic_axis<Rows, Grid::cols>;
  static constexpr int length = axis::slots;
  static constexpr int count = players_a_seat(Cols, Grid::rows);
  static constexpr int homes = count / 2;

 public:
  template <class Matrix>
  SMALTI_INLINE register_tournament(Grid grid, Matrix A, rescaling<real> scale) : grid_(grid), axis_{grid.col()} {
    const cyclic_axis<Cols, Grid::rows> seats{grid.row()};
    const Matrix mine = A.moved(axis_.seat, seats.seat);
    repeat<count>([&](int p) {
      player& x = players_[p];
      x.number = seats.index(p);
      x.size = {0, 1};
      repeat<length>([&](int e) {
        x.values[e] = seats.is_real(p) && axis_.is_real(e) ? scale(mine.load(axis::first(e), seats.first(p))) : T(0);
      });
    });
  }

  /// Rotates every pair once, and tells whether another sweep is needed.
  SMALTI_INLINE bool sweep(jacobi_judge<T>& judge) {
    constexpr int run = floor_power_of_two(32 / max(homes, 1));  // A gain at most doubles in a rotation.
    SMALTI_DETAIL_NO_UNROLL
    for (int group = Grid::rows; group >= 1; group /= 2) {
      if (group < Grid::rows) trade_places((grid_.row() & group) != 0);
      SMALTI_DETAIL_NO_UNROLL
      for (int first = group; first < 2 * group; first += run) {
        if (group == Grid::rows || 2 * group >= run) refresh();
        visit(judge, first, min(first + run, 2 * group));
      }
    }
    repeat<count * count>([&](int pair) {
      const int p = pair / count;
      const int q = pair % count;
      if (p < q && (p < homes) == (q < homes)) play(judge, players_[p], players_[q]);
    });
    return judge.needs_another_sweep([&](bool mine) { return grid_.column_max(mine ? 1U : 0U) != 0; });
  }

  /// Writes the columns to G from the longest to the shortest, and their true lengths to sigma.
  template <class Matrix, class Values>
  SMALTI_INLINE void finish(Matrix G, Values sigma, rescaling<real> scale) {
    refresh();
    slot_values<keyed<real>, count> keys;
    repeat<count>([&](int p) {
      const player& x = players_[p];
      keys.values[p] = {x.number < Cols && scale.is_finite() ? -x.size.squares : 0, x.number};
    });
    const auto ranks = ranks_of(grid_, keys);
    repeat<count>([&](int p) {
      const player& x = players_[p];
      if (!grid_.stores() || x.number >= Cols) return;
      if (grid_.col() == 0) sigma.store(ranks.values[p], 0, scale.undo(arch::sqrt(x.size.squares)));
      const Matrix to = G.moved(axis_.seat, ranks.values[p]);
      repeat<length>([&](int e) {
        // Waiting for a neighbour can change the sign of a zero, which the sum drops.
        if (axis_.is_real(e)) to.store(axis::first(e), 0, x.values[e] + T(0));
      });
    });
  }

 private:
  struct player {
    T values[length];
    column_size<real> size;
    int number;
  };

  SMALTI_INLINE T dot(const player& x, const player& y) const {
    constexpr int chains = length < 16 ? 1 : length < 32 ? 2 : 4;
    T sums[chains] = {};
    repeat<length>([&](int e) { sums[e % chains] += conj(y.values[e]) * x.values[e]; });
    repeat<chains - 1>([&](int c) { sums[0] += sums[c + 1]; });
    return grid_.sum_across(sums[0]);
  }

  SMALTI_INLINE void play(jacobi_judge<T>& judge, player& x, player& y) const {
    const shear<T> by = judge.rotate(dot(x, y), x.size, y.size);
    repeat<length>([&](int e) {
      const T sheared = y.values[e] - by.to_y * x.values[e];
      x.values[e] += by.to_x * y.values[e];
      y.values[e] = sheared;
    });
  }

  /// The visits of a group of g seats have the numbers g to 2 g - 1. Their moves form a Gray code, whose first step
  /// completes the split.
  SMALTI_INLINE void visit(jacobi_judge<T>& judge, int first, int end) {
    SMALTI_DETAIL_NO_UNROLL
    for (int number = first; number < end; ++number) {
      if constexpr (Grid::rows > 1) move_guests(number & -number & (Grid::rows - 1));
      repeat<homes*(count - homes)>([&](int pair) {
        const int home = pair % max(homes, 1);
        play(judge, players_[home], players_[homes + (home + pair / max(homes, 1)) % (count - homes)]);
      });
    }
  }

  /// Divides out the gains, and sums the squares anew.
  SMALTI_INLINE void refresh() {
    repeat<count>([&](int p) {
      player& x = players_[p];
      const real factor = arch::close_reciprocal_root(x.size.gain);
      repeat<length>([&](int e) { x.values[e] *= factor; });
      x.size = {real_part(dot(x, x)), 1};
    });
  }

  /// Calls visit(a, b) on each part of each home column, and the same part of a guest.
  template <class Visit>
  SMALTI_INLINE void for_each_part(Visit visit) {
    repeat<homes>([&](int p) {
      player& home = players_[p];
      player& guest = players_[homes + p];
      repeat<length>([&](int e) { visit(home.values[e], guest.values[e]); });
      visit(home.size.squares, guest.size.squares);
      visit(home.size.gain, guest.size.gain);
      visit(home.number, guest.number);
    });
  }

  SMALTI_INLINE void trade_places(bool wanted) {
    for_each_part([&](auto& home, auto& guest) {
      const auto leaving = wanted ? home : guest;
      home = wanted ? guest : home;
      guest = leaving;
    });
  }

  SMALTI_INLINE void move_guests(int distance) {
    for_each_part([&](auto& /*home*/, auto& guest) { guest = arch::shuffle_xor(grid_.mask(), guest, distance); });
  }

  Grid grid_;
  axis axis_;
  player players_[count];
};

}  // namespace smalti::detail
