// The 1 x 1 and 2 x 2 blocks of D in A = L D L^T, and the pivots that mark them.
//
// As in LAPACK's sytrf, indices count from 1. A pivot p > 0 at k marks a 1 x 1 block, before which k and p were
// exchanged. The pivot -p at both k and k + 1 marks a 2 x 2 block, before which k + 1 and p were.
#pragma once

#include <smalti/blas/divisor.hpp>
#include <smalti/lapack/pivots.hpp>
#include <smalti/scope/crew_matrix.hpp>
#include <smalti/scope/crew_vector.hpp>

namespace smalti::detail {

template <class T>
SMALTI_INLINE bool is_finite_and_not_zero(T x) {
  return arch::abs(x) > 0 && arch::abs(x) <= scalar_traits<T>::largest;
}

/// The block [b] or [a b; b c]. It is scaled so that b is near 1, which keeps its determinant and its inverse in range.
template <class T>
class diagonal_block {
 public:
  diagonal_block() = default;

  /// For 1 x 1, all three are its element.
  SMALTI_INLINE diagonal_block(bool is_pair, T a, T b, T c) : is_pair_(is_pair), scale_(unit_scale(arch::abs(b))) {
    a *= scale_;
    b *= scale_;
    c *= scale_;
    determinant_ = is_pair ? a * c - b * b : b;
    // The smallest normal number stands in for zero, and is too small to change any other determinant.
    const T inverse = arch::close_reciprocal(determinant_ + scalar_traits<T>::smallest_normal);
    const T if_pair = is_pair ? inverse : T(0);
    top_ = is_pair ? c * inverse : inverse;
    side_ = -b * if_pair;
    bottom_ = a * if_pair;
  }

  /// inverse(block) x. Beside a 1 x 1 block, the second of x has no effect. Under a zero block, zeros stay zero.
  SMALTI_INLINE couple<T> solve(couple<T> x) const {
    const T u = x.first * scale_;
    const T v = x.second * scale_;
    return {top_ * u + side_ * v, side_ * u + bottom_ * v};
  }

  /// Finite and not singular, and if 2 x 2 then indefinite, as the choice of pivots makes it.
  SMALTI_INLINE bool is_sound() const {
    return is_finite_and_not_zero(determinant_) && !(is_pair_ && determinant_ > 0);
  }

  SMALTI_INLINE bool is_zero() const { return !is_pair_ && determinant_ == 0; }
  SMALTI_INLINE bool has_positive() const { return is_pair_ || determinant_ > 0; }
  SMALTI_INLINE bool has_negative() const { return determinant_ < 0; }

 private:
  bool is_pair_ = false;
  T scale_ = 0, determinant_ = 0;
  T top_ = 0, side_ = 0, bottom_ = 0;  // The inverse
};

/// The block of A that starts at (k, k).
template <class Matrix>
SMALTI_INLINE auto block_at(Matrix& A, spot k, bool is_pair) {
  const spot last = k.next_if(is_pair);
  return diagonal_block<typename Matrix::scalar>(is_pair, A.column(k)[k].get(), A.column(k)[last].get(),
                                                 A.column(last)[last].get());
}

/// The pivots of a factorisation that exchanged nothing.
struct natural_pivots {
  SMALTI_INLINE int load(int k) const { return k + 1; }
};

/// Calls visit(k, whether it is 2 x 2) for each block that starts in my share. Returns false if it meets a pivot that
/// no factorisation of order n writes, and leaves out its block.
template <class Share, class Pivots, class Visit>
SMALTI_INLINE bool for_each_block(Share share, int n, Pivots pivots, Visit visit) {
  bool are_valid = true;
  share.each(spot_of(0), [&](spot at) SMALTI_INLINE_LAMBDA {
    const int k = at.index();
    const int pivot = pivots.load(k);
    int start = k;  // Neighbouring 2 x 2 blocks may have the same pivot, so count from where its run starts.
    SMALTI_DETAIL_NO_UNROLL
    while (pivot < 0 && start > 0 && pivots.load(start - 1) == pivot) --start;
    if ((k - start) % 2 != 0) return;
    const bool is_valid =
        pivot > 0 ? pivot > k && pivot <= n : pivot < -(k + 1) && pivot >= -n && pivots.load(k + 1) == pivot;
    are_valid &= is_valid;
    if (is_valid) visit(at, pivot < 0);
  });
  return are_valid;
}

/// The info of a call that reads D: -2 if a pivot is not valid, else the first index from 1 at which accept(block)
/// fails, else 0.
template <class Crew, class Matrix, class Pivots, class Accept>
SMALTI_INLINE int check_blocks(Crew crew, Matrix& A, Pivots pivots, Accept accept) {
  const int n = A.rows();
  int alarm = 0;  // The higher, the earlier the fault
  const bool are_valid = for_each_block(crew.scanned(), n, pivots, [&](spot k, bool is_pair) SMALTI_INLINE_LAMBDA {
    if (!accept(block_at(A, k, is_pair))) alarm = max(alarm, n - k.index());
  });
  alarm = static_cast<int>(crew.largest(static_cast<unsigned>(are_valid ? alarm : n + 1)));
  return alarm == 0 ? 0 : alarm > n ? -2 : n - alarm + 1;
}

}  // namespace smalti::detail
