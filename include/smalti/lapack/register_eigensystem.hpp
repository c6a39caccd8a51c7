// What the QL iteration works on: a tridiagonal matrix, and the vectors that follow its rotations. Both kinds start
// from what `tridiagonalize` left in w and V, and end with the eigenvalues there in order, and their vectors.
#pragma once

#include <smalti/lapack/rescaling.hpp>
#include <smalti/lapack/sorting.hpp>
#include <smalti/scope/hold.hpp>

namespace smalti::detail {

/// A diagonal element, and the one below it.
template <class Real>
struct band_entry {
  Real d, e;
};

/// Each member holds whole rows of V, so a rotation moves nothing. Each warp holds the band for itself.
template <class Team, class Values, class Vectors>
class register_eigensystem {
  using T = typename Vectors::scalar;
  using real = real_of<T>;
  using entry = band_entry<real>;
  static constexpr int n = Vectors::static_rows;
  using band_grid = grid<min(Team::rows, int{arch::warp_size}), 1>;
  using axis = cyclic_axis<n, band_grid::rows>;
  using rows = register_matrix<T, n, n, Team>;

 public:
  SMALTI_INLINE register_eigensystem(Team team, Values w, Vectors V)
      : w_(w), V_(V), team_(grid_in<band_grid>(team)), axis_{team_.row()}, rows_(hold(team, V)) {
    band_ = for_slots<entry>(axis_, every(), [&](int s) {
      return axis_.is_real(s) ? entry{w.load(axis_.index(s)), real_part(V.load(0, axis_.index(s)))} : entry{0, 0};
    });
    rows_.update(cells(detail::at(step{}), every()),
                 [](place /*i*/, place j, T /*e*/) { return T(j.index == 0 ? 1 : 0); });
  }

  SMALTI_INLINE entry at(step k) const {
    return {from_holder(k, [&](int s) { return band_.values[s].d; }),
            from_holder(k, [&](int s) { return band_.values[s].e; })};
  }

  SMALTI_INLINE void set(step k, entry value, bool wanted) {
    repeat<axis::slots>([&](int s) {
      if (!axis::meets(detail::at(k), s)) return;
      const bool is_mine = wanted && axis_.has(detail::at(k), s);
      band_.values[s] = {is_mine ? value.d : band_.values[s].d, is_mine ? value.e : band_.values[s].e};
    });
  }

  /// The first entry that passes the test, or the last.
  template <class Test>
  SMALTI_INLINE int first(Test test) const {
    unsigned before_last = 0;
    repeat<axis::slots>([&](int t) {
      const int s = axis::slots - 1 - t;
      before_last = axis_.is_real(s) && test(band_.values[s]) ? n - 1 - axis_.index(s) : before_last;
    });
    return n - 1 - static_cast<int>(team_.column_max(before_last));
  }

  /// The least of the `first` of all the teams that run in step.
  SMALTI_INLINE int first_in_step(int first) const { return n - 1 - team_.max_in_step(n - 1 - first); }

  /// Calls change(V(i, k), V(i, k + 1)) on references, for my rows.
  template <class Change>
  SMALTI_INLINE void mix_columns(step k, Change change) {
    repeat<rows::row_axis::slots>([&](int r) {
      T left = rows_.own({r, 0}, {k.index, 0});
      T right = rows_.own({r, 0}, {k.index + 1, 0});
      change(left, right);
      rows_.set_own({r, 0}, {k.index, 0}, left);
      rows_.set_own({r, 0}, {k.index + 1, 0}, right);
    });
  }

  template <class Triangle>
  SMALTI_INLINE void finish(Triangle /*L*/, rescaling<real> scale) const {
    // Padding sorts last: by its value, or beside NaN by its number.
    const auto ranks = ranks_of(
        team_, for_slots<keyed<real>>(axis_, every(), [&](int s) {
          return keyed<real>{axis_.is_real(s) ? band_.values[s].d : scalar_traits<real>::largest, axis_.index(s)};
        }));
    rows_.team().sync();
    repeat<axis::slots>([&](int s) {
      if (team_.stores() && axis_.is_real(s)) w_.store(ranks.values[s], 0, scale.undo(band_.values[s].d));
    });
    const auto& mine = rows_.row_order();
    const auto places = for_slots<int>(cyclic_axis<n, 1>{0}, every(),
                                       [&](int j) { return team_.from_row(ranks.values[j / axis::members], j); });
    if (!rows_.team().stores()) return;
    repeat<n>([&](int j) {
      const Vectors to = V_.moved(mine.seat, places.values[j]);
      repeat<rows::row_axis::slots>([&](int r) {
        // Waiting for a neighbour can change the sign of a zero, which the sum drops.
        if (mine.is_real(r)) to.store(mine.first(r), 0, rows_.own({r, 0}, {j, 0}) + T(0));
      });
    });
  }

 private:
  template <class Get>
  SMALTI_INLINE real from_holder(step k, Get get) const {
    return team_.from_row(select(axis_, k, get), k.index);
  }

  Values w_;
  Vectors V_;
  band_grid team_;
  axis axis_;
  rows rows_;
  slot_values<entry, axis::slots> band_;
};

}  // namespace smalti::detail
