// docs/routines/matrix_vector.md and matrix_matrix.md, and levels 2 and 3 of docs/blas.md.
#include <smalti/sim.hpp>

#include "common.hpp"

namespace matrices {

constexpr sm::thread s{};
constexpr sm::simulator host{};

void products_with_vectors(const float* in, float* out) {
  const auto A = sm::matrix<2, 3>(in);
  const auto S = sm::matrix<3, 3>(in);
  const auto x = sm::vector<3>(in);
  const auto y2 = sm::vector<2>(out);
  const auto y3 = sm::vector<3>(out);
  expect<int>(sm::gemv(s, 2, A, x, 3, y2), sm::gemv(s, 2, sm::banded<2, 3, 0, 1>(in), x, 3, y2));
  expect<int>(sm::symv(s, 2, S, x, 3, y3), sm::hemv(s, 2, sm::upper(sm::packed<3>(in)), x, 3, y3));
  expect<int>(sm::trmv(s, sm::lower(S), y3), sm::trsv(s, sm::upper(S), y3));

  expect<sm::status>(sm::gemv(host, 2, A, x, 3, many(y2)));
  expect<sm::status>(sm::symv(host, 2, many(sm::lower(sm::banded<3, 3, 1, 0>(in))), x, 3, many(y3)));
  expect<sm::status>(sm::hemv(host, 2, many(sm::upper(sm::packed<3>(in))), x, 3, many(y3)));
  expect<sm::status>(sm::trmv(host, sm::lower(S), many(y3)), sm::trsv(host, sm::upper(S), many(y3)));
}

void updates_by_vectors(const complex_float* in, complex_float* out, complex_float alpha, float real) {
  const auto x = sm::vector<2>(in), y = sm::vector<2>(in + 2);
  const auto z = sm::vector<3>(in);
  const auto A = sm::matrix<2, 3>(out);
  const auto S = sm::matrix<2, 2>(out);
  expect<int>(sm::ger(s, alpha, x, sm::conjugated(z), A));
  expect<int>(sm::syr(s, alpha, x, S), sm::her(s, real, x, S));
  expect<int>(sm::syr2(s, alpha, x, y, S), sm::her2(s, alpha, x, y, S));

  expect<sm::status>(sm::ger(host, alpha, x, z, many(A)));
  expect<sm::status>(sm::syr(host, alpha, x, many(S)), sm::her(host, real, x, many(S)));
  expect<sm::status>(sm::syr2(host, alpha, x, y, many(S)), sm::her2(host, alpha, x, y, many(S)));
}

void products_with_matrices(const complex_float* in, complex_float* out, complex_float alpha, float real) {
  const auto A = sm::matrix<2, 3>(in);
  const auto B = sm::matrix<3, 4>(in);
  const auto S = sm::matrix<2, 2>(in);
  const auto D = sm::matrix<2, 4>(in);
  const auto C = sm::matrix<2, 4>(out);
  const auto H = sm::matrix<2, 2>(out);
  expect<int>(sm::gemm(s, alpha, A, B, alpha, C), sm::gemmt(s, alpha, A, sm::matrix<3, 2>(in), alpha, H));
  expect<int>(sm::symm(s, alpha, S, D, alpha, C), sm::hemm(s, alpha, S, D, alpha, C));
  expect<int>(sm::syrk(s, alpha, A, alpha, H), sm::herk(s, real, A, real, H));
  expect<int>(sm::syr2k(s, alpha, A, A, alpha, H), sm::her2k(s, alpha, A, A, real, H));
  expect<int>(sm::trmm(s, alpha, sm::lower(S), C), sm::trsm(s, alpha, sm::upper(S), C));

  expect<sm::status>(sm::gemm(host, alpha, A, B, alpha, many(C)));
  expect<sm::status>(sm::gemmt(host, alpha, A, sm::matrix<3, 2>(in), alpha, many(H)));
  expect<sm::status>(sm::symm(host, alpha, S, D, alpha, many(C)), sm::hemm(host, alpha, S, D, alpha, many(C)));
  expect<sm::status>(sm::syrk(host, alpha, A, alpha, many(H)), sm::herk(host, real, A, real, many(H)));
  expect<sm::status>(sm::syr2k(host, alpha, A, A, alpha, many(H)), sm::her2k(host, alpha, A, A, real, many(H)));
  expect<sm::status>(sm::trmm(host, alpha, sm::lower(S), many(C)), sm::trsm(host, alpha, sm::upper(S), many(C)));
}

void one_large_problem(const float* in, float* out, int m, int n) {
  expect<sm::status>(sm::gemv(host, 2, sm::matrix(in, m, n), sm::vector(in, n), 3, sm::vector(out, m)));
  expect<sm::status>(sm::trsm(host, 2, sm::lower(sm::matrix(in, m, m)), sm::matrix(out, m, n)));
}

void narrow_products(const float* in, float* out, const signed char* a, const unsigned char* b, int* c) {
  expect<int>(sm::gemm(s, 2, sm::matrix<2, 3>(in), sm::matrix<3, 4>(in), 3, sm::matrix<2, 4>(out), sm::tf32{}));
  expect<int>(sm::gemm(s, 2, sm::matrix<2, 3>(a), sm::matrix<3, 4>(b), 3, sm::matrix<2, 4>(c)));
}

void many_products(const float* in, const float* const* pointers, float* out, const int* indices, int count) {
  const auto A = sm::batch(sm::matrix<2, 3>(pointers), count);
  const auto B = sm::interleaved(sm::matrix<3, 4>(in), count);
  const auto C = sm::batch(sm::matrix<2, 4>(out), count);
  const auto x = sm::vector<3>(in);
  const auto y = sm::indexed(many(sm::vector<2>(out)), indices, count);
  expect<int>(sm::gemm_batch(s, 2, A, B, 3, C), sm::gemm_batch(s, 2, A, B, sm::add_atomically{}, C));
  expect<int>(sm::gemv_batch(s, 2, A, x, 3, y), sm::gemv_batch(s, 2, A, x, sm::add_atomically{}, y));
}

}  // namespace matrices
