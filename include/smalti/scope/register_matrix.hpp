// A matrix in the registers of a grid.
//
// Algorithms are written against the members below, which memory_matrix has too: take a line, deal it to my rows or my
// columns, update my elements. So one body serves every scope and every size.
#pragma once

#include <smalti/scope/largest.hpp>
#include <smalti/scope/line.hpp>
#include <smalti/scope/relay.hpp>

namespace smalti::detail {

template <class T, int Rows, int Cols, class Grid, template <int, int> class RowAxis = cyclic_axis>
class register_matrix {
  static_assert(Rows != dynamic && Cols != dynamic, "Only a static size fits registers.");

 public:
  using scalar = T;
  using row_axis = RowAxis<Rows, Grid::rows>;
  using col_axis = cyclic_axis<Cols, Grid::cols>;
  static constexpr int static_rows = Rows;
  static constexpr int static_cols = Cols;

  /// The real multiply-adds of an update of all my elements. Sweeps judge the length of their code by it.
  static constexpr int weight = row_axis::slots * col_axis::slots * (is_complex<T> ? 4 : 1);

  /// A matrix of zeros.
  SMALTI_INLINE explicit register_matrix(Grid grid) : grid_(grid), rows_{grid.row()}, cols_{grid.col()} {}

  /// A copy of a matrix whose rows are in their natural order.
  template <class Other>
  SMALTI_INLINE register_matrix(Grid grid, const Other& other) : register_matrix(grid) {
    update(cells(every(), every()), [&](place i, place j, T /*old*/) { return other.own(i, j); });
  }

  SMALTI_INLINE Grid team() const { return grid_; }
  SMALTI_INLINE constexpr int rows() const { return Rows; }
  SMALTI_INLINE constexpr int cols() const { return Cols; }
  SMALTI_INLINE T own(place i, place j) const { return values_[i.slot][j.slot]; }

  /// Reads the elements that the view stores.
  template <class View>
  SMALTI_INLINE void load(View from) {
    for_stored<View::form>([&](place i, place j) {
      values_[i.slot][j.slot] = based(from, i, j).load(row_axis::first(i.slot), col_axis::first(j.slot));
    });
  }

  /// Writes the elements that the view stores, if `wanted`.
  template <class View>
  SMALTI_INLINE void store(View to, bool wanted = true) const {
    grid_.sync();  // Copies of the grid may still be reading, and exchanged rows land where others read.
    if (!wanted || !grid_.stores()) return;
    for_stored<View::form>(
        [&](place i, place j) { based(to, i, j).store(row_axis::first(i.slot), col_axis::first(j.slot), own(i, j)); });
  }

  /// Step k, made ready to name a row.
  SMALTI_INLINE step locate(step k) const { return rows_.locate(grid_, k); }

  /// Part of column k. Its holders first apply maps[j] to it, where j is their place for the column.
  template <class Step = step, class Span, class Maps = same_map<unchanged>>
  SMALTI_INLINE auto column(Step k, Span span, const Maps& maps = {}) const {
    const auto mine = for_slots<T>(rows_, span, [&](int r) {
      return select(cols_, k, [&](int c) { return maps[place{c, k.index}](values_[r][c]); });
    });
    return register_line<true, T, Grid, row_axis, Span>(grid_, rows_, span, col_axis::holder(k), mine);
  }

  /// Part of row k, likewise.
  template <class Step = step, class Span, class Maps = same_map<unchanged>>
  SMALTI_INLINE auto row(Step k, Span span, [[maybe_unused]] const Maps& maps = {}) const {
    constexpr int row_bytes = sizeof(values_[0]);
    if constexpr (is_same<row_axis, relabelled_axis<Rows, Grid::rows>> && is_same<Maps, same_map<unchanged>> &&
                  row_bytes > arch::widest_access && row_bytes <= Grid::relay_bytes) {
      return relay_row(grid_, rows_, cols_, k, span, values_);
    } else {
      const auto mine = for_slots<T>(cols_, span, [&](int c) {
        return select(rows_, k, [&](int r) { return maps[place{r, k.index}](values_[r][c]); });
      });
      return register_line<false, T, Grid, col_axis, Span>(grid_, cols_, span, row_axis::holder(k), mine);
    }
  }

  /// The diagonal of a square matrix, as a column.
  SMALTI_INLINE auto diagonal() const {
    const auto owners = for_slots<int>(rows_, every(), [&](int r) { return rows_.index(r) & (Grid::cols - 1); });
    const auto mine = for_slots<T>(rows_, every(), [&](int r) {
      const step k{rows_.index(r), row_axis::first(r), row_axis::last(r)};
      return select(cols_, k, [&](int c) { return values_[r][c]; });
    });
    return register_line<true, T, Grid, row_axis, span<relation::any>>(grid_, rows_, every(), 0,
                                                                       from_owners(grid_, mine, owners));
  }

  /// The elements of a line that match my rows.
  template <class Line>
  SMALTI_INLINE auto by_rows(Line&& line) const {
    return line.template deal<true>(rows_);
  }

  /// The elements of a line that match my columns.
  template <class Line>
  SMALTI_INLINE auto by_columns(Line&& line) const {
    return line.template deal<false>(cols_);
  }

  /// Sets each of my elements a of the region to change(i, j, a). The region holds no line that is in use.
  template <class RowSpan, class ColSpan, unsigned Form, class Change>
  SMALTI_INLINE void update(region<RowSpan, ColSpan, Form> where, Change change) {
    const auto in_row = membership(rows_, where.rows);
    const auto in_col = membership(cols_, where.cols);
    for_each_slot<Form>(slots_for<row_axis>(where.rows), slots_for<col_axis>(where.cols), [&](place i, place j) {
      const T old = own(i, j);
      const T changed = change(i, j, old);
      // With a branch here, the optimiser ends up keeping two or three copies of each element.
      set_own(i, j, (in_row[i] & in_col[j]) != 0 ? changed : old);
    });
  }

  /// A(i, j) -= down[i] * across[j] in both spans. The other rows get a multiplier of zero, since testing each element
  /// would double the cost in double precision. So if `across` is not finite, they become NaN too.
  template <class RowSpan, class ColSpan, class Down, class Across>
  SMALTI_INLINE void subtract_product(RowSpan row_span, ColSpan col_span, const Down& down, const Across& across) {
    const auto factor =
        for_slots<T>(rows_, row_span, [&](int r) { return rows_.has(row_span, r) ? down.values[r] : T(0); });
    update(cells(unchecked<RowSpan>{row_span}, col_span),
           [&](place i, place j, T a) { return a - factor[i] * across[j]; });
  }

  /// The same as `update` for a region that holds lines in use, which this ends.
  template <class Region, class Change>
  SMALTI_INLINE void overwrite(Region where, Change change) {
    update(where, change);
  }

  SMALTI_INLINE void clear() {
    update(cells(every(), every()), [](place /*i*/, place /*j*/, T /*old*/) { return T(0); });
  }

  /// The first row of the span in which `column` has its largest magnitude. Any row may win against a NaN.
  template <class Column, class Span>
  SMALTI_INLINE step largest(const Column& column, Span span) const {
    return first_largest(grid_, rows_, column, span);
  }

  /// Needs a relabelled_axis. Lines of columns, and what was dealt from them, follow the exchange.
  SMALTI_INLINE void exchange_rows(int a, int b) { rows_.exchange(a, b); }

  /// Takes on all the exchanges that `other` has had.
  template <class Other>
  SMALTI_INLINE void follow_exchanges(const Other& other) {
    rows_ = other.row_order();
  }

  SMALTI_INLINE const row_axis& row_order() const { return rows_; }
  SMALTI_INLINE const col_axis& column_order() const { return cols_; }

  /// Calls visit(i, j) for each of my elements that Form stores, padding aside.
  template <unsigned Form, class Visit>
  SMALTI_INLINE void for_stored(Visit visit) const {
    for_each_slot<Form>(slots_for<row_axis>(every()), slots_for<col_axis>(every()), [&](place i, place j) {
      const bool surely = form::stores(Form, row_axis::first(i.slot), col_axis::last(j.slot)) &&
                          form::stores(Form, row_axis::last(i.slot), col_axis::first(j.slot));
      const bool is_real = rows_.is_real(i.slot) && cols_.is_real(j.slot);
      if (is_real && (surely || form::stores(Form, i.index, j.index))) visit(i, j);
    });
  }

  SMALTI_INLINE void set_own(place i, place j, T value) { values_[i.slot][j.slot] = value; }

 private:
  /// Of these slots, visits those in which some member has an element that Form stores.
  template <unsigned Form, int Down, int Across, class Visit>
  SMALTI_INLINE void for_each_slot(slot_run<Down> down, slot_run<Across> across, Visit visit) const {
    repeat<Down * Across>([&](int slot) {
      const int r = down.first + slot % Down;
      const int c = across.first + slot / Down;
      if (form::stores(Form, row_axis::last(r), col_axis::first(c)) ||
          form::stores(Form, row_axis::first(r), col_axis::last(c))) {
        visit(place{r, rows_.index(r)}, place{c, cols_.index(c)});
      }
    });
  }

  template <class View>
  SMALTI_INLINE View based(View A, place i, place j) const {
    return A.moved(rows_.base(i.slot), cols_.base(j.slot));
  }

  Grid grid_;
  row_axis rows_;
  col_axis cols_;
  T values_[row_axis::slots][col_axis::slots] = {};
};

/// Applies `map` to what by_rows or by_columns dealt.
template <class T, int Slots, class Map>
SMALTI_INLINE auto mapped(slot_values<T, Slots> dealt, Map map) {
  slot_values<decltype(map(dealt.values[0])), Slots> result;
  repeat<Slots>([&](int s) { result.values[s] = map(dealt.values[s]); });
  return result;
}

}  // namespace smalti::detail
