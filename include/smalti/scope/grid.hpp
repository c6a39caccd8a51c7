// A grid: members arranged in rows and columns to hold a matrix in their registers.
//
// Member (p, q) holds the elements (i, j) with i % Rows == p and j % Cols == q. Dealing them out like cards keeps all
// members busy as a factorisation shrinks, and each step moves only O(n / sqrt(members)) values into a member.
#pragma once

#include <smalti/arch/math.hpp>
#include <smalti/scope/collectives.hpp>

namespace smalti::detail {

/// A scope with more members than the grid runs copies of it, of which only the first stores. A grid is itself a scope:
/// routines take it as it is, which is how the batched kernels pin their arrangement.
///
/// With RelayBytes, each grid column has so much shared memory of its own to pass rows through.
template <int Rows, int Cols, int RelayBytes = 0>
class grid : public scope_base {
  static_assert(Rows <= arch::warp_size || Cols == 1, "A grid column lies in one warp, unless it passes no values.");

 public:
  static constexpr int rows = Rows;
  static constexpr int cols = Cols;
  static constexpr int shorter_side = Rows < Cols ? Rows : Cols;
  static constexpr int static_size = Rows * Cols;
  static constexpr int relay_bytes = RelayBytes;
  static constexpr bool is_grid = true;
  static constexpr bool spans_warps = static_size > arch::warp_size;

  /// `mask` names the lanes that run in step with the caller, and is 0 for a lone thread.
  SMALTI_INLINE grid(unsigned mask, int rank, bool stores, void* relay = nullptr)
      : mask_(mask), rank_(rank & (static_size - 1)), stores_(stores), relay_(relay) {}

  SMALTI_INLINE constexpr int size() const { return static_size; }
  SMALTI_INLINE int rank() const { return rank_; }
  SMALTI_INLINE int row() const { return rank_ & (Rows - 1); }
  SMALTI_INLINE int col() const { return static_cast<int>(static_cast<unsigned>(rank_) / Rows); }
  SMALTI_INLINE unsigned mask() const { return mask_; }
  SMALTI_INLINE bool stores() const { return stores_; }
  SMALTI_INLINE void* relay() const { return relay_; }

  SMALTI_INLINE void sync(source_line where = {}) const {
    if constexpr (spans_warps) {
      arch::block_barrier(where);
    } else if (mask_ != 0) {
      arch::warp_barrier(mask_, where);
    }
  }

  /// The value of member (p % Rows, q % Cols) of a grid within one warp.
  template <class T>
  SMALTI_INLINE T from_member(T value, int p, int q) const {
    static_assert(!spans_warps);
    return arch::shuffle<static_size>(mask_, value, Cols == 1 ? p : (p & (Rows - 1)) + Rows * q);
  }

  /// The value of row p of the caller's grid column.
  template <class T>
  SMALTI_INLINE T from_row(T value, int p) const {
    return arch::shuffle<Rows>(mask_, value, p);
  }

  /// A number that names, modulo Rows, the one row of the caller's grid column whose predicate holds.
  SMALTI_INLINE int row_where([[maybe_unused]] bool predicate) const {
    if constexpr (Rows == 1) {
      return 0;
    } else if constexpr (static_size >= arch::warp_size) {
      return arch::highest_bit(arch::ballot(mask_, predicate));
    } else {
      return arch::highest_bit(arch::ballot(mask_, predicate) & arch::lane_mask(arch::lane() & ~(Rows - 1), Rows));
    }
  }

  /// Whether the predicate holds in any lane that runs in step with the caller.
  SMALTI_INLINE bool anywhere(bool predicate) const {
    return Rows == 1 ? predicate : arch::ballot(mask_, predicate) != 0;
  }

  /// The largest word in a grid column. None is negative or NaN, and all grid columns pass the same ones.
  template <class Word>
  SMALTI_INLINE Word column_max(Word word) const {
    if constexpr (static_size >= arch::warp_size) {
      return arch::bit_cast<Word>(arch::warp_max(arch::bit_cast<unsigned>(word)));
    } else {
      constexpr bool is_long_half = arch::is_warp_max_quick && static_size == 16 && Rows >= 8;
      if (is_long_half && mask_ == arch::full_mask) return half_warp_max(word);
      return arch::butterfly<Rows>(mask_, word, [](Word a, Word b) { return arch::larger(a, b); });
    }
  }

  /// The largest number in the grids that run in step with the caller's. All members of a grid pass the same one.
  SMALTI_INLINE int max_in_step(int number) const {
    return Rows > 1 && mask_ == arch::full_mask ? static_cast<int>(arch::warp_max(number)) : number;
  }

  /// The sum over the caller's grid column.
  template <class T>
  SMALTI_INLINE T sum_down(T value) const {
    return arch::butterfly<Rows>(mask_, value, plus{});
  }

  /// The sum over the caller's grid row.
  template <class T>
  SMALTI_INLINE T sum_across(T value) const {
    SMALTI_DETAIL_UNROLL
    for (int distance = Rows; distance < min(int{static_size}, int{arch::warp_size}); distance *= 2) {
      value += arch::shuffle_xor(mask_, value, distance);
    }
    if constexpr (spans_warps) {
      constexpr int warps = static_size / arch::warp_size;
      T* partial = claim_scratch<T, warps * Rows>() + row();
      if (stores_ && rank_ % arch::warp_size < Rows)
        observed(partial + rank_ / arch::warp_size * Rows, access::write) = value;
      sync();
      value = observed(partial, access::read);
      repeat<warps - 1>([&](int w) { value += observed(partial + (w + 1) * Rows, access::read); });
    }
    return value;
  }

 private:
  /// Two reductions of the whole warp run side by side, where the shuffles of a butterfly wait for each other.
  template <class Word>
  SMALTI_INLINE static Word half_warp_max(Word word) {
    const bool is_upper = (arch::lane() & 16) != 0;
    const auto bits = arch::bit_cast<unsigned>(word);
    const unsigned lower = arch::warp_max(is_upper ? 0 : bits);
    const unsigned upper = arch::warp_max(is_upper ? bits : 0);
    return arch::bit_cast<Word>(is_upper ? upper : lower);
  }

  unsigned mask_;
  int rank_;
  bool stores_;
  void* relay_;
};

/// Whether a team is one thread that holds its operands in registers.
template <class Team>
inline constexpr bool is_lone = (Team::static_size == 1) && Team::is_grid;

template <class Grid, class Scope>
SMALTI_INLINE constexpr bool has_shape_of() {
  if constexpr (Scope::is_grid) {
    return Scope::rows == Grid::rows && Scope::cols == Grid::cols;
  } else {
    return false;
  }
}

/// The Grid that the first members of `scope` form. A scope that is such a grid stays as it is.
template <class Grid, class Scope>
SMALTI_INLINE conditional<has_shape_of<Grid, Scope>(), Scope, Grid> grid_in(Scope scope) {
  if constexpr (has_shape_of<Grid, Scope>()) {
    return scope;
  } else if constexpr (Scope::is_grid) {
    return Grid(scope.mask(), scope.rank(), scope.stores() && scope.rank() < Grid::static_size);
  } else if constexpr (Scope::is_block) {
    return Grid(arch::full_mask, scope.rank(), scope.rank() < Grid::static_size);
  } else if constexpr (Scope::static_size > 1) {
    return Grid(scope.mask(), scope.rank(), scope.rank() < Grid::static_size);
  } else {
    return Grid(0, 0, true);
  }
}

/// False in a grid that only keeps step with its warp.
template <class Team>
SMALTI_INLINE bool takes_part([[maybe_unused]] Team team) {
  if constexpr (Team::is_grid) {
    return team.stores();
  } else {
    return true;
  }
}

/// Runs body(team) where `wanted`. A grid that is not wanted keeps step with its warp, and stores nothing.
template <class Team, class Body>
SMALTI_INLINE void run_if(Team team, bool wanted, Body body) {
  if constexpr (Team::is_grid) {
    body(Team(team.mask(), team.rank(), team.stores() && wanted, team.relay()));
  } else if (wanted) {
    body(team);
  }
}

/// Whether the predicate, which all members share, holds in a team that runs in step with the caller's.
template <class Team>
SMALTI_INLINE bool anywhere([[maybe_unused]] Team team, bool predicate) {
  if constexpr (Team::is_grid) {
    return team.anywhere(predicate);
  } else {
    return predicate;
  }
}

/// True in the one member that writes a single result.
template <class Team>
SMALTI_INLINE bool is_leader(Team team) {
  return team.rank() == 0 && takes_part(team);
}

}  // namespace smalti::detail
