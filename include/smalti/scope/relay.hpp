// Passes a pivot row down a grid column through shared memory.
//
// Which slot holds the row is known only at run time. A shuffle needs a select for each other slot, and moves one word.
// Here the holder stores straight from its slot, and everyone loads four words at a time.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/arch/opaque.hpp>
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
  const auto for_each_packet = [&](auto visit) {
    constexpr int width = arch::widest_access / sizeof(T);
    const auto if_needed = [&](int first, auto length) {
      const int last = min(first + decltype(length)::value, Slots) - 1;
      if (span.meets(ColAxis::first(first), ColAxis::last(last))) visit(first, length);
    };
    repeat<Slots / width>([&](int p) { if_needed(p * width, constant<width>{}); });
    if constexpr (Slots % width != 0) if_needed(Slots / width * width, constant<ceil_power_of_two(Slots % width)>{});
  };
  T* relay = static_cast<T*>(grid.relay());

  arch::warp_barrier(grid.mask());
  repeat<RowSlots>([&](int r) {
    if (!rows.has(at(k), r)) return;
    for_each_packet([&](int first, auto length) {
      arch::packet<T, decltype(length)::value> packet{};
      repeat<decltype(length)::value>([&](int e) {
        packet.values[e] = first + e < Slots ? values[r][min(first + e, Slots - 1)] : arch::anything<T>();
      });
      arch::store_packet(relay + first, packet);
    });
  });
  arch::warp_barrier(grid.mask());

  relayed_row<T, Slots> row;
  for_each_packet([&](int first, auto length) {
    const auto packet = arch::load_packet<decltype(length)::value>(relay + first);
    repeat<decltype(length)::value>([&](int e) {
      if (first + e < Slots) row.mine.values[first + e] = packet.values[e];
    });
  });
  return row;
}

}  // namespace smalti::detail
