// Passes a pivot row down a grid column through shared memory.
//
// Which slot holds the row is known only at run time. A shuffle needs a select for each other slot, and moves one word.
// Here the holder stores straight from its slot, and everyone loads four words at a time.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/scope/axis.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// The relay for rows of so many elements a member. An odd count of packets keeps neighbouring relays in other banks.
SMALTI_INLINE constexpr int relay_bytes_for(int slots, int scalar_bytes) {
  return (ceil_div(slots * scalar_bytes, int{arch::widest_access}) | 1) * arch::widest_access;
}

/// A row line that has already reached every member's columns.
template <class T, int Slots>
struct relayed_row {
  slot_values<T, Slots> mine;

  template <bool ToRows, class Axis>
  SMALTI_INLINE slot_values<T, Slots> deal(const Axis& /*axis*/) const {
    static_assert(!ToRows);
    return mine;
  }
};

template <class Grid, class RowAxis, class ColAxis, class Span, class T, int RowSlots, int Slots>
SMALTI_INLINE relayed_row<T, Slots> relay_row(Grid grid, const RowAxis& rows, const ColAxis& /*cols*/, step k,
                                              Span span, const T (&values)[RowSlots][Slots]) {
  constexpr int width = arch::widest_access / sizeof(T);
  constexpr int packets = ceil_div(Slots, width);
  const auto is_needed = [&](int p) {
    return span.meets(ColAxis::first(p * width), ColAxis::last(min(p * width + width, Slots) - 1));
  };
  T* relay = static_cast<T*>(grid.relay());

  arch::warp_barrier(grid.mask());
  repeat<RowSlots>([&](int r) {
    if (!rows.has(at(k), r)) return;
    repeat<packets>([&](int p) {
      arch::packet<T, width> packet{};
      repeat<width>(
          [&](int e) { packet.values[e] = p * width + e < Slots ? values[r][min(p * width + e, Slots - 1)] : T(0); });
      if (is_needed(p)) arch::store_packet(relay + p * width, packet);
    });
  });
  arch::warp_barrier(grid.mask());

  relayed_row<T, Slots> row;
  repeat<packets>([&](int p) {
    if (!is_needed(p)) return;
    const auto packet = arch::load_packet<width>(relay + p * width);
    repeat<width>([&](int e) {
      if (p * width + e < Slots) row.mine.values[p * width + e] = packet.values[e];
    });
  });
  return row;
}

}  // namespace smalti::detail
