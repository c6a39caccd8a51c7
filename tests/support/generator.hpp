// Seeded test matrices. All are rounded to the generator's precision.
#pragma once

#include <random>

#include "support/dense.hpp"

namespace support {

enum class family {
  random,
  graded,           // Rows and columns that shrink by many orders of magnitude
  ill_conditioned,  // Condition number 0.01 / eps
  near_overflow,    // Scaled as in LAPACK's tests
  near_underflow,
  exact,      // Small integers, whose factorisation has no rounding errors and whose pivots are all ties
  subnormal,  // The same, scaled so that a pivot's reciprocal overflows
  largest,    // The same, scaled so that a pivot's reciprocal is subnormal
};

const char* name_of(family kind);

inline bool is_exact(family kind) { return kind >= family::exact; }

class generator {
 public:
  generator(precision type, unsigned seed) : type_(type), engine_(seed) {}

  /// From 0 to bound - 1.
  int below(int bound);

  /// Elements from -1 to 1.
  dense uniform(int rows, int cols);

  /// Singular values, or eigenvalues, that fall geometrically from 1 to 1 / condition.
  dense conditioned(int n, double condition);
  dense conditioned_positive_definite(int n, double condition);

  /// Nonsingular if it is square.
  dense general(family kind, int rows, int cols);
  dense positive_definite(family kind, int n);
  dense lower_triangular(family kind, int n, bool unit_diagonal);

  /// A X for a random X, which keeps the solution in range however A is scaled.
  dense right_hand_sides(family kind, const dense& A, int cols);

 private:
  dense with_spectrum(dense left, const dense& right, double condition) const;
  dense unimodular(int n);
  dense bidiagonal(int n);
  dense finished(dense A, family kind) const;

  precision type_;
  std::mt19937 engine_;  // Its output is the same everywhere, which that of the standard distributions is not.
};

}  // namespace support
