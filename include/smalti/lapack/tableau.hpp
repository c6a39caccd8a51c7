// The bookkeeping of Gauss-Jordan inversion in place: which row each step chose, and what that row is to be divided by.
//
// With rows exchanged by P, the elimination leaves the inverse of P A. So its column k belongs in the column of the
// result that has the number which the pivot row of step k had in A.
#pragma once

#include <smalti/scope/hold.hpp>

namespace smalti::detail {

/// Every index but k.
struct all_but {
  static constexpr bool is_single = false;
  static constexpr int width = dynamic;

  step k;

  SMALTI_INLINE constexpr bool contains(int i) const { return i != k.index; }
  SMALTI_INLINE constexpr bool meets(int first, int last) const { return !at(k).covers(first, last); }
  SMALTI_INLINE constexpr bool covers(int first, int last) const { return !at(k).meets(first, last); }
};

/// The first 32 bits of a number: its sign, its exponent and the start of its fraction.
SMALTI_INLINE unsigned leading_bits(float x) { return arch::bit_cast<unsigned>(x); }
SMALTI_INLINE unsigned leading_bits(double x) {
  return static_cast<unsigned>(arch::bit_cast<unsigned long long>(x) >> 32);
}

/// In registers nothing moves and nothing is divided until the store.
template <class Grid, class Result>
class register_tableau {
  using T = typename Result::scalar;
  static constexpr int order = Result::static_rows;
  using matrix_type = register_matrix<T, order, order, Grid, relabelled_axis>;
  using row_axis = typename matrix_type::row_axis;
  using col_axis = typename matrix_type::col_axis;
  using natural_axis = cyclic_axis<order, Grid::rows>;
  static_assert(order <= 256, "The number of a row must fit a byte.");

 public:
  matrix_type matrix;

  template <class Source>
  SMALTI_INLINE register_tableau(Grid grid, Source A, Result X)
      : matrix(hold<relabelled_axis>(grid, A)), rows_(grid.row()), result_(X) {
    const natural_axis rows{grid.row()};
    repeat<row_axis::slots>(
        [&](int r) { rows_.labels[r] = rows.is_real(r) ? static_cast<int>(~number_bits) | rows.index(r) : order; });
  }

  /// Makes the unused row with the largest candidate row k. A row's bid is that magnitude, with the row's number in its
  /// last bits, so one maximum finds it. A used row's label, its step, lacks the leading bit and so never wins.
  SMALTI_INLINE step choose(const slot_values<T, row_axis::slots>& candidates, step k) {
    const auto bids = for_slots<unsigned>(rows_, every(), [&](int r) {
      return (leading_bits(signed_magnitude(candidates.values[r])) | leading_bit | number_bits) & rows_.labels[r];
    });
    unsigned best = 0;
    repeat<row_axis::slots>([&](int r) { best = max(best, bids.values[r]); });
    best = matrix.team().column_max(best);
    repeat<row_axis::slots>([&](int r) { rows_.labels[r] = bids.values[r] == best ? k.index : rows_.labels[r]; });
    matrix.follow_exchanges(*this);

    const col_axis& cols = matrix.column_order();
    repeat<col_axis::slots>([&](int c) {
      if (col_axis::meets(at(k), c)) origins_[c / 4] |= cols.has(at(k), c) ? (best & number_bits) << c % 4 * 8 : 0;
    });
    k.holder = static_cast<int>(best);
    return k;
  }

  /// Subtracts multiples of row k from the others, outside column k.
  template <class Down>
  SMALTI_INLINE void eliminate(step k, const Down& down) {
    matrix.subtract_product(all_but{k}, unchecked<all_but>{{k}}, down, matrix.by_columns(matrix.row(k, all_but{k})));
  }

  SMALTI_INLINE void scale_row(step k, T factor) {
    repeat<row_axis::slots>([&](int r) { factors_.values[r] = rows_.has(at(k), r) ? factor : factors_.values[r]; });
  }

  SMALTI_INLINE void store() const {
    const Grid grid = matrix.team();
    grid.sync();  // The result may lie where others are still reading A.
    if (!grid.stores()) return;
    const natural_axis rows{grid.row()};
    repeat<col_axis::slots>([&](int c) {
      const auto origin = static_cast<int>(origins_[c / 4] >> c % 4 * 8 & 0xffU);
      repeat<row_axis::slots>([&](int r) {
        if (!rows.is_real(r) || !matrix.column_order().is_real(c)) return;
        result_.store(rows_.labels[r], origin, matrix.own({r, 0}, {c, 0}) * factors_.values[r]);
      });
    });
  }

  SMALTI_INLINE const row_axis& row_order() const { return rows_; }

 private:
  static constexpr unsigned leading_bit = 1U << 31;
  static constexpr unsigned number_bits = ceil_power_of_two(row_axis::slots * Grid::rows) - 1;

  row_axis rows_;
  slot_values<T, row_axis::slots> factors_;
  unsigned origins_[ceil_div(col_axis::slots, 4)] = {};  // A byte for each of my columns
  Result result_;
};

/// At a run-time size, each member remembers so many steps.
inline constexpr int steps_a_member = 256;

/// The largest order that a scope of so many members can invert at a run-time size. A row's number takes 16 bits.
SMALTI_INLINE constexpr int largest_inverse(int members) { return min(members * steps_a_member, 1 << 16); }

/// In memory the work is done in the result, and rows and columns really move. The members take turns to remember the
/// exchanges, in their local memory.
template <class Scope, class Result>
class memory_tableau {
  using T = typename Result::scalar;

 public:
  memory_matrix<Scope, Result> matrix;

  template <class Source>
  SMALTI_INLINE memory_tableau(Scope scope, Source A, Result X) : matrix(scope, X) {
    const int down = min(scope.size(), max(X.rows(), 1));
    const int across = scope.size() / down;
    for (int j = scope.rank() < down * across ? scope.rank() / down : X.cols(); j < X.cols(); j += across) {
      for (int i = scope.rank() % down; i < X.rows(); i += down) X.store(i, j, A.load(i, j));
    }
  }

  template <class Column>
  SMALTI_INLINE step choose(const Column& candidates, step k) {
    const Scope scope = matrix.team();
    const int chosen = matrix.largest(candidates, from(k)).index;
    matrix.exchange_rows(k.index, chosen);
    if (k.index % scope.size() == scope.rank()) chosen_[k.index / scope.size()] = static_cast<unsigned short>(chosen);
    return k;
  }

  template <class Down>
  SMALTI_INLINE void eliminate(step k, const Down& down) {
    const auto across = matrix.by_columns(matrix.row(k, every()));
    const span<relation::before> before{k};
    matrix.subtract_product(before, before, down, across);
    matrix.subtract_product(after(k), before, down, across);
    matrix.subtract_product(before, after(k), down, across);
    matrix.subtract_product(after(k), after(k), down, across);
  }

  SMALTI_INLINE void scale_row(step k, T factor) {
    matrix.overwrite(cells(at(k), every()), [&](place /*i*/, place /*j*/, T a) { return a * factor; });
  }

  SMALTI_INLINE void store() const {
    const Scope scope = matrix.team();
    const auto turned = transposed(matrix.view());
    memory_matrix<Scope, bare<decltype(turned)>> columns(scope, turned);
    for (int k = matrix.rows() - 1; k >= 0; --k) {
      const int holder = k % scope.size();
      columns.exchange_rows(k, broadcast(scope, holder == scope.rank() ? chosen_[k / scope.size()] : 0, holder));
    }
  }

 private:
  static constexpr int remembered =
      Result::is_static ? ceil_div(max(Result::static_rows, 1), max(Scope::static_size, 1)) : steps_a_member;

  unsigned short chosen_[remembered];  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read.
};

}  // namespace smalti::detail
