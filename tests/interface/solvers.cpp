// docs/routines/cholesky.md, lu.md, ldlt.md, qr.md, spectral.md, small.md and derived.md.
#include <smalti/sim.hpp>

#include "common.hpp"

namespace solvers {

constexpr sm::thread s{};
constexpr sm::simulator host{};

void cholesky(const float* in, float* out, int* info) {
  const auto L = sm::matrix<3, 3>(in);
  const auto A = sm::matrix<3, 3>(out);
  const auto B = sm::matrix<3, 2>(out);
  const auto x = sm::vector<3>(out);
  const sm::diagonal_shift shift{0.5};
  const sm::pivot_floor least{1e-6};
  expect<int>(sm::potrf(s, A), sm::potrf(s, sm::upper(A), shift, least));
  expect<int>(sm::potrs(s, L, B));
  expect<int>(sm::posv(s, A, B), sm::posv(s, A, x, least, shift));
  expect<int>(sm::potri(s, A));
  expect<int>(sm::cholesky_update(s, A, x), sm::cholesky_downdate(s, A, x));

  expect<sm::status>(sm::potrf(host, many(A), info), sm::potrf(host, many(A), info, shift, least));
  expect<sm::status>(sm::potrs(host, L, many(B)));
  expect<sm::status>(sm::posv(host, many(A), many(B), info), sm::posv(host, many(A), many(B), info, least, shift));
  expect<sm::status>(sm::potri(host, many(A), info));
  expect<sm::status>(sm::cholesky_update(host, many(A), many(x), info));
  expect<sm::status>(sm::cholesky_downdate(host, many(A), many(x), info));
}

void lu(const float* in, float* out, int* pivots, int* info) {
  const auto LU = sm::matrix<3, 3>(in);
  const auto A = sm::matrix<3, 3>(out);
  const auto B = sm::matrix<3, 2>(out);
  const auto P = sm::vector<3>(pivots);
  expect<int>(sm::getrf(s, B, pivots), sm::getrf(s, A, P), sm::getrf(s, A, sm::no_pivoting));
  expect<int>(sm::getrs(s, LU, pivots, B), sm::getrs(s, sm::transposed(LU), sm::transposed(P), B));
  expect<int>(sm::getrs(s, sm::transposed(LU), sm::transposed(sm::no_pivoting), B));
  expect<int>(sm::gesv(s, A, pivots, B));
  expect<int>(sm::laswp(s, B, pivots), sm::laswp(s, B, sm::transposed(P)));
  expect<int>(sm::inverse(s, LU, A));

  expect<sm::status>(sm::getrf(host, many(B), pivots, info));
  expect<sm::status>(sm::getrs(host, LU, P, many(B)), sm::getrs(host, LU, P, many(B), info));
  expect<sm::status>(sm::gesv(host, many(A), many(P), many(B), info));
  expect<sm::status>(sm::laswp(host, many(B), P), sm::laswp(host, many(B), P, info));
  expect<sm::status>(sm::inverse(host, many(LU), many(A), info));
}

void determinants(complex_float* p, int* pivots, complex_float* values, sm::log_determinant<complex_float>* logs) {
  const auto A = sm::matrix<2, 2>(p);
  const auto [log_abs, sign] = sm::logdet(s, A, pivots);
  expect<sm::log_determinant<complex_float>>(sm::logdet(s, A, pivots));
  expect<float>(log_abs, logs->log_abs);
  expect<complex_float>(sign, logs->sign, sm::det(s, A, pivots));

  expect<sm::status>(sm::det(host, many(A), pivots, values), sm::logdet(host, many(A), pivots, logs));
}

void ldlt(const float* in, float* out, int* pivots, int* info, sm::eigenvalue_signs* results) {
  const auto LD = sm::matrix<3, 3>(in);
  const auto A = sm::matrix<3, 3>(out);
  const auto B = sm::matrix<3, 2>(out);
  expect<int>(sm::ldlt(s, A, pivots), sm::ldlt(s, A, sm::no_pivoting));
  expect<int>(sm::ldlt_solve(s, LD, pivots, B), sm::ldlt_solve(s, LD, sm::no_pivoting, B));
  expect<sm::eigenvalue_signs>(sm::inertia(s, LD, pivots), sm::inertia(s, LD, sm::no_pivoting));
  constexpr sm::eigenvalue_signs signs{1, 2, 3, 4};
  static_assert(signs.positive == 1 && signs.negative == 2 && signs.zero == 3 && signs.info == 4);
  const auto [positive, negative, zero, failed] = signs;
  expect<int>(positive, negative, zero, failed);

  expect<sm::status>(sm::ldlt(host, many(A), pivots, info));
  expect<sm::status>(sm::ldlt_solve(host, LD, sm::no_pivoting, many(B), info));
  expect<sm::status>(sm::inertia(host, many(LD), many(sm::vector<3>(pivots)), results));
}

void qr(float* p, int* columns, int* ranks, int* info) {
  const auto A = sm::matrix<4, 2>(p);
  const auto tau = sm::vector<2>(p);
  const auto B = sm::matrix<4, 3>(p);
  expect<int>(sm::geqrf(s, A, tau), sm::orgqr(s, A, tau), sm::ungqr(s, A, tau));
  expect<int>(sm::ormqr(s, A, tau, B), sm::unmqr(s, A, sm::adjoint(tau), B));
  expect<int>(sm::gels(s, A, tau, B));
  expect<int>(sm::geqp3(s, A, columns, tau), sm::geqp3(s, A, sm::vector<2>(columns), tau));
  expect<sm::rank_and_info>(sm::gelsy(s, A, columns, tau, B), sm::gelsy(s, A, columns, tau, B, sm::rcond{1e-3}));
  static_assert(sm::rank_and_info{1, 2}.rank == 1 && sm::rank_and_info{1, 2}.info == 2);
  const auto [rank, failed] = sm::gelsy(s, A, columns, tau, B);
  expect<int>(rank, failed);

  expect<sm::status>(sm::geqrf(host, many(A), many(tau)));
  expect<sm::status>(sm::orgqr(host, many(A), many(tau)), sm::ungqr(host, many(A), many(tau)));
  expect<sm::status>(sm::ormqr(host, A, tau, many(B)), sm::unmqr(host, A, tau, many(B)));
  expect<sm::status>(sm::gels(host, many(A), many(tau), many(B), info));
  expect<sm::status>(sm::geqp3(host, many(A), columns, many(tau), info));
  expect<sm::status>(sm::gelsy(host, many(A), columns, many(tau), many(B), ranks, info));
  expect<sm::status>(sm::gelsy(host, many(A), columns, many(tau), many(B), ranks, info, sm::rcond{1e-3}));
}

void eigenvalues(const float* in, float* out, int* info) {
  const auto A = sm::matrix<2, 2>(in);
  const auto w = sm::vector<2>(out);
  const auto V = sm::matrix<2, 2>(out), S = sm::matrix<2, 2>(out + 4);
  expect<int>(sm::syev(s, A, w, V), sm::heev(s, A, w, V));
  expect<int>(sm::project_psd(s, S, w, V), sm::project_psd(s, S, w, V, sm::least_eigenvalue{1e-3}));

  expect<sm::status>(sm::syev(host, many(A), many(w), many(V), info), sm::heev(host, many(A), many(w), many(V), info));
  expect<sm::status>(sm::project_psd(host, many(S), many(w), many(V), info));
  expect<sm::status>(sm::project_psd(host, many(S), many(w), many(V), info, sm::least_eigenvalue{1e-3}));
}

void singular_values(const float* in, float* out, int* info) {
  const auto A = sm::matrix<2, 3>(in);
  const auto Q = sm::matrix<2, 3>(out);
  const auto H = sm::matrix<3, 3>(out);
  const auto U = sm::matrix<2, 2>(out);
  const auto sigma = sm::vector<2>(out);
  const auto V = sm::matrix<3, 2>(out);
  expect<int>(sm::gesvd(s, A, U, sigma, V), sm::polar(s, Q, H, U, sigma, V));

  expect<sm::status>(sm::gesvd(host, many(A), many(U), many(sigma), many(V), info));
  expect<sm::status>(sm::polar(host, many(Q), many(H), many(U), many(sigma), many(V), info));
}

void two_by_two(const float* in, float* out, int* info) {
  const auto A = sm::matrix<2, 2>(in);
  const auto w = sm::vector<2>(out);
  const auto U = sm::matrix<2, 2>(out), V = sm::matrix<2, 2>(out + 4);
  expect<int>(sm::eig2(A, w, V), sm::svd2(A, U, w, V), sm::closest_rotation(A, U));
  expect<int>(sm::eig2(s, A, w, V), sm::svd2(s, A, U, w, V));

  expect<sm::status>(sm::eig2(host, many(A), many(w), many(V), info));
  expect<sm::status>(sm::svd2(host, many(A), many(U), many(w), many(V), info));
}

void three_by_three(const float* in, float* out, int* info) {
  const auto A = sm::matrix<3, 3>(in);
  const auto w = sm::vector<3>(out);
  const auto U = sm::matrix<3, 3>(out), V = sm::matrix<3, 3>(out + 9);
  expect<int>(sm::eig3(A, w, V), sm::svd3(A, U, w, V), sm::closest_rotation(A, U));
  expect<int>(sm::eig3(s, A, w, V), sm::svd3(s, A, U, w, V), sm::closest_rotation(s, A, U));

  expect<sm::status>(sm::eig3(host, many(A), many(w), many(V), info));
  expect<sm::status>(sm::svd3(host, many(A), many(U), many(w), many(V), info));
  expect<sm::status>(sm::closest_rotation(host, many(A), many(U), info));
}

}  // namespace solvers
