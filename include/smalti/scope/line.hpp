// A line: part of one row or column of a matrix, on offer to all members of a team.
//
// at(k) gives its element k to everyone. deal<ToRows>(axis) gives each member the elements that match its own rows or
// columns, which is all the communication that a rank-one update needs.
#pragma once

#include <smalti/scope/axis.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// A line of a view.
template <class Vector, class Span, class Map>
struct memory_line {
  using scalar = typename Vector::scalar;

  Vector elements;
  Span span;
  Map map;

  SMALTI_INLINE scalar at(step k) const { return map(elements.load(k.index)); }

  template <bool ToRows, class Axis>
  SMALTI_INLINE auto deal(const Axis& axis) const {
    return for_slots<scalar>(axis, span, [&](int s) {
      return axis.is_real(s) && axis.has(span, s) ? map(elements.moved(axis.base(s), 0).load(Axis::first(s)))
                                                  : scalar(0);
    });
  }
};

/// For each slot, the value of the member in the caller's grid row and in grid column owners[slot].
template <class Grid, class T, int Slots>
SMALTI_INLINE slot_values<T, Slots> from_owners(Grid grid, slot_values<T, Slots> mine, slot_values<int, Slots> owners) {
  if constexpr (Grid::spans_warps) {
    T* post = claim_scratch<T, Slots * Grid::rows>() + grid.row();
    repeat<Slots>([&](int s) {
      if (grid.stores() && grid.col() == owners.values[s])
        observed(post + s * Grid::rows, access::write) = mine.values[s];
    });
    grid.sync();
    repeat<Slots>([&](int s) { mine.values[s] = observed(post + s * Grid::rows, access::read); });
  } else if constexpr (Grid::cols > 1) {
    repeat<Slots>([&](int s) { mine.values[s] = grid.from_member(mine.values[s], grid.row(), owners.values[s]); });
  }
  return mine;
}

/// A line in the registers of one grid column (or row). Within a warp it travels by shuffles, and between warps through
/// the block's scratch, so it must be used up before the next line is.
template <bool IsColumn, class T, class Grid, class Axis, class Span>
class register_line {
 public:
  using scalar = T;

  /// `own` matters only in the members that sit in grid column (or row) `holder`.
  SMALTI_INLINE register_line(Grid grid, const Axis& axis, Span span, int holder, slot_values<T, Axis::slots> own)
      : grid_(grid), axis_(axis), span_(span), holder_(holder), own_(own) {}

  SMALTI_INLINE T at(step k) {
    if constexpr (!Grid::spans_warps) {
      const T candidate = select(axis_, k, [&](int s) { return own_.values[s]; });
      return from_seat(candidate, Axis::holder(k));
    } else if constexpr (IsColumn) {
      const auto mine = deal<true>(axis_);
      return grid_.from_row(select(axis_, k, [&](int s) { return mine.values[s]; }), Axis::holder(k));
    } else {
      return observed(posted() + k.index, access::read);
    }
  }

  template <bool ToRows, class Target>
  SMALTI_INLINE auto deal(const Target& target) {
    static_assert(IsColumn == ToRows || ratio >= 1,
                  "A line can turn only in a grid whose columns are its longer side.");
    if constexpr (!IsColumn && !ToRows) {
      return for_slots<T>(target, span_, [&](int s) { return grid_.from_row(own_.values[s], holder_); });
    } else if constexpr (Grid::spans_warps) {
      const T* line = posted();
      return for_slots<T>(target, span_, [&](int s) {
        const int position = s * Target::members + target.seat;
        return is_posted(position) ? observed(line + target.seat + s * Target::members, access::read) : T(0);
      });
    } else if constexpr (IsColumn && ToRows) {
      return for_slots<T>(target, span_,
                          [&](int s) { return across == 1 ? own_.values[s] : from_seat(own_.values[s], target.seat); });
    } else if constexpr (IsColumn) {
      return for_slots<T>(target, span_, [&](int s) {
        return from_seat(own_.values[s / ratio], s % ratio * Grid::cols + target.seat);
      });
    } else {
      return for_slots<T>(target, span_, [&](int s) { return from_several_slots(s, target.seat); });
    }
  }

 private:
  static constexpr int across = IsColumn ? Grid::cols : Grid::rows;
  static constexpr int ratio = Grid::rows / Grid::cols;  // 0 in a wide grid, where no line turns

  SMALTI_INLINE T from_seat(T value, int seat) const {
    return IsColumn ? grid_.from_member(value, seat, holder_) : grid_.from_member(value, holder_, seat);
  }

  /// A row slot spans `ratio` column slots, and a shuffle reads one of them.
  SMALTI_INLINE T from_several_slots(int row_slot, int seat) const {
    T value(0);
    repeat<ratio>([&](int t) {
      const int s = row_slot * ratio + t;
      if (s >= Axis::slots || !Axis::meets(span_, s)) return;
      const T candidate = from_seat(own_.values[s], seat & (Grid::cols - 1));
      value = (t == 0 || seat / Grid::cols == t) ? candidate : value;
    });
    return value;
  }

  /// Only a row line can have gaps where a member looks, since its slots are the narrower ones.
  SMALTI_INLINE bool is_posted(int position) const {
    return IsColumn || ratio == 1 || (position < Axis::extent && span_.contains(position));
  }

  SMALTI_INLINE const T* posted() {
    if (!has_posted_) {
      has_posted_ = true;
      post_ = claim_scratch<T, Axis::slots * Axis::members>();
      const bool holds = grid_.stores() && (IsColumn ? grid_.col() : grid_.row()) == (holder_ & (across - 1));
      repeat<Axis::slots>([&](int s) {
        if (!Axis::meets(span_, s)) return;
        if (holds) observed(post_ + axis_.seat + s * Axis::members, access::write) = own_.values[s];
      });
      grid_.sync();
    }
    return post_;
  }

  Grid grid_;
  const Axis& axis_;
  Span span_;
  int holder_;
  slot_values<T, Axis::slots> own_;
  T* post_ = nullptr;
  bool has_posted_ = false;  // Unlike a test of the pointer, this folds at compile time.
};

}  // namespace smalti::detail
