// A matrix that a scope works on in place, through memory: for run-time sizes, and sizes too large for registers.
//
// It has the members of register_matrix, which describes them. Nothing is copied: a line is read where it lies. So
// taking a line waits for earlier writes, and `overwrite` waits for the line's readers.
#pragma once

#include <smalti/arch/math.hpp>
#include <smalti/core/matrix.hpp>
#include <smalti/scope/line.hpp>

namespace smalti::detail {

/// What was dealt from a memory_line. An element is read and mapped only when it is asked for.
template <class Vector, class Map>
struct lazy_values {
  Vector elements;
  Map map;

  SMALTI_INLINE auto operator[](place where) const { return map(elements.load(where.index)); }
};

template <class Vector, class First, class Map>
SMALTI_INLINE auto mapped(lazy_values<Vector, First> dealt, Map map) {
  const auto both = [first = dealt.map, map](typename Vector::scalar x) { return map(first(x)); };
  return lazy_values<Vector, decltype(both)>{dealt.elements, both};
}

template <class Scope, class View>
class memory_matrix {
 public:
  using scalar = typename View::scalar;
  static constexpr int static_rows = View::static_rows;
  static constexpr int static_cols = View::static_cols;
  static constexpr int weight = 0;

  SMALTI_INLINE memory_matrix(Scope scope, View view) : scope_(scope), view_(view) {
    const int down = view.cols() == 1 ? scope.size() : min(scope.size(), view.rows() > 48 ? 32 : 8);
    const int across = scope.size() / down;
    const bool is_idle = scope.rank() >= down * across;
    mine_ = {scope.rank() % down, down, is_idle ? view.cols() : scope.rank() / down, across};
  }

  SMALTI_INLINE Scope team() const { return scope_; }
  SMALTI_INLINE View view() const { return view_; }
  SMALTI_INLINE int rows() const { return view_.rows(); }
  SMALTI_INLINE int cols() const { return view_.cols(); }

  template <class Span>
  SMALTI_INLINE auto column(step k, Span span) const {
    return line_of(smalti::column(view_, k.index), span, unchanged{});
  }

  template <class Span, class Maps = same_map<unchanged>>
  SMALTI_INLINE auto row(step k, Span span, const Maps& maps = {}) const {
    return line_of(smalti::row(view_, k.index), span, maps[place{0, k.index}]);
  }

  SMALTI_INLINE auto diagonal() const {
    constexpr bool is_known = View::static_row_stride != dynamic && View::static_col_stride != dynamic;
    using elements = matrix_view<const scalar, static_rows, 1,
                                 is_known ? View::static_row_stride + View::static_col_stride : dynamic, 0,
                                 View::form & form::conjugated>;
    return line_of(elements(view_.data(), rows(), 1, view_.row_stride() + view_.col_stride(), 0), every(), unchanged{});
  }

  template <class Vector, class Span, class Map>
  SMALTI_INLINE lazy_values<Vector, Map> by_rows(memory_line<Vector, Span, Map> line) const {
    return {line.elements, line.map};
  }

  template <class Line>
  SMALTI_INLINE auto by_columns(Line line) const {
    return by_rows(line);
  }

  template <class RowSpan, class ColSpan, unsigned Form, class Change>
  SMALTI_INLINE void update(region<RowSpan, ColSpan, Form> where, Change change) {
    const share mine = ColSpan::is_single ? share{scope_.rank(), scope_.size(), 0, 1} : mine_;
    for (int j = where.cols.begin() + mine.col; j < where.cols.end(cols()); j += mine.across) {
      const int begin = (Form & form::lower) != 0 ? max(where.rows.begin(), j) : where.rows.begin();
      const int end = (Form & form::upper) != 0 ? min(where.rows.end(rows()), j + 1) : where.rows.end(rows());
      SMALTI_DETAIL_NO_UNROLL
      for (int i = begin + mine.row; i < end; i += mine.down) {
        view_.store(i, j, change(place{0, i}, place{0, j}, view_.load(i, j)));
      }
    }
  }

  template <class RowSpan, class ColSpan, class Down, class Across>
  SMALTI_INLINE void subtract_product(RowSpan row_span, ColSpan col_span, const Down& down, const Across& across) {
    update(cells(row_span, col_span), [&](place i, place j, scalar a) { return a - down[i] * across[j]; });
  }

  template <class Region, class Change>
  SMALTI_INLINE void overwrite(Region where, Change change) {
    scope_.sync();
    update(where, change);
  }

  SMALTI_INLINE void clear() {
    for (int j = mine_.col; j < cols(); j += mine_.across) {
      for (int i = mine_.row; i < rows(); i += mine_.down) view_.store(i, j, scalar(0));
    }
  }

  template <class Column, class Span>
  SMALTI_INLINE step largest(const Column& column, Span span) const {
    struct candidate {
      real_of<scalar> magnitude;
      int index;
    };
    const auto better = [](candidate a, candidate b) {
      return b.magnitude > a.magnitude || (b.magnitude == a.magnitude && b.index < a.index) ? b : a;
    };
    candidate best{0, span.begin()};
    for (int i = span.begin() + scope_.rank(); i < span.end(rows()); i += scope_.size()) {
      best = better(best, {arch::abs1(column[place{0, i}]), i});
    }
    return {reduce(undelegated(scope_), best, better).index, 0, rows() - 1};
  }

  SMALTI_INLINE void exchange_rows(int a, int b) {
    if (a == b) return;
    scope_.sync();
    for (int j = scope_.rank(); j < cols(); j += scope_.size()) {
      const scalar in_a = view_.load(a, j);
      view_.store(a, j, view_.load(b, j));
      view_.store(b, j, in_a);
    }
    scope_.sync();
  }

 private:
  /// A member takes every `down`th row from `row` on, in every `across`th column from `col` on.
  struct share {
    int row, down, col, across;
  };

  template <class Vector, class Span, class Map>
  SMALTI_INLINE memory_line<Vector, Span, Map> line_of(Vector elements, Span span, Map map) const {
    scope_.sync();
    return {elements, span, map};
  }

  Scope scope_;
  View view_;
  share mine_{};
};

}  // namespace smalti::detail
