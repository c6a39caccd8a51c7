// Sums down the columns of a matrix, which is what a reflection needs. Each is here for registers and for memory.
#pragma once

#include <smalti/scope/hold.hpp>
#include <smalti/scope/squad.hpp>

namespace smalti::detail {

/// value(i) within a span and zero outside it, computed when it is asked for.
template <class Span, class Value>
struct lazy_span {
  Span span;
  Value value;

  SMALTI_INLINE auto operator[](place i) const { return span.contains(i.index) ? value(i) : decltype(value(i))(0); }
};

template <class Axis, class Span, class Value>
SMALTI_INLINE auto within(const Axis& axis, Span span, Value value) {
  using T = decltype(value(place{}));
  return for_slots<T>(axis, span, [&](int s) {
    const T inside = value(place{s, axis.index(s)});
    return axis.has(span, s) && axis.is_real(s) ? inside : T(0);
  });
}

/// value(i) for my rows of the span, and zero for the others. `value` captures by copy.
template <class Matrix, class Span, class Value>
SMALTI_INLINE auto for_rows([[maybe_unused]] const Matrix& A, Span span, Value value) {
  if constexpr (is_in_registers<Matrix>) {
    return within(A.row_order(), span, value);
  } else {
    return lazy_span<Span, Value>{span, value};
  }
}

/// The same for my columns.
template <class Matrix, class Span, class Value>
SMALTI_INLINE auto for_columns([[maybe_unused]] const Matrix& A, Span span, Value value) {
  if constexpr (is_in_registers<Matrix>) {
    return within(A.column_order(), span, value);
  } else {
    return lazy_span<Span, Value>{span, value};
  }
}

/// The sum of term(i) over the rows of the span, in every member.
template <class Matrix, class Span, class Term>
SMALTI_INLINE auto sum_down(const Matrix& A, Span span, Term term) {
  decltype(term(place{})) sum(0);
  if constexpr (is_in_registers<Matrix>) {
    using axis = typename Matrix::row_axis;
    const axis& rows = A.row_order();
    repeat<axis::slots>([&](int r) {
      if (!axis::meets(span, r)) return;
      const auto more = sum + term(place{r, rows.index(r)});
      sum = rows.has(span, r) && rows.is_real(r) ? more : sum;
    });
    return A.team().sum_down(sum);
  } else {
    for (int i = span.begin() + A.team().rank(); i < span.end(A.rows()); i += A.team().size()) sum += term(place{0, i});
    return reduce(undelegated(A.team()), sum);
  }
}

/// v^H A for the column in my slot c, where v is zero outside the span.
template <class Matrix, class Span, class Vector>
SMALTI_INLINE auto dot_with_slot(const Matrix& A, Span span, const Vector& v, int c) {
  using axis = typename Matrix::row_axis;
  typename Matrix::scalar sum(0);
  repeat<axis::slots>([&](int r) {
    if (axis::meets(span, r)) sum += conj(v.values[r]) * A.own(place{r, 0}, place{c, 0});
  });
  return A.team().sum_down(sum);
}

/// Calls use(squad, j, v^H A(:, j)) for each of the columns, in the squad that summed it.
template <class Matrix, class RowSpan, class ColSpan, class Vector, class Use>
SMALTI_INLINE void dot_in_memory(const Matrix& A, RowSpan rows, ColSpan cols, const Vector& v, Use use) {
  const squad<decltype(A.team())> mine(A.team());
  A.team().sync();
  mine.share(cols.begin(), cols.end(A.cols()), [&](int j) {
    use(mine, j, mine.sum(rows.begin(), rows.end(A.rows()), [&](int i) {
      return conj(v[place{0, i}]) * A.view().load(i, j);
    }));
  });
}

/// A -= factor v v^H A in both spans, where v is from for_rows.
template <class Matrix, class RowSpan, class ColSpan, class Vector, class T>
SMALTI_INLINE void subtract_projection(Matrix& A, RowSpan rows, ColSpan cols, const Vector& v, T factor) {
  if constexpr (is_in_registers<Matrix>) {
    const auto across = for_columns(A, cols, [&](place j) { return factor * dot_with_slot(A, rows, v, j.slot); });
    A.update(cells(unchecked<RowSpan>{rows}, unchecked<ColSpan>{cols}),
             [&](place i, place j, T a) { return a - v[i] * across[j]; });
  } else {
    dot_in_memory(A, rows, cols, v, [&](auto squad, int j, T dot) {
      squad.for_each(rows.begin(), rows.end(A.rows()), [&](int i) {
        A.view().store(i, j, A.view().load(i, j) - v[place{0, i}] * (factor * dot));
      });
    });
  }
}

/// A row line that every row of the grid has.
template <class T, class Grid, class Axis, class Span>
struct common_row {
  register_line<false, T, Grid, Axis, Span> line;
  slot_values<T, Axis::slots> mine;

  template <bool ToRows, class Target>
  SMALTI_INLINE auto deal([[maybe_unused]] const Target& target) {
    if constexpr (ToRows) {
      return line.template deal<true>(target);
    } else {
      return mine;
    }
  }
};

/// The line v^H A of the rows and columns after k. In memory it takes the place of that part of row k.
template <class Matrix, class Vector>
SMALTI_INLINE auto trailing_dots(Matrix& A, step k, const Vector& v) {
  using T = typename Matrix::scalar;
  if constexpr (is_in_registers<Matrix>) {
    const auto& cols = A.column_order();
    const auto dots = for_slots<T>(cols, after(k), [&](int c) { return dot_with_slot(A, after(k), v, c); });
    using row = common_row<T, decltype(A.team()), typename Matrix::col_axis, span<relation::after>>;
    return row{{A.team(), cols, after(k), 0, dots}, dots};
  } else {
    dot_in_memory(A, after(k), after(k), v, [&](auto squad, int j, T dot) {
      squad.for_each(0, 1, [&](int /*once*/) { A.view().store(k.index, j, dot); });
    });
    return A.row(k, after(k));
  }
}

}  // namespace smalti::detail
