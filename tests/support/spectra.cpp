// The part of generator.hpp that prescribes singular values or eigenvalues, as LAPACK's xLATMS does.
#include <algorithm>
#include <array>
#include <cmath>

#include "support/generator.hpp"
#include "support/oracle.hpp"

namespace support {
namespace {

struct spectral_recipe {
  const char* name;
  spectrum shape;
  family scale;
  bool indefinite;
};

constexpr std::array<spectral_recipe, 13> recipes{{
    {"arithmetic, of both signs", spectrum::arithmetic, family::random, true},
    {"geometric", spectrum::geometric, family::random, false},
    {"one small", spectrum::one_small, family::random, false},
    {"one large", spectrum::one_large, family::random, true},
    {"rank-deficient", spectrum::rank_deficient, family::random, true},
    {"clustered", spectrum::clustered, family::random, false},
    {"near overflow", spectrum::arithmetic, family::near_overflow, true},
    {"near underflow", spectrum::arithmetic, family::near_underflow, true},
    {"zero", spectrum::zero, family::random, false},
    {"graded rows and columns", spectrum::arithmetic, family::graded, true},
    {"geometric, of both signs", spectrum::geometric, family::random, true},
    {"equal moduli", spectrum::equal, family::random, true},
    {"rank-deficient, near overflow", spectrum::rank_deficient, family::near_overflow, false},
}};

const spectral_recipe& recipe(int turn) { return recipes.at(turn % recipes.size()); }

}  // namespace

const char* spectral_name(int turn) { return recipe(turn).name; }

dense falling_values(spectrum shape, int n, double condition) {
  const double last = 1 / condition;
  return tabulated(n, 1, [&](int i, int /*j*/) {
    const double along = n < 2 ? 0 : static_cast<double>(i) / (n - 1);
    switch (shape) {
      case spectrum::arithmetic:
        return 1 - along + along * last;
      case spectrum::geometric:
        return std::pow(last, along);
      case spectrum::one_small:
        return along < 1 ? 1 : last;
      case spectrum::one_large:
        return i == 0 ? 1 : last;
      case spectrum::clustered:
        return (2 * i < n ? 1 : 0.5) * (1 - i * last / n);
      case spectrum::rank_deficient:
        return i < n / 2 ? 1 - along : 0;
      case spectrum::equal:
        return 1.0;
      case spectrum::zero:
        break;
    }
    return 0.0;
  });
}

dense generator::with_random_signs(dense values) {
  for (double& value : values.values) value *= 2 * below(2) - 1;
  return values;
}

dense generator::orthonormal(int rows, int cols) { return orthogonal_factor(uniform(rows, cols)); }

namespace {

dense with_scaled_columns(const dense& A, const dense& d) {
  return tabulated(A.rows, A.cols, [&](int i, int j) { return A.at(i, j) * d(j); });
}

}  // namespace

dense generator::with_singular_values(int rows, int cols, const dense& sigma) {
  const dense left = with_scaled_columns(orthonormal(rows, sigma.rows), sigma);
  return rounded(product(left, adjoint(orthonormal(cols, sigma.rows))), type_);
}

dense generator::with_eigenvalues(const dense& w) {
  const dense basis = orthonormal(w.rows, w.rows);
  return rounded(hermitian_from_lower(product(with_scaled_columns(basis, w), adjoint(basis))), type_);
}

dense generator::spectral(int turn, int rows, int cols) {
  const dense sigma = falling_values(recipe(turn).shape, std::min(rows, cols), 0.5 / unit_roundoff(type_));
  return finished(with_singular_values(rows, cols, sigma), recipe(turn).scale);
}

dense generator::spectral_hermitian(int turn, int n) {
  const dense w = falling_values(recipe(turn).shape, n, 0.5 / unit_roundoff(type_));
  const dense A = with_eigenvalues(recipe(turn).indefinite ? with_random_signs(w) : w);
  return hermitian_from_lower(finished(A, recipe(turn).scale));
}

}  // namespace support
