// Describes a matrix-vector call: the routine, the storage of its matrix, and its arguments.
#pragma once

#include <complex>
#include <smalti/core/dims.hpp>
#include <utility>

#include "support/executor.hpp"

namespace matrix_vector {

using number = std::complex<long double>;

enum class op { gemv, symv, hemv, trmv, trsv, trsm, ger, gerc, syr, her, syr2, her2 };

/// How the matrix is passed. The triangle is named before the view is transposed, as in BLAS.
enum flag : unsigned {
  dense = 0,
  band = 1,
  packed = 2,
  by_rows = 4,
  lower = 8,
  upper = 16,
  unit = 32,
  transposed = 64,
  conjugated = 128,
  adjoint = transposed | conjugated,
  tiles = 256,        // In a kernel, the operands are loaded into tiles first.
  interleaved = 512,  // From the host, the kind of the batches
  pointers = 1024,
};

/// Of the matrix before it is transposed. No rows stands for a size that is given at run time.
struct extents {
  int rows = 0, cols = rows, below = 0, above = 0;
};

/// The right-hand sides of op::trsm. It solves from the right if the matrix is stored by rows.
inline constexpr int sides = 3;

/// Items follow one another, unless they are interleaved. The matrix of a run-time size has a gap after each column.
struct call {
  extents size;
  int count;
  void *A, *x, *y;
  void* const* addresses;  // Of the matrices
  double alpha[2], beta[2];
  int* info;  // One for each item
};

struct subject {
  op which;
  unsigned flags;
  int real_bytes;
  bool is_complex;
  extents fixed;
  sm::status (*run)(const support::executor& where, const call& given, sm::dims block);
};

struct setting {
  int count = 3;
  number alpha{1.25L, -0.5L}, beta{-0.75L, 0.25L};
  sm::dims block{70};  // For sm::block{}
  int exponent = 0;    // The matrix and the output are scaled by this even power of two.
  unsigned seed = 1;
};

constexpr bool is_update(op which) { return which >= op::ger; }
constexpr bool is_in_place(op which) { return which == op::trmv || which == op::trsv || which == op::trsm; }
constexpr bool is_hermitian(op which) { return which == op::hemv || which == op::her || which == op::her2; }
constexpr bool is_mirrored(op which) { return which == op::symv || which == op::hemv || which >= op::syr; }
constexpr bool is_square(op which, unsigned flags) {
  return is_in_place(which) || is_mirrored(which) || (flags & packed) != 0;
}

/// Where BLAS keeps the elements of the matrix that a routine is given.
struct storage {
  unsigned flags;
  extents size;
  int gap;

  bool has(unsigned wanted) const { return (flags & wanted) != 0; }
  int rows() const { return has(transposed) ? size.cols : size.rows; }
  int cols() const { return has(transposed) ? size.rows : size.cols; }
  int leading() const { return gap + (has(band) ? size.below + size.above + 1 : has(by_rows) ? size.cols : size.rows); }

  int length() const {
    return has(packed) ? size.rows * (size.rows + 1) / 2 : leading() * (has(by_rows) ? size.rows : size.cols);
  }

  /// -1 if (i, j) is not stored.
  int offset(int i, int j) const {
    if (has(transposed)) std::swap(i, j);
    if ((has(lower) && i < j) || (has(upper) && i > j) || (has(unit) && i == j)) return -1;
    if (has(band) && (i - j > size.below || j - i > size.above)) return -1;
    if (has(by_rows)) std::swap(i, j);
    if (has(band)) return (has(by_rows) ? size.below : size.above) + i - j + j * leading();
    if (!has(packed)) return i + j * leading();
    return has(upper) != has(by_rows) ? i + j * (j + 1) / 2 : i + j * (2 * size.rows - j - 1) / 2;
  }
};

}  // namespace matrix_vector
