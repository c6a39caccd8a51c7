// How a warp moves a small piece of a matrix between global and shared memory, whatever its layout.
#pragma once

#include <smalti/arch/position.hpp>
#include <smalti/core/repeat.hpp>
#include <smalti/large/level3/any_matrix.hpp>

namespace smalti::detail::large::level3 {

/// A lane's elements of the first Rows x Cols of a matrix. Neighbouring lanes are neighbours in global memory, and a
/// lane's own elements are evenly spaced, so each costs one addition and one bit of a mask. Nothing is conjugated here,
/// since that would wait for the loads.
template <class T, int Rows, int Cols>
class lane_share {
  static constexpr int down = arch::warp_size / Cols;    // From one element to the next, if lanes run along rows
  static constexpr int across = arch::warp_size / Rows;  // And otherwise

 public:
  static constexpr int count = Rows * Cols / arch::warp_size;
  using elements = bare<T>[count];

  SMALTI_INLINE lane_share(const any_matrix<T>& A, bool along_rows)
      : along_rows_(along_rows),
        i_(along_rows ? arch::lane() / Cols : arch::lane() % Rows),
        j_(along_rows ? arch::lane() % Cols : arch::lane() / Rows),
        first_(A.address(i_, j_)),
        step_(along_rows ? down * A.row_stride : across * A.col_stride) {
    if (i_ >= A.rows || j_ >= A.cols) return;
    const int inside = along_rows ? stretches_in(A.rows - i_, down) : stretches_in(A.cols - j_, across);
    mask_ = (1U << min(inside, +count)) - 1;
  }

  SMALTI_INLINE bool along_rows() const { return along_rows_; }

  /// Goes on to another piece, which has as many rows and columns inside the matrix.
  SMALTI_INLINE void move_by(index_t offset) { first_ += offset; }

  /// A mask of the elements that lie at least `gap` below the diagonal.
  SMALTI_INLINE unsigned below_diagonal(int gap) const {
    unsigned mask = 0;
    repeat<count>([&](int e) { mask |= i_ - j_ + e * (along_rows_ ? down : -across) >= gap ? 1U << e : 0; });
    return mask;
  }

  /// Zeros stand for what lies outside the matrix, or is not `wanted`.
  SMALTI_INLINE void load(elements& to, unsigned wanted = ~0U) const {
    const unsigned mask = mask_ & wanted;
    const T* from = first_;
    repeat<count>([&](int e) {
      to[e] = (mask >> e & 1) != 0 ? observed(from, access::read) : bare<T>(0);
      from += step_;
    });
  }

  SMALTI_INLINE void store(const elements& from) const {
    T* to = first_;
    SMALTI_DETAIL_UNROLL
    for (int e = 0; e < count; ++e, to += step_) {
      if ((mask_ >> e & 1) == 0) return;  // If each store had a branch of its own, it would work out its address anew.
      observed(to, access::write) = from[e];
    }
  }

  /// Calls f(e, address) with each element's place in a piece in shared memory. A branch makes the offsets constants.
  template <int RowStride, int ColStride, class Function>
  SMALTI_INLINE void for_each_in(bare<T>* piece, Function f) const {
    bare<T>* const first = piece + (i_ * RowStride + j_ * ColStride);
    if (along_rows_) {
      repeat<count>([&](int e) SMALTI_INLINE_LAMBDA { f(e, first + e * down * RowStride); });
    } else {
      repeat<count>([&](int e) SMALTI_INLINE_LAMBDA { f(e, first + e * across * ColStride); });
    }
  }

 private:
  bool along_rows_;
  int i_, j_;
  T* first_;
  index_t step_;
  unsigned mask_ = 0;  // Of the elements inside the matrix
};

}  // namespace smalti::detail::large::level3
