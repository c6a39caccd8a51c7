// The transpose or conjugate of a register_matrix, with no element moved.
#pragma once

#include <smalti/core/scalar.hpp>
#include <smalti/scope/register_matrix.hpp>

namespace smalti::detail {

template <class Line>
struct conjugated_line {
  Line line;

  SMALTI_INLINE auto at(step k) { return conj(line.at(k)); }

  template <bool ToRows, class Axis>
  SMALTI_INLINE auto deal(const Axis& axis) {
    return mapped(line.template deal<ToRows>(axis), [](auto x) { return conj(x); });
  }
};

/// Matrix may be a reference.
template <class Matrix, bool Transposed, bool Conjugated>
struct mirror {
  using scalar = typename bare<Matrix>::scalar;
  static constexpr int static_rows = Transposed ? bare<Matrix>::static_cols : bare<Matrix>::static_rows;
  static constexpr int static_cols = Transposed ? bare<Matrix>::static_rows : bare<Matrix>::static_cols;
  static constexpr int weight = bare<Matrix>::weight;

  Matrix inner;

  SMALTI_INLINE auto team() const { return inner.team(); }
  SMALTI_INLINE constexpr int rows() const { return static_rows; }
  SMALTI_INLINE constexpr int cols() const { return static_cols; }

  template <class Step = step, class Span>
  SMALTI_INLINE auto column(Step k, Span span) const {
    return line<!Transposed>(k, span, same_map<unchanged>{});
  }

  template <class Step = step, class Span, class Maps = same_map<unchanged>>
  SMALTI_INLINE auto row(Step k, Span span, const Maps& maps = {}) const {
    return line<Transposed>(k, span, maps);
  }

  SMALTI_INLINE auto diagonal() const { return seen_line(inner.diagonal()); }

  template <class Line>
  SMALTI_INLINE auto by_rows(Line&& line) const {
    return deal<!Transposed>(line);
  }

  template <class Line>
  SMALTI_INLINE auto by_columns(Line&& line) const {
    return deal<Transposed>(line);
  }

  template <class Region, class Change>
  SMALTI_INLINE void update(Region where, Change change) {
    if constexpr (Transposed) {
      inner.update(where.transpose(), [&](place i, place j, scalar a) { return seen(change(j, i, seen(a))); });
    } else {
      inner.update(where, [&](place i, place j, scalar a) { return seen(change(i, j, seen(a))); });
    }
  }

  template <class Region, class Change>
  SMALTI_INLINE void overwrite(Region where, Change change) {
    update(where, change);
  }

  SMALTI_INLINE void clear() { inner.clear(); }

 private:
  SMALTI_INLINE static scalar seen(scalar a) { return Conjugated ? conj(a) : a; }

  /// Maps for the stored values, from those for the values as they are seen.
  template <class Maps>
  struct stored_maps {
    const Maps& maps;

    SMALTI_INLINE auto operator[](place where) const {
      return [map = maps[where]](scalar a) { return seen(map(seen(a))); };
    }
  };

  template <bool IsColumn, class Step, class Span, class Maps>
  SMALTI_INLINE auto line(Step k, Span span, const Maps& maps) const {
    if constexpr (IsColumn) {
      return seen_line(inner.column(k, span, stored_maps<Maps>{maps}));
    } else {
      return seen_line(inner.row(k, span, stored_maps<Maps>{maps}));
    }
  }

  template <class Line>
  SMALTI_INLINE static conditional<Conjugated, conjugated_line<Line>, Line> seen_line(Line line) {
    return {line};
  }

  template <bool ToRows, class Line>
  SMALTI_INLINE auto deal(Line& line) const {
    if constexpr (ToRows) {
      return inner.by_rows(line);
    } else {
      return inner.by_columns(line);
    }
  }
};

/// The conjugate transpose of a matrix in registers, for reading.
template <class Matrix>
SMALTI_INLINE mirror<const Matrix&, true, true> adjoint_of(const Matrix& A) {
  return {A};
}

}  // namespace smalti::detail
