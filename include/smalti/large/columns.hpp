// The operands of the device-wide level 2, as plain numbers. Dense, triangular, banded and packed matrices all keep the
// elements of a column together, so one description and one set of kernels serves them all.
#pragma once

#include <smalti/arch/predicated.hpp>
#include <smalti/core/scalar.hpp>
#include <smalti/large/interval.hpp>

namespace smalti::detail::large {

/// Column j starts j (pitch + bend j) / 2 elements past the origin. A packed triangle has a bend of 1 or -1.
template <class T>
struct columns {
  T* origin;
  index_t pitch;
  int bend;
  int rows, cols;
  int below, above;  // The diagonals that count, on each side of the main one. -1 leaves that out too.

  SMALTI_INLINE T* address(int i, int j) const {
    using byte = conditional<is_const<T>, const char, char>;
    const index_t halves = static_cast<unsigned>(j) * (pitch + index_t{bend} * j);
    return reinterpret_cast<T*>(reinterpret_cast<byte*>(origin + i) + halves * index_t{sizeof(T) / 2});
  }

  /// From a row's element in column j to the next one. Each later step is longer by `bend`.
  SMALTI_INLINE index_t step_after(int j) const { return ((pitch + bend) >> 1) + index_t{bend} * j; }

  SMALTI_INLINE interval rows_of(int j) const { return {max(j - above, 0), j + 1 + min(below, rows - 1 - j)}; }
  SMALTI_INLINE interval cols_of(int i) const { return {max(i - below, 0), i + 1 + min(above, cols - 1 - i)}; }

  /// The rows that any of these columns has, and the reverse.
  SMALTI_INLINE interval rows_of(interval j) const { return {rows_of(j.first).first, rows_of(j.end - 1).end}; }
  SMALTI_INLINE interval cols_of(interval i) const { return {cols_of(i.first).first, cols_of(i.end - 1).end}; }
};

template <class T>
SMALTI_INLINE T conjugated_if(bool condition, T x) {
  return condition ? conj(x) : x;
}

template <class T>
struct strided {
  using scalar = bare<T>;

  T* data;
  index_t step;
  bool is_conjugated;

  SMALTI_INLINE T* address(int i) const { return data + static_cast<unsigned>(i) * step; }
  SMALTI_INLINE strided conjugate_if(bool condition) const { return {data, step, is_conjugated != condition}; }

  SMALTI_INLINE scalar load(int i, source_line where = {}) const {
    return conjugated_if<scalar>(is_conjugated, observed(address(i), access::read, where));
  }

  SMALTI_INLINE scalar load_if(bool condition, int i, source_line where = {}) const {
    return conjugated_if<scalar>(is_conjugated, arch::load_if(condition, address(i), where));
  }

  SMALTI_INLINE void store(int i, scalar value, source_line where = {}) const {
    observed(address(i), access::write, where) = conjugated_if(is_conjugated, value);
  }
};

}  // namespace smalti::detail::large
