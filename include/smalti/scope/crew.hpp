// A crew: a team that works on a square matrix whose rows and columns it must name at run time.
//
// A register can be named only by a constant. So a crew leaves the matrix in memory, where any column is as cheap as
// any other, and the batched kernels give it shared memory for a copy. Only a lone thread takes a small matrix into
// registers, and there it tries each index in turn.
#pragma once

#include <smalti/scope/hold.hpp>
#include <smalti/scope/share.hpp>

namespace smalti::detail {

/// Past this size, trying each index makes too much code.
inline constexpr int largest_for_lone_thread = 12;

/// The crew of a grid, for N x N. Each of its warps takes a whole line, so that only barriers pass between them.
template <class Grid, int N>
class grid_crew {
  static constexpr int width = min(Grid::static_size, int{arch::warp_size});

 public:
  SMALTI_INLINE explicit grid_crew(Grid grid) : grid_(grid) {}

  SMALTI_INLINE Grid team() const { return grid_; }

  /// My share of a line that is read, of a line that is written, and of the rows and columns of a block.
  SMALTI_INLINE static_share<N, width> scanned() const { return {grid_.rank() & (width - 1)}; }
  SMALTI_INLINE static_share<N, Grid::static_size> written() const { return {grid_.rank()}; }
  SMALTI_INLINE static_share<N, Grid::rows> rows() const { return {grid_.row()}; }
  SMALTI_INLINE static_share<N, Grid::cols> cols() const { return {grid_.col()}; }

  /// False in a copy of the grid, which must leave memory alone.
  SMALTI_INLINE bool writes() const { return is_lone<Grid> || grid_.stores(); }

  SMALTI_INLINE void sync() const {
    if constexpr (!is_lone<Grid>) grid_.sync();
  }

  /// Combines what the members found in their `scanned` shares.
  template <class T, class Combine>
  SMALTI_INLINE T reduce(T value, Combine combine) const {
    return arch::butterfly<width>(grid_.mask(), value, combine);
  }

  /// The same for the largest of some unsigned words, or of magnitudes that are not NaN.
  template <class T>
  SMALTI_INLINE T largest(T value) const {
    if constexpr (sizeof(T) == sizeof(unsigned) && width == arch::warp_size) {
      return grid_.column_max(value);
    } else if constexpr (sizeof(T) == sizeof(unsigned)) {
      return reduce(value, [](T a, T b) { return arch::larger(a, b); });
    } else if constexpr (width < arch::warp_size) {
      return reduce(value, [](T a, T b) { return max(a, b); });
    } else {
      const unsigned long long leading = arch::warp_max(arch::leading_word(value));
      const unsigned trailing = arch::warp_max(arch::leading_word(value) == leading ? arch::trailing_word(value) : 0);
      return arch::bit_cast<T>(leading << 32 | trailing);
    }
  }

  SMALTI_INLINE bool any(bool predicate) const {
    if constexpr (width == 1 || width == arch::warp_size) {
      return anywhere(predicate);
    } else {
      return (arch::ballot(grid_.mask(), predicate) & arch::lane_mask(arch::lane() & ~(width - 1), width)) != 0;
    }
  }

  /// For a predicate that all members agree on: whether it holds in any crew that runs in step with this one.
  SMALTI_INLINE bool anywhere(bool predicate) const { return grid_.anywhere(predicate); }

  /// Calls body(k) for each index in turn. In a long sweep, steps that touch the same slots share their code.
  template <direction Direction, class Body>
  SMALTI_INLINE void sweep(Body body) const {
    constexpr int longest_unrolled = 40;
    sweep_groups<Direction, N, (N <= longest_unrolled ? 1 : Grid::rows), most_operand_registers / 2>(body);
  }

  /// Calls body(k, is_open) from k = 0 on, and advances by what it returns. A step is long, so there are only a few
  /// copies of it, each for a stretch of indices. A crew that is through a stretch waits for the rest of its warp by
  /// taking steps that are not open.
  template <class Body>
  SMALTI_INLINE void walk(Body body) const {
    constexpr int most_stretches = 5;
    constexpr int whole_slots = max(int{Grid::cols}, min(int{Grid::rows}, 4));
    constexpr int length = is_lone<Grid> ? 1 : round_up(ceil_div(N, most_stretches), whole_slots);
    constexpr int stretches = ceil_div(N, length);
    int next = 0;
    sweep_groups<direction::forward, stretches, 1, most_operand_registers>([&](auto stretch) SMALTI_INLINE_LAMBDA {
      const int high = N - 1 - (stretches - 1 - stretch.index) * length;
      const int low = max(high - length + 1, 0);
      if constexpr (is_lone<Grid>) {
        if (next == low) next += body(stretch, true);
      } else {
        SMALTI_DETAIL_NO_UNROLL
        while (anywhere(next <= high)) {
          const bool is_open = width == arch::warp_size || next <= high;
          const int taken = body(step{next, low, high}, is_open);
          next += is_open ? taken : 0;
        }
      }
    });
  }

 private:
  Grid grid_;
};

/// The crew of any other scope. It has the members of grid_crew.
template <class Scope>
class scope_crew {
 public:
  SMALTI_INLINE scope_crew(Scope scope, int n) : scope_(scope), n_(n), down_(min(scope.size(), n > 48 ? 32 : 8)) {}

  SMALTI_INLINE Scope team() const { return scope_; }
  SMALTI_INLINE dynamic_share scanned() const { return {scope_.rank(), scope_.size(), n_}; }
  SMALTI_INLINE dynamic_share written() const { return scanned(); }
  SMALTI_INLINE dynamic_share rows() const { return {scope_.rank() % down_, down_, n_}; }

  SMALTI_INLINE dynamic_share cols() const {
    const int across = scope_.size() / down_;
    const int seat = scope_.rank() / down_;
    return {seat < across ? seat : n_, across, n_};
  }

  SMALTI_INLINE bool writes() const { return true; }
  SMALTI_INLINE void sync() const { scope_.sync(); }

  template <class T, class Combine>
  SMALTI_INLINE T reduce(T value, Combine combine) const {
    return smalti::reduce(undelegated(scope_), value, combine);
  }

  template <class T>
  SMALTI_INLINE T largest(T value) const {
    return reduce(value, [](T a, T b) { return max(a, b); });
  }

  SMALTI_INLINE bool any(bool predicate) const { return smalti::any(scope_, predicate); }
  SMALTI_INLINE bool anywhere(bool predicate) const { return predicate; }

  template <direction Direction, class Body>
  SMALTI_INLINE void sweep(Body body) const {
    sweep_within<Direction>(step{0, 0, n_ - 1}, body);
  }

  template <class Body>
  SMALTI_INLINE void walk(Body body) const {
    for (int k = 0; k < n_;) k += body(step{k, 0, n_ - 1}, true);
  }

 private:
  Scope scope_;
  int n_, down_;
};

/// Runs body(crew) for the square matrix A, and returns its result in every member.
template <class Scope, class Matrix, class Body>
SMALTI_INLINE int run_crew(Scope scope, Matrix A, Body body) {
  constexpr placement usual = placement_of<Scope>(
      {method::cholesky, Matrix::static_rows, Matrix::static_cols, 0, sizeof(typename Matrix::scalar)});
  constexpr placement where =
      usual.members() == 1 && Matrix::static_rows > largest_for_lone_thread ? placement{} : usual;
  return run_on<where.rows, where.cols, true>(scope, [&](auto team) SMALTI_INLINE_LAMBDA {
    if constexpr (decltype(team)::is_grid) {
      return body(grid_crew<decltype(team), Matrix::static_rows>(team));
    } else {
      return body(scope_crew<decltype(team)>(team, A.rows()));
    }
  });
}

}  // namespace smalti::detail
