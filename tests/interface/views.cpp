// Scalars, views, scopes and tiles: docs/reference.md.
#include <complex>

#include <smalti/smalti.hpp>

#include "common.hpp"

namespace views {

static_assert(SMALTI_VERSION_MAJOR >= 0 && SMALTI_VERSION_MINOR >= 0 && SMALTI_VERSION_PATCH >= 0);
static_assert(sizeof(sm::index_t) == 8 && std::is_signed_v<sm::index_t>);
static_assert(sizeof(sm::complex<float>) == 8 && alignof(sm::complex<float>) == 8);
static_assert(sizeof(sm::complex<double>) == 16 && alignof(sm::complex<double>) == 16);

void complex_numbers(std::complex<float> standard) {
  const sm::complex<float> a(1, 2), b(3);
  expect<float>(a.re, a.im, a.real(), a.imag());
  expect<complex_float>(-a, a + b, a - b, a * b, a / b);
  expect<complex_float>(a + 2.0F, a - 2.0F, a * 2.0F, a / 2.0F, 2.0F + a, 2.0F - a, 2.0F * a, 2.0F / a);
  expect<bool>(a == b, a != b, a == 2.0F, 2.0F != a);
  const sm::complex<float> converted = standard;
  standard = converted;
  expect_view<complex_float, 2, 3>(sm::matrix<2, 3>(&standard));
  expect_view<complex_float, 2, 1>(sm::vector<2>(&standard));
}

void making_views(float* p, int rows, int cols, int ld) {
  constexpr int dynamic = sm::dynamic;
  constexpr sm::layout row_major = sm::layout::row_major;
  expect_view<float, 2, 3>(sm::matrix<2, 3>(p));
  expect_view<float, 2, 3>(sm::matrix<2, 3>(p, ld));
  expect_view<float, 2, 3>(sm::matrix<2, 3, row_major>(p));
  expect_view<float, 2, 3>(sm::matrix<2, 3, row_major>(p, ld));
  expect<decltype(sm::matrix<2, 3>(p))>(sm::matrix<2, 3, sm::layout::column_major>(p));
  expect_view<float, dynamic, dynamic>(sm::matrix(p, rows, cols));
  expect_view<float, dynamic, dynamic>(sm::matrix(p, rows, cols, ld));
  expect_view<float, dynamic, dynamic>(sm::matrix<row_major>(p, rows, cols));
  expect_view<float, dynamic, dynamic>(sm::matrix<row_major>(p, rows, cols, ld));
  expect_view<float, 2, 1>(sm::vector<2>(p));
  expect_view<float, 2, 1>(sm::vector<2>(p, -1));
  expect_view<float, dynamic, 1>(sm::vector(p, rows));
  expect_view<float, dynamic, 1>(sm::vector(p, rows, -1));
}

void views_of_views(complex_float* p) {
  const auto A = sm::matrix<4, 5>(p);
  const auto S = sm::matrix<4, 4>(p);
  expect_view<complex_float, 5, 4>(sm::transposed(A));
  expect_view<complex_float, 4, 5>(sm::conjugated(A));
  expect_view<complex_float, 5, 4>(sm::adjoint(A));
  expect_view<complex_float, 4, 4>(sm::lower(S));
  expect_view<complex_float, 4, 4>(sm::unit_diagonal(sm::upper(S)));
  expect_view<complex_float, 2, 3>(sm::submatrix<2, 3>(A, 0, 1));
  expect_view<complex_float, sm::dynamic, sm::dynamic>(sm::submatrix(A, 0, 1, 2, 3));
  expect_view<complex_float, 4, 1>(sm::column(A, 1));
  expect_view<complex_float, 5, 1>(sm::row(A, 1));
}

void members_of_views(const float* in, float* out) {
  const auto A = sm::matrix<2, 3>(out);
  const auto x = sm::vector<2>(in);
  static_assert(std::is_same_v<decltype(A(0, 1)), float&> && std::is_same_v<decltype(x[0]), const float&>);
  expect<float>(A.load(0, 1));
  A.store(0, 1, 2.0F);
  expect<int>(A.rows(), A.cols());
  expect<sm::index_t>(A.row_stride(), A.col_stride(), sm::vector(in, sm::index_t{1} << 32).length());
  expect<float*>(A.data());
  expect<const float*>(x.data());
  expect_view<float, 2, 1>(x);
}

void banded_and_packed(float* p, int n, int ld) {
  constexpr int dynamic = sm::dynamic;
  constexpr sm::layout row_major = sm::layout::row_major;
  expect_view<float, 4, 5>(sm::banded<4, 5, 1, 2>(p));
  expect_view<float, 4, 5>(sm::banded<4, 5, 1, 2, row_major>(p, ld));
  expect_view<float, dynamic, dynamic>(sm::banded(p, 4, 5, 1, 2));
  expect_view<float, dynamic, dynamic>(sm::banded<row_major>(p, 4, 5, 1, 2, ld));
  expect_view<float, 5, 4>(sm::transposed(sm::banded<4, 5, 1, 2>(p)));
  expect_view<float, 4, 4>(sm::lower(sm::packed<4>(p)));
  expect_view<float, 4, 4>(sm::upper(sm::packed<4, row_major>(p)));
  expect_view<float, dynamic, dynamic>(sm::unit_diagonal(sm::lower(sm::packed(p, n))));
  expect_view<float, dynamic, dynamic>(sm::adjoint(sm::upper(sm::packed<row_major>(p, n))));
  sm::banded<4, 5, 1, 2>(p)(0, 1) = sm::lower(sm::packed(p, n))(1, 0);
}

static_assert(sm::thread::static_size == 1 && sm::warp::static_size == 32 && sm::block<64>::static_size == 64);
static_assert(sm::lanes<2>::static_size == 2 && sm::lanes<4>::static_size == 4);
static_assert(sm::lanes<8>::static_size == 8 && sm::lanes<16>::static_size == 16);
static_assert(decltype(sm::block{})::static_size == sm::dynamic && sm::tuned::static_size == sm::dynamic);

template <class Scope>
SMALTI_HOST_DEVICE void collectives(Scope s, float value, float* p) {
  expect<int>(s.size(), s.rank());
  s.sync();
  expect<sm::index_t>(sm::problem_index(s));
  expect<int>(sm::scal(sm::no_trailing_sync(s), 2, sm::vector<2>(p)));

  expect<float>(sm::broadcast(s, value, 0), sm::reduce(s, value), sm::reduce(s, value, sm::plus{}));
  expect<float>(sm::reduce(s, value, sm::minimum{}), sm::reduce(s, value, sm::maximum{}));
  expect<float>(sm::reduce(s, value, [](float a, float b) { return a * b; }));
  expect<bool>(sm::any(s, value > 0), sm::all(s, value > 0));
  expect<float>(sm::inclusive_scan(s, value), sm::inclusive_scan(s, value, sm::maximum{}));
  expect<float>(sm::exclusive_scan(s, value), sm::exclusive_scan(s, value, 1.0F, sm::maximum{}));
  const auto [key, index] = sm::argmax(s, value, s.rank());
  const auto least = sm::argmin(s, value, s.rank());
  expect<float>(key, least.key);
  expect<int>(index, least.index);
}

void scopes(float* p) {
  collectives(sm::thread{}, 1, p);
  collectives(sm::lanes<4>{}, 1, p);
  collectives(sm::warp{}, 1, p);
  collectives(sm::block<64>{}, 1, p);
  collectives(sm::block{}, 1, p);
  collectives(sm::tuned{}, 1, p);
}

SMALTI_INLINE void tiles(sm::warp s, const float* in, float* out) {
  auto A = sm::load(s, sm::matrix<2, 3>(in));
  auto L = sm::load(s, sm::lower(sm::matrix<3, 3>(in)));
  sm::tile<float, 3, 2, sm::warp> B(s);
  expect<sm::tile<float, 2, 3, sm::warp>>(A);
  sm::transform(s, A, [](int i, int j, float a) SMALTI_INLINE_LAMBDA { return i == j ? a : 0; });
  expect<int>(sm::potrf(s, sm::upper(L)), sm::gemm(s, 1, L, sm::transposed(A), 0, B));
  expect<int>(sm::trsm(s, 1, sm::unit_diagonal(sm::lower(L)), B));
  expect<float>(sm::element(s, A, 0, 1));
  sm::store(s, B, sm::matrix<3, 2>(out));
}

}  // namespace views
