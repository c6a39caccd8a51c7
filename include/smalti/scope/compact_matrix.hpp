// Offers the lines of a banded or packed view, as a memory_matrix does those of a dense one.
#pragma once

#include <smalti/core/compact_view.hpp>
#include <smalti/scope/hold.hpp>

namespace smalti::detail {

/// The part of a span that lies within `reach` of its step.
template <class Span>
struct nearby : Span {
  int reach;

  SMALTI_INLINE constexpr bool contains(int i) const {
    return Span::contains(i) && i - this->k.index <= reach && this->k.index - i <= reach;
  }

  SMALTI_INLINE constexpr bool meets(int first, int last) const {
    return Span::meets(first, last) && first - this->k.high <= reach && this->k.low - last <= reach;
  }

  SMALTI_INLINE constexpr bool covers(int first, int last) const {
    return Span::covers(first, last) && last - this->k.low <= reach && this->k.high - first <= reach;
  }

  SMALTI_INLINE constexpr int begin() const { return max(Span::begin(), this->k.index - reach); }

  SMALTI_INLINE constexpr int end(int extent) const {
    return this->k.index + min(Span::end(extent) - this->k.index, reach + 1);
  }
};

/// A vector whose element t is A(i + t, j + Slant * t).
template <class View, int Slant>
struct compact_line {
  using scalar = typename View::scalar;

  View A;
  int i, j;

  SMALTI_INLINE scalar load(int t) const { return A.load(i + t, j + Slant * t); }
  SMALTI_INLINE compact_line moved(int t, int /*column*/) const { return {A, i + t, j + Slant * t}; }
};

/// For reading only.
template <class View>
struct compact_matrix {
  static constexpr int weight = 0;

  View view;

  template <class Span>
  SMALTI_INLINE memory_line<compact_line<View, 0>, Span, unchanged> column(step k, Span rows) const {
    return {{view, 0, k.index}, rows, {}};
  }

  SMALTI_INLINE memory_line<compact_line<View, 1>, span<relation::any>, unchanged> diagonal() const {
    return {{view, 0, 0}, every(), {}};
  }
};

template <class Team, class Array, class Scheme, bool Transposed, unsigned Form>
SMALTI_INLINE auto consult(Team /*team*/, compact_view<Array, Scheme, Transposed, Form> A) {
  return compact_matrix<decltype(A)>{A};
}

/// Of the rows after (or before) a step, those in which its column of a triangle may be nonzero.
template <class Triangle, class Span>
SMALTI_INLINE Span within_band(const Triangle& /*A*/, Span rows) {
  return rows;
}

template <class View, relation Side, enable_if<View::is_band> = 0>
SMALTI_INLINE nearby<span<Side>> within_band(const compact_matrix<View>& A, span<Side> rows) {
  return {rows, Side == relation::after ? A.view.below() : A.view.above()};
}

}  // namespace smalti::detail
