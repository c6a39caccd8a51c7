// The members of register_eigensystem, working in place.
//
// w and V have no room for the subdiagonal beside all of the vectors. So it stays in row 0 of V, which misses the
// rotations. That row is found again at the end, as the one that is orthogonal to all the others.
#pragma once

#include <smalti/lapack/register_eigensystem.hpp>

namespace smalti::detail {

template <class Scope, class Values, class Vectors>
class memory_eigensystem {
  using T = typename Vectors::scalar;
  using real = real_of<T>;
  using entry = band_entry<real>;

 public:
  SMALTI_INLINE memory_eigensystem(Scope scope, Values w, Vectors V) : scope_(scope), w_(w), V_(V) {}

  SMALTI_INLINE entry at(step k) const { return {w_.load(k.index), real_part(V_.load(0, k.index))}; }

  SMALTI_INLINE void set(step k, entry value, bool wanted) const {
    scope_.sync();
    if (!wanted || scope_.rank() != 0) return;
    w_.store(k.index, 0, value.d);
    V_.store(0, k.index, T(value.e));
  }

  template <class Test>
  SMALTI_INLINE int first(Test test) const {
    scope_.sync();
    int found = size() - 1;
    for_mine(0, [&](int k) { found = test(at({k, k, k})) ? min(found, k) : found; });
    return reduce(undelegated(scope_), found, minimum{});
  }

  SMALTI_INLINE int first_in_step(int first) const { return first; }

  template <class Change>
  SMALTI_INLINE void mix_columns(step k, Change change) const {
    for_mine(1, [&](int i) {
      T left = V_.load(i, k.index);
      T right = V_.load(i, k.index + 1);
      change(left, right);
      V_.store(i, k.index, left);
      V_.store(i, k.index + 1, right);
    });
  }

  template <class Triangle>
  SMALTI_INLINE void finish(Triangle L, rescaling<real> scale) const {
    scope_.sync();
    restore_first_row([&](int i) { return scale(L.load(i, 0)); });
    for_mine(0, [&](int j) { w_.store(j, 0, scale.undo(w_.load(j))); });
    sort_columns(scope_, 1, w_, V_);
  }

 private:
  SMALTI_INLINE int size() const { return V_.rows(); }

  template <class Visit>
  SMALTI_INLINE void for_mine(int first, Visit visit) const {
    SMALTI_DETAIL_NO_UNROLL
    for (int i = first + scope_.rank(); i < size(); i += scope_.size()) visit(i);
  }

  /// The sum of conj(x(i)) V(i, j) below row 0.
  template <class Vector>
  SMALTI_INLINE T dot_below(Vector x, int j) const {
    T sum(0);
    SMALTI_DETAIL_NO_UNROLL
    for (int i = 1; i < size(); ++i) sum += conj(x(i)) * V_.load(i, j);
    return sum;
  }

  /// The row is what is left of a unit vector, and may be as short as 1 / sqrt(n). Scaling it up would magnify its
  /// errors, so they are first projected out.
  SMALTI_INLINE void orthogonalise_first_row() const {
    SMALTI_DETAIL_NO_UNROLL
    for (int i = 1; i < size(); ++i) {
      T overlap(0);
      for_mine(0, [&](int j) { overlap += V_.load(0, j) * conj(V_.load(i, j)); });
      overlap = reduce(undelegated(scope_), overlap);
      for_mine(0, [&](int j) { V_.store(0, j, V_.load(0, j) - overlap * V_.load(i, j)); });
    }
  }

  /// V^H V = I gives the row up to a phase, most accurately from the column in which it is largest. The first column
  /// of the matrix, which V diag(w) V^H must match, gives the phase.
  template <class Column>
  SMALTI_INLINE void restore_first_row(Column first_column) const {
    using key = keyed<real>;
    const auto column = [&](int j) { return [this, j](int i) { return V_.load(i, j); }; };
    const auto shorter = [](key a, key b) { return b.precedes(a) ? b : a; };
    key best{2, 0};
    for_mine(0, [&](int j) { best = shorter(best, {real_part(dot_below(column(j), j)), j}); });
    const int pivot = broadcast(scope_, reduce(undelegated(scope_), best, shorter).number, 0);

    for_mine(0, [&](int j) { V_.store(0, j, T(j == pivot ? 1 : 0) - dot_below(column(pivot), j)); });
    orthogonalise_first_row();

    real squares = 0;
    T match(0);
    for_mine(0, [&](int j) {
      const T z = V_.load(0, j);
      squares += squared_magnitude(z);
      match += conj(z) * w_.load(j) * dot_below(first_column, j);
    });
    match = reduce(undelegated(scope_), match);
    const real length = arch::abs(match);
    const T phase = length >= scalar_traits<real>::smallest_normal ? match / length : T(1);
    const T factor = phase / arch::sqrt(reduce(undelegated(scope_), squares));
    for_mine(0, [&](int j) { V_.store(0, j, V_.load(0, j) * factor); });
  }

  Scope scope_;
  Values w_;
  Vectors V_;
};

}  // namespace smalti::detail
