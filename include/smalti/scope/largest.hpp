// The search for a pivot in a column that a grid holds.
#pragma once

#include <smalti/scope/axis.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// Of the rows that are still `racing`, keeps those with the largest word(slot).
template <class Grid, int Slots, class Word>
SMALTI_INLINE void keep_largest(Grid grid, slot_values<int, Slots>& racing, Word word) {
  decltype(word(0)) best = 0;
  repeat<Slots>([&](int s) {
    if (racing.values[s] != 0) best = arch::larger(best, word(s));
  });
  best = grid.column_max(best);
  repeat<Slots>([&](int s) { racing.values[s] &= word(s) < best ? 0 : 1; });
}

/// The first of the rows that are still `racing`, and the seat that holds it.
template <class Grid, class Axis>
SMALTI_INLINE step first_of(Grid grid, const Axis& rows, const slot_values<int, Axis::slots>& racing) {
  constexpr unsigned seats = Axis::members;
  unsigned inverted = 0;
  repeat<Axis::slots>([&](int s) {
    if (racing.values[s] != 0) inverted = max(inverted, ~static_cast<unsigned>(rows.seat) - rows.index(s) * seats);
  });
  const unsigned first = ~grid.column_max(inverted);
  return {static_cast<int>(first / seats), 0, Axis::extent - 1, static_cast<int>(first)};
}

/// A real number whose absolute value is the magnitude of x. As in LAPACK, that of a complex number is |re| + |im|.
template <class T>
SMALTI_INLINE real_of<T> signed_magnitude(T x) {
  return is_complex<T> ? arch::abs1(x) : real_part(x);
}

/// The first of the `racing` rows in which the column has its largest magnitude.
template <class Grid, class Axis, class T>
SMALTI_INLINE step first_largest(Grid grid, const Axis& rows, const slot_values<T, Axis::slots>& column,
                                 slot_values<int, Axis::slots> racing) {
  keep_largest(grid, racing, [&](int s) { return arch::leading_word(signed_magnitude(column.values[s])); });
  step first = first_of(grid, rows, racing);
  if constexpr (sizeof(real_of<T>) > sizeof(unsigned)) {
    // The leading word of a double nearly always settles it.
    bool is_tied = false;
    repeat<Axis::slots>([&](int s) { is_tied |= racing.values[s] != 0 && rows.index(s) != first.index; });
    if (grid.anywhere(is_tied)) {
      keep_largest(grid, racing, [&](int s) { return arch::trailing_word(signed_magnitude(column.values[s])); });
      first = first_of(grid, rows, racing);
    }
  }
  return first;
}

}  // namespace smalti::detail
