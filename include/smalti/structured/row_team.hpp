// Deals out the rows of a block-tridiagonal system, and the elements of its vectors, among the members of a scope.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/arch/math.hpp>
#include <smalti/scope/collectives.hpp>

namespace smalti::detail {

/// The rows that each of so many threads can hold in two thirds of its registers: 4, 2, 1 or none.
template <class T>
SMALTI_INLINE constexpr int rows_held(int block_size, int threads) {
  if (block_size <= 0 || threads == dynamic || threads > 512) return 0;
  const int rows = (threads <= 256 ? 168 : 84) / (3 * block_size * int{sizeof(T) / 4});
  return rows == 0 ? 0 : floor_power_of_two(min(rows, 4));
}

/// With a Width, which bounds the block size, each member holds Slots rows in registers, and blocks are padded with
/// zeros for wide loads. Without one, members take turns at rows that stay in memory.
template <int Width = dynamic, int Slots = 1>
struct row_layout {
  static constexpr bool is_held = Width != dynamic;
  static constexpr int width = Width;
  static constexpr int slots = Slots;
  static constexpr int vectors_in_memory = is_held ? 0 : 4;

  int block_size;

  SMALTI_INLINE constexpr int pitch() const { return is_held ? round_up(Width, 4) : block_size; }

  /// The members that share a block row.
  SMALTI_INLINE constexpr int seats() const { return pitch() / slots; }

  /// The elements of memory for so many block rows: the board, and then the vectors.
  SMALTI_INLINE constexpr index_t elements(index_t blocks) const {
    return (blocks + 2 + vectors_in_memory * blocks) * pitch();
  }
};

/// One of a member's rows. Blocks are counted from the team's first.
struct own_row {
  int block, row;
  int index;  // In a padded vector
  int slot;
};

/// Two values that share a reduction.
template <class T>
struct value_pair {
  T first, second;
};

template <class Combine>
struct pairwise : Combine {
  using Combine::operator();

  template <class T>
  SMALTI_INLINE value_pair<T> operator()(value_pair<T> a, value_pair<T> b) const {
    return {(*this)(a.first, b.first), (*this)(a.second, b.second)};
  }
};

/// A scope that has all `count` block rows of a system. host/horizon_part.hpp has the other kind of stretch.
template <class Scope>
struct whole_horizon {
  static constexpr int first = 0;

  Scope scope;
  int count;

  SMALTI_INLINE int rank() const { return scope.rank(); }
  SMALTI_INLINE int size() const { return scope.size(); }
  SMALTI_INLINE void begin() const {}

  template <class T>
  SMALTI_INLINE void tell_neighbours(T* /*address*/, T /*value*/, int /*block*/, int /*pitch*/) const {}
  SMALTI_INLINE void await_posts(int /*pitch*/) const { scope.sync(); }

  /// Combines a value from each member. It is a barrier too.
  template <class Value, class Combine>
  SMALTI_INLINE Value combined(Value value, Combine combine) const {
    if constexpr (!Scope::is_block) scope.sync();
    return reduce(scope, value, combine);
  }
};

template <class T, int Slots>
struct held_elements {
  T values[Slots] = {};

  SMALTI_INLINE T& operator[](own_row e) { return values[e.slot]; }
};

template <class T>
struct stored_elements {
  T* data;

  SMALTI_INLINE T& operator[](own_row e) const { return observed(data + e.index, access::reference); }
};

/// A member touches only its own elements of a vector. For a product it posts them on the board, which all can read,
/// and which has one more block at each end.
template <class T, class Layout, class Stretch>
class row_team {
 public:
  /// `memory` has Layout::elements, and if the rows are held is aligned to 16 bytes.
  SMALTI_INLINE row_team(Stretch stretch, int block_size, T* memory)
      : stretch_(stretch), layout_{block_size}, board_(memory + layout_.pitch()) {
    for (int i = stretch.rank(); i < pitch(); i += stretch.size()) {
      observed(board_ - pitch() + i, access::write) = T(0);
      observed(board_ + stretch.count * pitch() + i, access::write) = T(0);
    }
    stretch.begin();
  }

  SMALTI_INLINE int pitch() const { return layout_.pitch(); }

  /// Whether e is a row of the system, and not padding.
  SMALTI_INLINE bool is_real(own_row e) const { return !Layout::is_held || e.row < layout_.block_size; }
  SMALTI_INLINE int block_in_system(own_row e) const { return stretch_.first + e.block; }
  SMALTI_INLINE int row_in_system(own_row e) const { return block_in_system(e) * layout_.block_size + e.row; }

  /// Where the block of e starts on the board.
  SMALTI_INLINE const T* on_board(own_row e) const { return board_ + e.block * pitch(); }

  /// The caller's elements of vector 0, 1, 2 or 3.
  SMALTI_INLINE auto vector([[maybe_unused]] int number) const {
    if constexpr (Layout::is_held) {
      return held_elements<T, Layout::slots>{};
    } else {
      return stored_elements<T>{board_ + (stretch_.count + 1 + number * stretch_.count) * pitch()};
    }
  }

  /// Calls visit(e) for each of the caller's rows.
  template <class Visit>
  SMALTI_INLINE void each(Visit visit) const {
    if constexpr (Layout::is_held) {
      const int block = stretch_.rank() / layout_.seats();
      if (block >= stretch_.count) return;
      repeat<Layout::slots>([&](int slot) SMALTI_INLINE_LAMBDA {
        const int row = stretch_.rank() % layout_.seats() + slot * layout_.seats();
        visit(own_row{block, row, block * pitch() + row, slot});
      });
    } else {
      SMALTI_DETAIL_NO_UNROLL
      for (int index = stretch_.rank(); index < stretch_.count * pitch(); index += stretch_.size()) {
        visit(own_row{index / pitch(), index % pitch(), index, 0});
      }
    }
  }

  /// Combines zero and term(e) for all rows, in every member.
  template <class Combine, class Term>
  SMALTI_INLINE auto total(Combine /*combine*/, Term term) {
    constexpr pairwise<Combine> combine{};
    decltype(term(own_row{})) mine{};
    each([&](own_row e) SMALTI_INLINE_LAMBDA { mine = combine(mine, term(e)); });
    return stretch_.combined(mine, combine);
  }

  /// Puts x on the board. A `total` must lie between one post and the next.
  template <class Vector>
  SMALTI_INLINE void post(Vector& x) {
    each([&](own_row e) SMALTI_INLINE_LAMBDA {
      const T value = x[e];
      observed(board_ + e.index, access::write) = value;
      stretch_.tell_neighbours(board_ + e.index, value, e.block, pitch());
    });
    stretch_.await_posts(pitch());
  }

 private:
  Stretch stretch_;
  Layout layout_;
  T* board_;
};

}  // namespace smalti::detail
