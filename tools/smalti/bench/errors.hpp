// The errors of the BLAS and LAPACK test suites, before the division by epsilon. Norms are 1-norms, and a NaN gives
// infinity.
#pragma once

#include <limits>

#include "bench/dense.hpp"

namespace bench {

/// The error of a result that breaks a rule.
inline constexpr real wrong = std::numeric_limits<real>::infinity();

/// An exact result, and beside each element the sum of the magnitudes of its terms.
struct expected {
  dense value, scale;
};

expected exactly(const dense& A);
expected product(const dense& A, const dense& B);
expected operator+(const expected& x, const expected& y);

/// The largest |result - value| / scale of any element.
real element_error(const dense& result, const expected& exact);

/// The same, in the lower triangle alone.
real lower_error(const dense& result, const expected& exact);

/// 0, unless any element differs at all.
real equality_error(const dense& result, const dense& exact);

/// ||rebuilt - A|| / (max(m, n) ||A||)
real factor_error(const dense& A, const dense& rebuilt);

/// The largest ||b - A x|| / (||A|| ||x||) of any column.
real solve_error(const dense& A, const dense& X, const dense& B);

/// ||I - X A|| / (n ||A|| ||X||), or the same with A X if that is less: a method makes only one of them small.
real inverse_error(const dense& A, const dense& X);

/// ||I - Q^H Q|| / m
real orthogonality_error(const dense& Q);

/// ||remainder|| / scale
real relative_norm(const dense& remainder, real scale);

real norm(const dense& A);

}  // namespace bench
