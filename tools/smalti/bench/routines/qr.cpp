#include "bench/routines/family.hpp"

namespace bench {
namespace {

/// Q C, where Q is the product of the reflectors that geqrf leaves in A and tau.
dense reflected(const dense& A, const dense& tau, dense C) {
  const dense V = unit_lower_triangle(A);
  for (int k = tau.rows - 1; k >= 0; --k) {
    for (int j = 0; j < C.cols; ++j) {
      number share = 0;
      for (int i = k; i < C.rows; ++i) share += std::conj(V(i, k)) * C(i, j);
      share *= tau(k);
      for (int i = k; i < C.rows; ++i) C(i, j) -= share * V(i, k);
    }
  }
  return C;
}

dense thin_q(const dense& A, const dense& tau) { return reflected(A, tau, corner(identity(A.rows), A.rows, tau.rows)); }

/// Any vectors make an orthogonal Q, with tau = 2 / ||v||^2.
void make_reflectors(problem& inputs, std::mt19937& random) {
  make_triangles(inputs, random);
  const dense V = unit_lower_triangle(inputs[a]);
  for (int k = 0; k < inputs[b].rows; ++k) {
    real squares = 0;
    for (int i = k; i < V.rows; ++i) squares += std::norm(V(i, k));
    inputs[b](k) = 2 / squares;
  }
}

real qr_error(const dense& A, const dense& factors, const dense& tau) {
  const dense Q = thin_q(factors, tau);
  return std::max(factor_error(A, Q * corner(upper_triangle(factors), tau.rows, A.cols)), orthogonality_error(Q));
}

real geqrf_error(const problem& x, const problem& y) { return qr_error(x[a], y[a], y[b]); }
real orgqr_error(const problem& x, const problem& y) { return factor_error(thin_q(x[a], x[b]), y[a]); }
real ormqr_error(const problem& x, const problem& y) { return factor_error(reflected(x[a], x[b], x[c]), y[c]); }

real geqp3_error(const problem& x, const problem& y) {
  dense permutation(x[a].cols, x[a].cols);
  for (int j = 0; j < permutation.cols; ++j) {
    if (y[b].index(j) < 1 || y[b].index(j) > permutation.rows) return wrong;
    permutation(y[b].index(j) - 1, j) = 1;
  }
  // The pivots descend, give or take the error of the updated column norms.
  for (int k = 1; k < y[c].rows; ++k) {
    if (magnitude(y[a](k, k)) > 1.01L * magnitude(y[a](k - 1, k - 1))) return wrong;
  }
  return orthogonality_error(permutation) == 0 ? qr_error(x[a] * permutation, y[a], y[c]) : wrong;
}

/// The backward error of x as a combination A^H y of the rows of A, which is what gives it the least norm.
real row_space_error(const dense& A, const dense& x) {
  // Gram-Schmidt, twice over, makes the rows of Q = W A orthonormal.
  dense Q = A;
  dense W = identity(A.rows);
  for (int i = 0; i < A.rows; ++i) {
    for (int step = 0; step <= 2 * i; ++step) {
      const int k = step == 2 * i ? i : step % i;
      number dot = 0;
      for (int j = 0; j < Q.cols; ++j) dot += Q(i, j) * std::conj(Q(k, j));
      for (dense* each : {&Q, &W}) {
        dense& M = *each;
        for (int j = 0; j < M.cols; ++j) M(i, j) = k == i ? M(i, j) / std::sqrt(dot.real()) : M(i, j) - dot * M(k, j);
      }
    }
  }
  const dense y = adjoint(W) * (Q * x);
  return relative_norm(x - adjoint(A) * y, A.cols * norm(adjoint(A)) * norm(y));
}

/// `before` and `after` have max(m, n) rows.
real least_squares_error(const dense& A, const dense& before, const dense& after) {
  const dense B = corner(before, A.rows, 1);
  const dense X = corner(after, A.cols, 1);
  if (A.rows > A.cols) return relative_norm(adjoint(A) * (B - A * X), A.rows * norm(A) * (norm(A) * norm(X) + norm(B)));
  return std::max(solve_error(A, X, B) / A.cols, A.rows < A.cols ? row_space_error(A, X) : 0);
}

real gels_error(const problem& x, const problem& y) { return least_squares_error(x[a], x[c], y[c]); }

real gelsy_error(const problem& x, const problem& y) {
  return y[e].index(0) == std::min(x[a].rows, x[a].cols) ? least_squares_error(x[a], x[d], y[d]) : wrong;
}

list gels_operands(int m, int n, int /*k*/) {
  return {scratch(in_out(m, n)), scratch(out(std::min(m, n))), in_out(std::max(m, n))};
}

list gelsy_operands(int m, int n, int k) {
  const list gels = gels_operands(m, n, k);
  return {gels[a], scratch(ints(out(n))), gels[b], gels[c], ints(out(1))};
}

}  // namespace

family qr_routines() {
  using std::min;
  // clang-format off
  return {
      {"geqrf", m_by_n, 0, [](int m, int n, int) { return list{in_out(m, n), out(min(m, n))}; },
       leave_uniform, geqrf_error},
      {"orgqr", m_by_n, 0, [](int m, int n, int) { return list{in_out(m, min(m, n)), in(min(m, n))}; },
       make_reflectors, orgqr_error},
      {"ormqr", m_by_n, 0, [](int m, int n, int) { return list{in(m, m), in(m), in_out(m, n)}; },
       make_reflectors, ormqr_error},
      {"gels", m_by_n, has_info, gels_operands, leave_uniform, gels_error},
      {"geqp3", m_by_n, has_info | real_only,
       [](int m, int n, int) { return list{in_out(m, n), ints(out(n)), out(min(m, n))}; },
       leave_uniform, geqp3_error},
      {"gelsy", m_by_n, has_info | real_only, gelsy_operands, make_triangles, gelsy_error},
  };
  // clang-format on
}

}  // namespace bench
