// docs/routines/tensors.md, fused.md, block_tridiagonal.md, block_cholesky.md, gtsv.md and box_qp.md.
#include <smalti/sim.hpp>

#include "common.hpp"

namespace structured {

constexpr sm::thread s{};
constexpr sm::simulator host{};

// A workspace query is a constant expression, but its value is no part of the interface.
static_assert(sm::congruence_workspace(3, 2) >= 0 && sm::bilinear_workspace(3, 2, 4) >= 0);
static_assert(sm::riccati_gain_workspace(3, 2) >= 0 && sm::riccati_sweep_workspace(3, 2) >= 0);
static_assert(sm::kalman_predict_workspace(3) >= 0 && sm::kalman_update_workspace(3, 2) >= 0);
static_assert(sm::gauss_newton_step_workspace(12, 6) == 54 && sm::box_qp_workspace(3) >= 0);
static_assert(sm::pcg_workspace(2, 3) >= 0 && sm::cyclic_reduction_workspace(2, 3) >= 0);

constexpr sm::stopping usual{}, stop{1e-3, 1e-9, 50};
static_assert(usual.relative == 1e-6 && usual.absolute == 0 && usual.max_iterations == 1000);
static_assert(stop.relative == 1e-3 && stop.absolute == 1e-9 && stop.max_iterations == 50);
static_assert(sm::convergence::not_finite == 1 && sm::convergence::out_of_iterations == 2);
static_assert(sm::convergence::not_positive_definite == 3);

void making_tensors(float* p, float* const* pointers, int depth, sm::index_t stride) {
  const auto A = sm::matrix<2, 3>(p);
  const sm::tensor_view T = sm::tensor<2, 3, 4>(p);
  expect<decltype(sm::matrix<2, 3>(p))>(T[0], sm::stack<4>(A)[0], sm::stack<4>(A, stride)[0]);
  expect<decltype(sm::matrix<2, 3>(p))>(sm::stack(A, depth)[0], sm::stack(A, depth, stride)[0]);
  expect_view<float, sm::dynamic, sm::dynamic>(sm::tensor(p, 2, 3, depth)[0]);
  expect<int>(T.rows(), T.cols(), T.depth());
  expect<sm::index_t>(T.stride());
  expect<float*>(T.data());
  sm::batch(T, 100, stride);
  sm::batch(sm::tensor<2, 3, 4>(pointers), 100);
}

void products_with_tensors(const float* in, float* out) {
  const auto T = sm::tensor<2, 3, 4>(in);
  const auto u = sm::vector<2>(in);
  const auto w = sm::vector<3>(in);
  const auto z = sm::vector<4>(in);
  expect<int>(sm::contract<0>(s, 2, T, u, 3, sm::matrix<3, 4>(out)));
  expect<int>(sm::contract<1>(s, 2, T, w, 3, sm::matrix<2, 4>(out)));
  expect<int>(sm::contract<2>(s, 2, T, z, 3, sm::matrix<2, 3>(out)));
  expect<int>(sm::bilinear_forms(s, 2, u, T, w, 3, sm::vector<4>(out)));

  expect<sm::status>(sm::contract<0>(host, 2, many(T), u, 3, many(sm::matrix<3, 4>(out))));
  expect<sm::status>(sm::bilinear_forms(host, 2, u, T, w, 3, many(sm::vector<4>(out))));
}

void fused_products(const float* in, float* out, int room) {
  const auto X = sm::matrix<3, 2>(in);
  const auto S = sm::matrix<3, 3>(in);
  const auto M = sm::matrix<3, 4>(in);
  const auto Y = sm::matrix<4, 5>(in);
  const auto C = sm::matrix<2, 2>(out);
  const auto D = sm::matrix<2, 5>(out);
  const auto work = sm::vector(out, room);
  expect<int>(sm::congruence(s, 2, X, S, 3, C), sm::congruence(s, 2, X, S, 3, C, work));
  expect<int>(sm::bilinear(s, 2, X, M, Y, 3, D), sm::bilinear(s, 2, X, M, Y, 3, D, work));

  expect<sm::status>(sm::congruence(host, 2, X, S, 3, many(C)), sm::bilinear(host, 2, X, M, Y, 3, many(D)));
}

void control(const float* in, float* out, int knots, int room, int* info) {
  const auto A = sm::matrix<3, 3>(in), Q = sm::matrix<3, 3>(in + 9);
  const auto B = sm::matrix<3, 2>(in);
  const auto R = sm::matrix<2, 2>(in);
  const auto P = sm::matrix<3, 3>(out);
  const auto K = sm::matrix<2, 3>(out);
  const auto work = sm::vector(out, room);
  const auto all = [&](auto slice) { return sm::stack(slice, knots); };
  expect<int>(sm::riccati_gain(s, A, B, R, P, 0.5F, K), sm::riccati_gain(s, A, B, R, P, 0.5F, K, work));
  expect<int>(sm::riccati_sweep(s, all(A), all(B), all(Q), all(R), P, 0.5F, all(K)));
  expect<int>(sm::riccati_sweep(s, all(A), all(B), all(Q), all(R), P, 0.5F, all(K), work));

  expect<sm::status>(sm::riccati_gain(host, A, B, R, many(P), 0.5F, many(K), info));
  expect<sm::status>(sm::riccati_sweep(host, all(A), all(B), all(Q), all(R), many(P), 0.5F, many(all(K)), info));
}

void estimation(const float* in, float* out, int room, int* info) {
  const auto F = sm::matrix<3, 3>(in), Q = sm::matrix<3, 3>(in + 9);
  const auto H = sm::matrix<2, 3>(in);
  const auto R = sm::matrix<2, 2>(in);
  const auto z = sm::vector<2>(in);
  const auto x = sm::vector<3>(out);
  const auto P = sm::matrix<3, 3>(out);
  const auto work = sm::vector(out, room);
  expect<int>(sm::kalman_predict(s, F, Q, x, P), sm::kalman_predict(s, F, Q, x, P, work));
  expect<int>(sm::kalman_update(s, H, R, z, x, P), sm::kalman_update(s, H, R, z, x, P, work));
  expect<int>(sm::gauss_newton_step(s, H, z, 0.5F, x), sm::gauss_newton_step(s, H, z, 0.5F, x, work));

  expect<sm::status>(sm::kalman_predict(host, F, Q, many(x), many(P)));
  expect<sm::status>(sm::kalman_update(host, H, R, many(z), many(x), many(P), info));
  expect<sm::status>(sm::gauss_newton_step(host, H, many(z), 0.5F, many(x), info));
}

void making_block_tridiagonals(float* p, int blocks, sm::index_t stride) {
  const auto diagonal = sm::tensor<2, 2, 4>(p);
  const auto beside = sm::tensor<2, 2, 3>(p);
  const auto A = sm::block_tridiagonal(diagonal, beside, beside);
  expect<int>(A.blocks(), A.block_size(), A.rows());
  expect_view<float, 2, 2>(A.diagonal()[0]);
  expect_view<float, 2, 2>(A.lower()[0]);
  expect_view<float, 2, 2>(A.upper()[0]);
  expect_view<float, 2, 2>(sm::block_tridiagonal_strips<2>(p, blocks).diagonal()[0]);
  expect_view<float, sm::dynamic, sm::dynamic>(sm::block_tridiagonal_strips(p, 2, blocks).diagonal()[0]);
  sm::batch(A, 100, stride);
  sm::block_tridiagonal(many(diagonal), many(beside));
  sm::block_tridiagonal(many(diagonal), beside);
}

void conjugate_gradients(const float* in, float* out, int* info, sm::convergence* results) {
  const auto A = sm::block_tridiagonal(sm::tensor<2, 2, 4>(in), sm::tensor<2, 2, 3>(in));
  const auto J = sm::tensor<2, 2, 4>(out);
  const auto M = sm::block_tridiagonal(J, sm::tensor<2, 2, 3>(out));
  const auto b = sm::vector<8>(in);
  const auto x = sm::vector<8>(out);
  const auto work = sm::vector(out, sm::pcg_workspace(2, 4));
  expect<int>(sm::gemv(s, 2, A, b, 3, x), sm::block_jacobi(s, A, J), sm::stair(s, A, M));
  expect<sm::convergence>(sm::pcg(s, A, M, b, x, work, stop), sm::pcg(s, A, J, b, x, work, stop));
  expect<sm::convergence>(sm::pcg(s, A, sm::no_preconditioner, b, x, work, stop), sm::pcg(s, A, M, b, x, work));
  expect<int>(results->info, results->iterations);
  expect<double>(results->residual);

  expect<sm::status>(sm::gemv(host, 2, many(A), b, 3, many(x)));
  expect<sm::status>(sm::block_jacobi(host, many(A), many(J), info), sm::stair(host, many(A), many(M), info));
  expect<sm::status>(sm::pcg(host, many(A), many(M), b, many(x), results, stop));
  expect<sm::status>(sm::pcg(host, many(A), many(M), b, many(x), many(work), results, stop));
  expect<sm::status>(sm::pcg(host, many(A), many(M), b, many(x), results));
  expect<sm::status>(sm::pcg(host, many(A), many(M), b, many(x), many(work), results));
}

void block_cholesky(const float* in, float* out, int* info) {
  const auto L = sm::block_tridiagonal(sm::tensor<2, 2, 4>(in), sm::tensor<2, 2, 3>(in));
  const auto A = sm::block_tridiagonal(sm::tensor<2, 2, 4>(out), sm::tensor<2, 2, 3>(out));
  const auto B = sm::matrix<8, 3>(out);
  const auto work = sm::vector(out, sm::cyclic_reduction_workspace(2, 4));
  const sm::pivot_floor least{1e-6};
  expect<int>(sm::potrf(s, A), sm::potrf(s, A, least));
  expect<int>(sm::potrs(s, L, B));
  expect<int>(sm::posv(s, A, B), sm::posv(s, A, B, least));
  expect<int>(sm::cyclic_reduction(s, A, B, work), sm::cyclic_reduction(s, A, B, work, least));

  expect<sm::status>(sm::potrf(host, many(A), info), sm::potrf(host, many(A), info, least));
  expect<sm::status>(sm::potrs(host, L, many(B)));
  expect<sm::status>(sm::posv(host, many(A), many(B), info), sm::posv(host, many(A), many(B), info, least));
  expect<sm::status>(sm::cyclic_reduction(host, many(A), many(B), many(work), info));
  expect<sm::status>(sm::cyclic_reduction(host, many(A), many(B), many(work), info, least));
}

void tridiagonal(float* p, int* info) {
  const auto dl = sm::vector<3>(p), du = sm::vector<3>(p + 3);
  const auto d = sm::vector<4>(p);
  const auto B = sm::matrix<4, 2>(p);
  expect<int>(sm::gtsv(s, dl, d, du, B));
  expect<sm::status>(sm::gtsv(host, many(dl), many(d), many(du), many(B), info));
}

void bounds(const float* in, float* out, sm::convergence* results) {
  const auto H = sm::matrix<3, 3>(in);
  const auto g = sm::vector<3>(in), lower = sm::vector<3>(in + 3), upper = sm::vector<3>(in + 6);
  const auto x = sm::vector<3>(out);
  const auto work = sm::vector(out, sm::box_qp_workspace(3));
  expect<sm::convergence>(sm::box_qp(s, H, g, lower, upper, x, work), sm::box_qp(s, H, g, lower, upper, x, work, stop));

  expect<sm::status>(sm::box_qp(host, H, many(g), lower, upper, many(x), results));
  expect<sm::status>(sm::box_qp(host, H, many(g), lower, upper, many(x), results, stop));
}

}  // namespace structured
