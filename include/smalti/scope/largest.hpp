// The search for a pivot in a column that a grid holds.
#pragma once

#include <smalti/scope/axis.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// Of the `racing` rows, keeps those whose word(slot) is no less than the largest among those that also `count`.
template <class Grid, int Slots, class Word>
SMALTI_INLINE void keep_largest(Grid grid, slot_values<int, Slots>& racing, const slot_values<int, Slots>& count,
                                Word word) {
  decltype(word(0)) best = 0;
  repeat<Slots>([&](int s) {
    if ((racing.values[s] & count.values[s]) != 0) best = arch::larger(best, word(s));
  });
  best = grid.column_max(best);
  repeat<Slots>([&](int s) { racing.values[s] &= word(s) < best ? 0 : 1; });
}

/// The first of the `racing` rows from `begin` on, and the seat that holds it. Earlier rows wrap round, and lose.
template <class Grid, class Axis>
SMALTI_INLINE step first_of(Grid grid, const Axis& rows, int begin, const slot_values<int, Axis::slots>& racing) {
  constexpr unsigned seats = Axis::members;
  constexpr unsigned end = Axis::slots * seats;
  unsigned mine = end;
  repeat<Axis::slots>([&](int s) { mine = arch::min_if(racing.values[s] != 0, mine, rows.index(s) - begin); });
  // The bid grows as the row gets earlier, and its last bits are the seat.
  const unsigned bid = grid.column_max(end * seats + rows.seat - mine * seats);
  return {begin + static_cast<int>(end - bid / seats), 0, Axis::extent - 1, static_cast<int>(bid)};
}

/// A real number whose absolute value is the magnitude of x. As in LAPACK, that of a complex number is |re| + |im|.
template <class T>
SMALTI_INLINE real_of<T> signed_magnitude(T x) {
  return is_complex<T> ? arch::abs1(x) : real_part(x);
}

/// The first row in which the column has its largest magnitude, of a span that runs to the end.
template <class Grid, class Axis, class T, class Span>
SMALTI_INLINE step first_largest(Grid grid, const Axis& rows, const slot_values<T, Axis::slots>& column, Span span) {
  constexpr bool has_two_words = sizeof(real_of<T>) > sizeof(unsigned);
  constexpr bool reduces_quickly = (arch::is_warp_max_quick && Grid::static_size >= arch::warp_size) || Grid::rows <= 2;
  const auto inside = membership(rows, span);
  // A row outside the span may stay in the race, which saves a test: it loses in first_of.
  auto racing = for_slots<int>(rows, span, [](int /*s*/) { return 1; });
  const auto leading = [&](int s) { return arch::leading_word(signed_magnitude(column.values[s])); };
  keep_largest(grid, racing, inside, leading);
  if constexpr (has_two_words) {
    if constexpr (!reduces_quickly) {  // The leading word of a double nearly always settles it.
      const step first = first_of(grid, rows, span.begin(), racing);
      bool is_tied = false;
      repeat<Axis::slots>([&](int s) { is_tied |= racing.values[s] != 0 && rows.index(s) > first.index; });
      if (!grid.anywhere(is_tied)) return first;
    }
    keep_largest(grid, racing, inside, [&](int s) { return arch::trailing_word(signed_magnitude(column.values[s])); });
  }
  return first_of(grid, rows, span.begin(), racing);
}

}  // namespace smalti::detail
