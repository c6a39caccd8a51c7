// The indices that one member takes, of a matrix that stays where it is.
#pragma once

#include <smalti/scope/axis.hpp>

namespace smalti::detail {

/// An index between bounds that are constants once the loops are unrolled. Addresses are formed from its offset first,
/// and its lower bound last, so that they share one register.
struct spot {
  int low, high, offset;
  int slot = 0;  // Its number among the member's own

  SMALTI_INLINE constexpr int index() const { return low + offset; }
  SMALTI_INLINE constexpr spot next() const { return {low + 1, high + 1, offset}; }
  SMALTI_INLINE constexpr spot next_if(bool wanted) const { return {low, high + 1, offset + (wanted ? 1 : 0)}; }
};

SMALTI_INLINE constexpr spot spot_of(int constant) { return {constant, constant, 0}; }
SMALTI_INLINE constexpr spot spot_of(step k) { return {k.low, k.high, k.index - k.low}; }
SMALTI_INLINE constexpr spot spot_between(int index, int low, int high) { return {low, high, index - low}; }

/// Whether a <= b, from the bounds alone if they settle it.
SMALTI_INLINE constexpr bool at_most(spot a, spot b) {
  return a.high <= b.low || (a.low <= b.high && a.offset - b.offset <= b.low - a.low);
}

SMALTI_INLINE constexpr bool coincide(spot a, spot b) {
  return a.high >= b.low && a.low <= b.high && a.offset - b.offset == b.low - a.low;
}

/// Every Members-th index below Extent. They are counted from the end, where a factorisation does most of its work, so
/// that only the first slot can be ragged.
template <int Extent, int Members>
struct static_share {
  static constexpr int members = Members;
  static constexpr int slots = ceil_div(Extent, Members);

  int seat;

  /// Calls visit(i) for each of my slots in which some member may have an index from `first` to `last`.
  template <class Visit>
  SMALTI_INLINE void each_near(spot first, spot last, Visit visit) const {
    repeat<slots>([&](int s) SMALTI_INLINE_LAMBDA {
      const int low = Extent - (slots - s) * Members;
      const spot i{low, low + Members - 1, Members == 1 ? 0 : seat, s};
      if (first.low <= i.high && i.low <= last.high) visit(i);
    });
  }

  /// Calls visit(i) for each of my indices from `first` to `last`.
  template <class Visit>
  SMALTI_INLINE void each(spot first, spot last, Visit visit) const {
    each_near(first, last, [&](spot i) SMALTI_INLINE_LAMBDA {
      if (at_most(first, i) && at_most(i, last)) visit(i);
    });
  }

  template <class Visit>
  SMALTI_INLINE void each(spot first, Visit visit) const {
    each(first, spot_of(Extent - 1), visit);
  }

  /// A function that returns get(i) for each of my indices from `first` on, if `wanted`. All are got now, and kept
  /// in registers.
  template <class Get>
  SMALTI_INLINE auto gather(spot first, Get get, bool wanted = true) const {
    slot_values<decltype(get(first)), slots> kept;
    if (wanted) each(first, [&](spot i) { kept.values[i.slot] = get(i); });
    return [kept](spot i) { return kept.values[i.slot]; };
  }
};

/// The same for a run-time extent. Nothing can be kept, so what `gather` returns reads an element when asked for it.
struct dynamic_share {
  int seat, members, extent;

  template <class Visit>
  SMALTI_INLINE void each(spot first, spot last, Visit visit) const {
    SMALTI_DETAIL_NO_UNROLL
    for (int i = first.index() + seat; i <= last.index(); i += members) visit(spot{0, extent - 1, i});
  }

  template <class Visit>
  SMALTI_INLINE void each(spot first, Visit visit) const {
    each(first, spot_of(extent - 1), visit);
  }

  template <class Get>
  SMALTI_INLINE Get gather(spot /*first*/, Get get, bool /*wanted*/ = true) const {
    return get;
  }
};

}  // namespace smalti::detail
