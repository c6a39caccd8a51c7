// Eigenvalues, singular values, and what is made from them.
#include "bench/routines/family.hpp"

namespace bench {
namespace {

bool is_below(number x, number y) { return x.real() < y.real(); }
bool ascends(const dense& x) { return std::is_sorted(x.values.begin(), x.values.end(), is_below); }

bool descends_to_zero(const dense& x) {
  return std::is_sorted(x.values.rbegin(), x.values.rend(), is_below) && !is_below(x.values.back(), 0);
}

dense composed(const dense& U, const dense& values, const dense& V) {
  return tabulate(U.rows, U.cols, [&](int i, int j) { return U(i, j) * values(j).real(); }) * adjoint(V);
}

real syev_error(const problem& x, const problem& y) {
  if (!ascends(y[b])) return wrong;
  return std::max(factor_error(x[a], composed(y[c], y[b], y[c])), orthogonality_error(y[c]));
}

real svd_error(const dense& A, const dense& U, const dense& sigma, const dense& V) {
  if (!descends_to_zero(sigma)) return wrong;
  return std::max({factor_error(A, composed(U, sigma, V)), orthogonality_error(U), orthogonality_error(V)});
}

real gesvd_error(const problem& x, const problem& y) { return svd_error(x[a], y[b], y[c], y[d]); }

real project_psd_error(const problem& x, const problem& y) {
  dense kept = y[b];
  for (number& value : kept.values) value = std::max<real>(value.real(), 0);
  const dense remainder = y[a] - composed(y[c], kept, y[c]);
  return std::max(syev_error(x, y), relative_norm(remainder, x[a].rows * norm(x[a])));
}

/// Q and H must be U V^H and V S V^H, for a right SVD.
real polar_error(const problem& x, const problem& y) {
  return std::max({svd_error(x[a], y[c], y[d], y[e]), factor_error(y[c] * adjoint(y[e]), y[a]),
                   factor_error(composed(y[e], y[d], y[e]), y[b])});
}

/// Whether the determinant of a 3 x 3 matrix is positive.
bool keeps_orientation(const dense& M) {
  number determinant = 0;
  for (int j = 0; j < 3; ++j) {
    determinant += M(0, j) * (M(1, (j + 1) % 3) * M(2, (j + 2) % 3) - M(1, (j + 2) % 3) * M(2, (j + 1) % 3));
  }
  return determinant.real() > 0;
}

/// A rotation is stationary if S = R^T A is symmetric, and the nearest if trace(S) I - S is also semidefinite.
real closest_rotation_error(const problem& x, const problem& y) {
  const dense S = transposed(y[b]) * x[a];
  const real slack = 1e-4L * norm(x[a]);
  const dense M = (S(0, 0) + S(1, 1) + S(2, 2) + slack) * identity(3) - hermitian(S);
  const bool is_definite =
      is_below(0, M(0, 0)) && is_below(M(0, 1) * M(1, 0), M(0, 0) * M(1, 1)) && keeps_orientation(M);
  if (!is_definite || !keeps_orientation(y[b])) return wrong;
  return std::max(factor_error(S, transposed(S)), orthogonality_error(y[b]));
}

list syev_operands(int n, int /*n*/, int /*k*/) { return {in(n, n), reals(out(n)), out(n, n)}; }

list gesvd_operands(int m, int n, int /*k*/) {
  const int k = std::min(m, n);
  return {in(m, n), out(m, k), reals(out(k)), out(n, k)};
}

list polar_operands(int m, int n, int k) {
  const list svd = gesvd_operands(m, n, k);
  return {in_out(m, n), out(n, n), svd[b], svd[c], svd[d]};
}

}  // namespace

family spectral_routines() {
  constexpr unsigned real_with_info = has_info | real_only;
  // clang-format off
  return {
      {"syev", n_alone, has_info, syev_operands, make_hermitian<a>, syev_error},
      {"gesvd", m_by_n, has_info, gesvd_operands, leave_uniform, gesvd_error},
      {"project_psd", n_alone, real_with_info, [](int n, int, int) { return list{in_out(n, n), out(n), out(n, n)}; },
       make_hermitian<a>, project_psd_error},
      {"polar", m_by_n, real_with_info, polar_operands, leave_uniform, polar_error},
      {"eig2", only(2), real_with_info, syev_operands, make_hermitian<a>, syev_error},
      {"eig3", only(3), real_with_info, syev_operands, make_hermitian<a>, syev_error},
      {"svd2", only(2), real_with_info, gesvd_operands, leave_uniform, gesvd_error},
      {"svd3", only(3), real_with_info, gesvd_operands, leave_uniform, gesvd_error},
      {"closest_rotation", only(3), real_with_info, [](int n, int, int) { return list{in(n, n), out(n, n)}; },
       leave_uniform, closest_rotation_error},
  };
  // clang-format on
}

}  // namespace bench
