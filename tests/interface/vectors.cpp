// docs/routines/vectors.md, and level 1 of docs/blas.md.
#include <smalti/sim.hpp>

#include "common.hpp"

namespace vectors {

constexpr sm::thread s{};
constexpr sm::simulator host{};

void updates(const float* in, float* out) {
  const auto x = sm::vector<3>(in);
  const auto y = sm::vector<3>(out), z = sm::vector<3>(out + 3);
  expect<int>(sm::axpy(s, 2, x, y));
  expect<int>(sm::axpby(s, 2, x, 3, y));
  expect<int>(sm::scal(s, 2, y));
  expect<int>(sm::copy(s, x, y));
  expect<int>(sm::swap(s, y, z));
  expect<int>(sm::fill(s, 2, y));

  expect<sm::status>(sm::axpy(host, 2, x, many(y)));
  expect<sm::status>(sm::axpby(host, 2, x, 3, many(y)));
  expect<sm::status>(sm::scal(host, 2, many(y)));
  expect<sm::status>(sm::copy(host, x, many(y)));
  expect<sm::status>(sm::swap(host, many(y), many(z)));
  expect<sm::status>(sm::fill(host, 2, many(y)));
}

void rotations(complex_float* c, float* r) {
  const auto givens = sm::rotg(c[0], c[1]);
  [[maybe_unused]] const auto& [cosine, sine, length, z] = givens;
  using rotation = decltype(givens);
  static_assert(rotation{1, 2, 3, 4}.s.re == 2 && rotation{1, 2, 3, 4}.r.re == 3);
  expect<float>(givens.c);
  expect<complex_float>(givens.s, givens.r, givens.z);
  expect<int>(sm::rot(s, sm::vector<3>(c), sm::vector<3>(c + 3), cosine, sine));
  expect<sm::status>(sm::rot(host, many(sm::vector<3>(c)), many(sm::vector<3>(c + 3)), cosine, sine));

  const auto modified = sm::rotmg(r[0], r[1], r[2], r[3]);
  [[maybe_unused]] const auto& [H, d1, d2, x1] = modified;
  constexpr decltype(modified) ordered{{1, 2, 3, 4, 5}, 6, 7, 8};
  static_assert(ordered.H.flag == 1 && ordered.H.h11 == 2 && ordered.H.h21 == 3 && ordered.H.h12 == 4);
  static_assert(ordered.H.h22 == 5 && ordered.d1 == 6 && ordered.d2 == 7 && ordered.x1 == 8);
  expect<float>(H.flag, H.h11, H.h21, H.h12, H.h22, d1, d2, x1);
  expect<int>(sm::rotm(s, sm::vector<3>(r), sm::vector<3>(r + 3), H));
  expect<sm::status>(sm::rotm(host, many(sm::vector<3>(r)), many(sm::vector<3>(r + 3)), H));
}

void sums_and_norms(const complex_float* in, complex_float* sums, float* norms, int* places) {
  const auto x = sm::vector<3>(in), y = sm::vector<3>(in + 3);
  expect<complex_float>(sm::dot(s, x, y), sm::dotc(s, x, y));
  expect<float>(sm::nrm2(s, x), sm::asum(s, x), sm::norm_inf(s, x), sm::distance_l1(s, x, y));
  expect<int>(sm::iamax(s, x), sm::iamin(s, x));

  expect<sm::status>(sm::dot(host, many(x), y, sums), sm::dotc(host, many(x), y, sums));
  expect<sm::status>(sm::nrm2(host, many(x), norms), sm::asum(host, many(x), norms));
  expect<sm::status>(sm::norm_inf(host, many(x), norms), sm::distance_l1(host, many(x), y, norms));
  expect<sm::status>(sm::iamax(host, many(x), places), sm::iamin(host, many(x), places));
}

void reductions_and_scans(const float* in, float* out, int* places, sm::index_t* long_places) {
  const auto x = sm::vector<3>(in);
  const auto y = sm::vector<3>(out);
  expect<float>(sm::reduce(s, x), sm::reduce(s, x, sm::minimum{}), sm::logsumexp(s, x));
  expect<bool>(sm::any(s, x), sm::all(s, x));
  expect<int>(sm::argmax(s, x), sm::argmin(s, x));
  expect<int>(sm::inclusive_scan(s, x, y), sm::inclusive_scan(s, x, y, sm::plus{}));
  expect<int>(sm::exclusive_scan(s, x, y), sm::exclusive_scan(s, x, y, 1, sm::plus{}));
  expect<int>(sm::softmax(s, x, y));

  expect<sm::status>(sm::reduce(host, many(x), out), sm::reduce(host, many(x), out, sm::plus{}));
  expect<sm::status>(sm::logsumexp(host, many(x), out));
  expect<sm::status>(sm::any(host, many(x), places), sm::all(host, many(x), places));
  expect<sm::status>(sm::argmax(host, many(x), places), sm::argmin(host, many(x), long_places));
  expect<sm::status>(sm::inclusive_scan(host, x, many(y)), sm::inclusive_scan(host, x, many(y), sm::plus{}));
  expect<sm::status>(sm::exclusive_scan(host, x, many(y)), sm::exclusive_scan(host, x, many(y), 1, sm::plus{}));
  expect<sm::status>(sm::softmax(host, x, many(y)));
}

void entrywise(const float* in, const int* integers, float* out) {
  const auto A = sm::matrix<2, 3>(in);
  const auto N = sm::matrix<2, 3>(integers);
  const auto C = sm::matrix<2, 3>(out);
  const auto T = sm::matrix<3, 2>(out);
  const auto S = sm::matrix<3, 3>(out);
  const auto of_inputs = [](float a, int n) { return n > 0 ? a : 0; };
  const auto in_place = [](int i, int j, float c) { return i == j ? c : 0; };
  expect<int>(sm::transform(s, C, of_inputs, A, N), sm::transform(s, C, in_place));
  expect<int>(sm::clamp(s, -1, 1, C));
  expect<int>(sm::set_identity(s, C), sm::add_to_diagonal(s, 2, C));
  expect<int>(sm::scale_rows(s, sm::vector<2>(in), C), sm::scale_columns(s, sm::vector<3>(in), C));
  expect<int>(sm::transpose(s, A, T), sm::transpose(s, S), sm::symmetrize(s, S));

  expect<sm::status>(sm::transform(host, many(C), of_inputs, A, N), sm::transform(host, many(C), in_place));
  expect<sm::status>(sm::clamp(host, -1, 1, many(C)));
  expect<sm::status>(sm::set_identity(host, many(C)), sm::add_to_diagonal(host, 2, many(C)));
  expect<sm::status>(sm::scale_rows(host, sm::vector<2>(in), many(C)));
  expect<sm::status>(sm::scale_columns(host, sm::vector<3>(in), many(C)));
  expect<sm::status>(sm::transpose(host, A, many(T)), sm::transpose(host, many(S)), sm::symmetrize(host, many(S)));
}

void one_long_vector(const float* in, float* out, sm::index_t n) {
  const auto x = sm::vector(in, n);
  double wide_sum = 0;
  sm::index_t place = 0;
  expect<sm::status>(sm::axpy(host, 2, x, sm::vector(out, n)));
  expect<sm::status>(sm::dot(host, x, x, sm::on_host(&wide_sum)), sm::iamax(host, x, sm::on_host(&place)));
}

}  // namespace vectors
