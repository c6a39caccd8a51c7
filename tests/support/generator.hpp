// Seeded test matrices. All are rounded to the generator's precision, and are complex if that is.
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

/// How values fall from 1.
enum class spectrum {
  arithmetic,      // To 1 / condition
  geometric,       // Likewise
  one_small,       // 1, ..., 1, 1 / condition
  one_large,       // 1, 1 / condition, ..., 1 / condition
  clustered,       // Two clusters, at 1 and 1/2, each narrower than 1 / condition
  rank_deficient,  // The first n / 2 lie between 1 and 1/2, and the rest are zero.
  equal,
  zero,
};

dense falling_values(spectrum shape, int n, double condition);

/// What generator::spectral makes at this turn.
const char* spectral_name(int turn);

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

  /// What to multiply a matrix of that family by. Beside subnormal numbers it holds small integers: other products
  /// would each round to a whole multiple of the least number, whoever computed them.
  dense multiplier(family kind, int rows, int cols);

  /// A X for a random X, which keeps the solution in range however A is scaled.
  dense right_hand_sides(family kind, const dense& A, int cols);

  /// Orthonormal columns. These alone are not rounded.
  dense orthonormal(int rows, int cols);

  dense with_random_signs(dense values);
  dense with_singular_values(int rows, int cols, const dense& sigma);
  dense with_eigenvalues(const dense& w);

  /// Thirteen turns go through every spectrum at a condition of about 1 / eps, with both signs and at every scale.
  dense spectral(int turn, int rows, int cols);
  dense spectral_hermitian(int turn, int n);

  /// A, graded or scaled as its family is.
  dense finished(dense A, family kind) const;

 private:
  /// 1 or -1, or for a complex type also i or -i.
  number unit();
  dense unimodular(int n);
  dense bidiagonal(int n);

  precision type_;
  std::mt19937 engine_;  // Its output is the same everywhere, which that of the standard distributions is not.
};

}  // namespace support
