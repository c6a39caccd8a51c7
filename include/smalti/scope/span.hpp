// Names the rows and columns that one step of an algorithm touches.
//
// A register can be named only by a constant. So a step carries bounds on its index that are constants once the loops
// are unrolled, and a span tells from those alone which registers it misses or covers. Only the rest need a test.
#pragma once

#include <smalti/arch/math.hpp>
#include <smalti/core/form.hpp>

namespace smalti::detail {

struct step {
  static constexpr int width = dynamic;

  int index;
  int low, high;   // low <= index <= high
  int holder = 0;  // After row exchanges, the grid row (modulo their number) that holds matrix row `index`
};

/// A step, or its span, that lies between two neighbouring multiples of Width, and so can name its slot outright.
/// A search of the slots folds to that, but only after nvcc has copied all of it for every step.
template <class Base, int Width>
struct aligned : Base {
  static constexpr int width = Width;
};

/// The step so many after k.
SMALTI_INLINE constexpr step advanced(step k, int steps = 1) {
  return {k.index + steps, k.low + steps, k.high + steps};
}

/// One of a member's rows or columns: its number among the member's own, and in the matrix.
struct place {
  int slot, index;
};

enum class relation { any, at, after, from, before };

template <relation Relation>
struct span {
  static constexpr bool is_single = Relation == relation::at;
  static constexpr int width = dynamic;

  step k;

  SMALTI_INLINE constexpr bool contains(int i) const { return holds(i, k.index); }

  /// Whether one of first..last may be in the span.
  SMALTI_INLINE constexpr bool meets(int first, int last) const {
    return is_single ? first <= k.high && last >= k.low : holds(last, k.low) || holds(first, k.high);
  }

  /// Whether all of first..last surely are.
  SMALTI_INLINE constexpr bool covers(int first, int last) const { return holds(last, k.low) && holds(first, k.high); }

  SMALTI_INLINE constexpr int begin() const {
    return Relation == relation::after ? k.index + 1 : (is_single || Relation == relation::from) ? k.index : 0;
  }

  SMALTI_INLINE constexpr int end(int extent) const {
    return Relation == relation::before ? k.index : is_single ? k.index + 1 : extent;
  }

 private:
  SMALTI_INLINE static constexpr bool holds(int i, int bound) {
    return Relation == relation::at       ? i == bound
           : Relation == relation::after  ? i > bound
           : Relation == relation::from   ? i >= bound
           : Relation == relation::before ? i < bound
                                          : true;
  }
};

SMALTI_INLINE constexpr span<relation::any> every() { return {}; }
SMALTI_INLINE constexpr span<relation::after> after(step k) { return {k}; }
SMALTI_INLINE constexpr span<relation::from> from(step k) { return {k}; }

template <class Step>
SMALTI_INLINE constexpr aligned<span<relation::at>, Step::width> at(Step k) {
  return {{k}};
}

/// The rows of a span, for a change that leaves all other rows as they are. Registers then need no test.
template <class Span>
struct unchecked : Span {
  SMALTI_INLINE constexpr bool covers(int /*first*/, int /*last*/) const { return true; }
};

/// The elements in both spans. If Form names a triangle, the other one is left alone in memory, and holds junk in
/// registers, where that saves a test.
template <class RowSpan, class ColSpan, unsigned Form = form::general>
struct region {
  RowSpan rows;
  ColSpan cols;

  SMALTI_INLINE constexpr region<ColSpan, RowSpan, form::transposed(Form)> transpose() const { return {cols, rows}; }
};

template <class RowSpan, class ColSpan>
SMALTI_INLINE constexpr region<RowSpan, ColSpan> cells(RowSpan rows, ColSpan cols) {
  return {rows, cols};
}

/// The cells of `cols` on and below the diagonal.
template <class ColSpan>
SMALTI_INLINE constexpr region<span<relation::any>, ColSpan, form::lower> lower_cells(ColSpan cols) {
  return {every(), cols};
}

/// The map that changes nothing.
struct unchanged {
  template <class T>
  SMALTI_INLINE T operator()(T x) const {
    return x;
  }
};

/// LAPACK's info for a sweep: 0, or the number from 1 of the first step that failed.
class first_failure {
 public:
  SMALTI_INLINE void note(step k, bool failed) {
    index_ = arch::min_if(failed, index_, static_cast<unsigned>(k.index));
  }
  SMALTI_INLINE int info() const { return static_cast<int>(index_ + 1); }

 private:
  unsigned index_ = ~0U;
};

/// One map for every place.
template <class Map>
struct same_map {
  Map map;

  SMALTI_INLINE Map operator[](place /*where*/) const { return map; }
};

/// The hook that does nothing.
struct no_follower {
  template <class... Arguments>
  SMALTI_INLINE void operator()(const Arguments&... /*unused*/) const {}
};

}  // namespace smalti::detail
