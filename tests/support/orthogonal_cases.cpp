#include "support/orthogonal_cases.hpp"

#include <algorithm>
#include <cmath>

#include "support/oracle.hpp"

namespace support {
namespace {

dense reflector(const dense& A, int k) {
  return tabulated(A.rows, 1, [&](int i, int /*j*/) { return i > k ? A.at(i, k) : number(i == k ? 1 : 0); });
}

/// Q C, from LAPACK's definition of the reflectors.
dense q_times(const dense& A, const dense& tau, dense C) {
  for (int k = tau.rows - 1; k >= 0; --k) {
    const dense v = reflector(A, k);
    C = C - product(scaled(v, tau.at(k)), product(adjoint(v), C));
  }
  return C;
}

dense first_columns_of_q(const dense& A, const dense& tau, int cols) {
  return q_times(A, tau, leading(identity(A.rows), A.rows, cols));
}

void spoil(test_case& item, generator& draw, bool in_lower_triangle) {
  dense& A = item.operands[0];
  if (!item.may_fail || A.values.empty()) return;
  const int j = draw.below(A.cols);
  const int i = in_lower_triangle ? j + draw.below(A.rows - j) : draw.below(A.rows);
  A.set(i, j, draw.below(2) == 0 ? infinity : not_a_number);
  if (in_lower_triangle) A = hermitian_from_lower(A);
  item.info = 1;
  item.label += ", not finite";
}

bool is_all_nan(const dense& x) {
  return std::all_of(x.values.begin(), x.values.end(), [](double value) { return std::isnan(value); });
}

/// A decomposition is valid within 10 n eps. The residuals count in units of half an eps.
void require_valid(verdict& says, const char* what, double residual) {
  says.require_small(what, residual * residual_threshold / 20);
}

}  // namespace

void make_spectral(test_case& item, generator& draw, const trial& on) {
  item.operands[0] = draw.spectral(item.turn, on.size.m, on.size.k);
  item.label = spectral_name(item.turn);
}

void make_hermitian(test_case& item, generator& draw, const trial& on) {
  item.operands[0] = draw.spectral_hermitian(item.turn, on.size.m);
  item.label = spectral_name(item.turn);
}

// A spoilt item would hide its kind of spectrum, so only some are.

void make_svd(test_case& item, generator& draw, const trial& on) {
  make_spectral(item, draw, on);
  if (draw.below(2) == 0) spoil(item, draw, false);
}

void make_eigen(test_case& item, generator& draw, const trial& on) {
  make_hermitian(item, draw, on);
  if (draw.below(2) == 0) spoil(item, draw, true);
}

void make_reflectors(test_case& item, generator& draw, const trial& on) {
  const signature shapes = on.tested.which.operands(on.size);
  const dense A = draw.uniform(shapes.operands[0].rows, shapes.operands[0].cols);
  item.operands[0] = A;
  item.operands[1] = tabulated(shapes.operands[1].rows, 1, [&](int k, int /*j*/) {
    const number turn = is_complex(on.type) ? std::polar(1.0, 0.5 * draw.below(12)) : draw.below(5) == 0 ? -1 : 1;
    return (1.0 + turn) / std::pow(frobenius_norm(reflector(A, k)), 2);
  });
  if (shapes.count > 2) item.operands[2] = draw.uniform(shapes.operands[2].rows, shapes.operands[2].cols);
}

void make_least_squares(test_case& item, generator& draw, const trial& on) {
  const int m = on.size.m;
  const int n = on.size.k;
  const int steps = std::min(m, n);
  const family scale =
      item.kind == family::near_overflow || item.kind == family::near_underflow ? item.kind : family::random;
  dense A = draw.finished(draw.with_singular_values(m, n, falling_values(spectrum::geometric, steps, 10)), scale);
  if (item.may_fail && steps > 0) {
    const int empty = draw.below(steps);
    A = tabulated(m, n, [&](int i, int j) { return (m >= n ? j : i) == empty ? 0.0 : A.at(i, j); });
    item.info = empty + 1;
  }
  const dense B = draw.finished(draw.uniform(m, on.size.n), scale);
  item.operands[0] = A;
  item.operands[2] = tabulated(std::max(m, n), B.cols, [&](int i, int j) { return i < m ? B.at(i, j) : not_a_number; });
}

void judge_geqrf(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& factors = found.operands[0];
  const dense& tau = found.operands[1];
  const dense Q = first_columns_of_q(factors, tau, tau.rows);
  const dense R = upper_triangle(leading(factors, tau.rows, factors.cols));
  require_valid(says, "Q R", factorization_residual(given.operands[0], {Q, R}, on.type));
  require_valid(says, "Q", orthogonality_residual(Q, on.type));
  for (int k = 0; k < tau.rows; ++k) says.require(R.at(k, k).imag() == 0, "the diagonal of R is not real");
}

void judge_orgqr(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& A = given.operands[0];
  says.require_small(
      "Q", factorization_residual(first_columns_of_q(A, given.operands[1], A.cols), {found.operands[0]}, on.type));
}

void judge_q_product(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense wanted = q_times(given.operands[0], given.operands[1], given.operands[2]);
  says.require_small("Q C", factorization_residual(wanted, {found.operands[2]}, on.type));
}

void judge_adjoint_q_product(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense restored = q_times(given.operands[0], given.operands[1], found.operands[2]);
  says.require_small("Q^H C", factorization_residual(given.operands[2], {restored}, on.type));
}

void judge_least_squares(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  if (given.info != 0) return says.require(found.operands[2] == given.operands[2], "B changed");
  const int m = on.size.m;
  const int n = on.size.k;
  const dense X = leading(found.operands[2], n, on.size.n);
  if (m == 0 || X.values.empty()) return says.require(max_norm(X) == 0, "X is not zero");

  // As xQRT17 and xQRT14: the residual is orthogonal to the columns, and X lies in the span of the rows.
  const double size = max_norm(given.operands[0]);
  const dense A = scaled(given.operands[0], 1 / size);
  const dense B = scaled(leading(given.operands[2], m, on.size.n), 1 / size);
  const double unit = std::max(m, n) * unit_roundoff(on.type);
  const double scale = one_norm(A) * (one_norm(B) + one_norm(A) * one_norm(X));
  says.require_small("A^H (B - A X)", one_norm(product(adjoint(A), B - product(A, X))) / (scale * unit));
  if (m >= n) return;
  const dense Q = orthogonal_factor(adjoint(A));
  says.require_small("the norm of X", one_norm(X - product(Q, product(adjoint(Q), X))) / (one_norm(X) * unit));
}

void judge_eigen(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& A = given.operands[0];
  const dense& w = found.operands[1];
  const dense& V = found.operands[2];
  if (given.info != 0) return says.require(is_all_nan(w), "w is not NaN");
  says.require(std::is_sorted(w.values.begin(), w.values.end()), "w does not rise");
  require_valid(says, "V w V^H", factorization_residual(A, {V, diagonal_matrix(w), adjoint(V)}, on.type));
  require_valid(says, "V", orthogonality_residual(V, on.type));
  require_valid(says, "w", spectrum_residual(w, eigenvalues(A), on.type));
}

void judge_svd(verdict& says, const trial& on, const test_case& given, const outcome& found) {
  const dense& A = given.operands[0];
  const dense& U = found.operands[1];
  const dense& sigma = found.operands[2];
  const dense& V = found.operands[3];
  if (given.info != 0) return says.require(is_all_nan(sigma), "sigma is not NaN");
  says.require(std::is_sorted(sigma.values.rbegin(), sigma.values.rend()), "sigma does not fall");
  says.require(sigma.values.empty() || sigma.values.back() >= 0, "sigma is negative");
  require_valid(says, "U sigma V^H", factorization_residual(A, {U, diagonal_matrix(sigma), adjoint(V)}, on.type));
  require_valid(says, "U", orthogonality_residual(U, on.type));
  require_valid(says, "V", orthogonality_residual(V, on.type));
  require_valid(says, "sigma", spectrum_residual(sigma, singular_values(A), on.type));
}

}  // namespace support
