// Banded and packed views, and the matrix-vector routines as serial code.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <complex>
#include <numeric>
#include <smalti/blas/gemv.hpp>
#include <smalti/blas/ger.hpp>
#include <smalti/blas/trsm.hpp>
#include <vector>

// The reference BLAS. The last arguments are the lengths of the strings.
using z = std::complex<double>;
using text = const char*;
using integer = const int*;
extern "C" {
// NOLINTBEGIN(readability-identifier-naming)
void zgbmv_(text, integer, integer, integer, integer, const z*, const z*, integer, const z*, integer, const z*, z*,
            integer, std::size_t);
void zhbmv_(text, integer, integer, const z*, const z*, integer, const z*, integer, const z*, z*, integer, std::size_t);
void ztbsv_(text, text, text, integer, integer, const z*, integer, z*, integer, std::size_t, std::size_t, std::size_t);
void ztpmv_(text, text, text, integer, const z*, z*, integer, std::size_t, std::size_t, std::size_t);
void zhpr2_(text, integer, const z*, const z*, integer, const z*, integer, z*, std::size_t);
// NOLINTEND(readability-identifier-naming)
}

namespace {

namespace sm = smalti;
constexpr sm::layout row_major = sm::layout::row_major;

TEST(BandedView, HasTheStorageOfBlas) {
  // Element (i, j) is 10 i + j, counted from 1.
  std::array<float, 16> by_columns{0, 11, 21, 31, 12, 22, 32, 42, 23, 33, 43, 0, 34, 44, 0, 0};
  std::array<float, 16> by_rows{0, 0, 11, 12, 0, 21, 22, 23, 31, 32, 33, 34, 42, 43, 44, 0};
  const auto A = sm::banded<4, 4, 2, 1>(by_columns.data());
  const auto B = sm::banded<row_major>(by_rows.data(), 4, 4, 2, 1);
  for (int i = 0; i < 4; ++i) {
    for (int j = std::max(i - 2, 0); j < std::min(i + 2, 4); ++j) {
      EXPECT_EQ(A(i, j), 10 * i + j + 11);
      EXPECT_EQ(B(i, j), A(i, j));
      EXPECT_EQ(sm::transposed(A)(j, i), A(i, j));
    }
  }
  EXPECT_EQ(sm::transposed(A).below(), 1);
  EXPECT_EQ(B.below(), 2);
  EXPECT_EQ((sm::banded<4, 4, 2, 1>(by_columns.data(), 5).address(1, 2)), &by_columns[10]);
}

TEST(PackedView, HasTheStorageOfBlas) {
  std::array<float, 6> lower{11, 21, 31, 22, 32, 33};
  std::array<float, 6> upper{11, 12, 22, 13, 23, 33};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) {
      EXPECT_EQ(sm::lower(sm::packed<3>(lower.data()))(i, j), 10 * i + j + 11);
      EXPECT_EQ(sm::upper(sm::packed(upper.data(), 3))(j, i), 10 * j + i + 11);
      EXPECT_EQ(sm::upper(sm::packed<3, row_major>(lower.data()))(j, i), 10 * i + j + 11);
      EXPECT_EQ(sm::transposed(sm::upper(sm::packed<3>(upper.data())))(i, j), 10 * j + i + 11);
    }
  }
}

TEST(PackedView, OffsetsPass32Bits) {
  constexpr int n = 100000;
  float first = 0;
  const auto A = sm::packed(&first, n);
  EXPECT_EQ(sm::lower(A).address(n - 1, n - 1) - &first, 5000049999);
  EXPECT_EQ(sm::upper(A).address(n - 1, n - 1) - &first, 5000049999);
}

TEST(PackedView, TakesStandardComplexNumbers) {
  const std::array<z, 3> a{z(2, 9), z(0, 1), z(3, 9)};
  const std::array<z, 2> x{z(1), z(0, 1)};
  std::array<z, 2> y{};
  EXPECT_EQ(sm::hemv(sm::thread{}, 1, sm::packed<2>(a.data()), sm::vector<2>(x.data()), 0, sm::vector<2>(y.data())), 0);
  EXPECT_EQ(y, (std::array<z, 2>{z(3), z(0, 4)}));
}

/// Small Gaussian integers, with which both libraries are exact.
std::vector<z> integers(int count, int seed) {
  std::vector<z> values(count);
  for (int e = 0; e < count; ++e) values[e] = z((e * e + seed) % 7 - 3, (e * seed) % 5 - 2);
  return values;
}

TEST(SerialMatrixVector, AgreesWithTheReferenceBlas) {
  const sm::thread s;
  const int m = 9, n = 7, below = 1, above = 3, leading = 6, one = 1;
  const z alpha(2, -1), beta(0, 1);
  std::vector<z> a = integers(leading * n, 1);
  const std::vector<z> x = integers(m, 2);
  std::vector<z> found = integers(n, 3);
  std::vector<z> expected = found;
  const auto y = sm::vector(found.data(), n);

  sm::gemv(s, alpha, sm::adjoint(sm::banded(a.data(), m, n, below, above, leading)), sm::vector(x.data(), m), beta, y);
  zgbmv_("C", &m, &n, &below, &above, &alpha, a.data(), &leading, x.data(), &one, &beta, expected.data(), &one, 1);
  EXPECT_EQ(found, expected);

  const auto U = sm::upper(sm::banded(a.data(), n, n, 0, above, leading));
  sm::hemv(s, alpha, U, sm::vector(x.data(), n), beta, y);
  zhbmv_("U", &n, &above, &alpha, a.data(), &leading, x.data(), &one, &beta, expected.data(), &one, 1);
  EXPECT_EQ(found, expected);

  sm::trsv(s, sm::transposed(sm::unit_diagonal(sm::lower(sm::banded(a.data(), n, n, above, 0, leading)))), y);
  ztbsv_("L", "T", "U", &n, &above, a.data(), &leading, expected.data(), &one, 1, 1, 1);
  EXPECT_EQ(found, expected);

  sm::trmv(s, sm::adjoint(sm::lower(sm::packed(a.data(), n))), y);
  ztpmv_("L", "C", "N", &n, a.data(), expected.data(), &one, 1, 1, 1);
  EXPECT_EQ(found, expected);

  std::vector<z> updated = a;
  sm::her2(s, alpha, sm::vector(x.data(), n), y, sm::upper(sm::packed(a.data(), n)));
  zhpr2_("U", &n, &alpha, x.data(), &one, expected.data(), &one, updated.data(), 1);
  EXPECT_EQ(a, updated);
}

// Work that grew with the square of the length would take minutes.
TEST(BandedView, WorkGrowsWithTheBand) {
  constexpr int n = 300000;
  const sm::thread s;
  std::vector<double> band(2 * std::size_t{n}, 1);
  std::vector<double> x(n, 1);
  std::vector<double> y(n);
  const auto L = sm::lower(sm::banded(band.data(), n, n, 1, 0));
  sm::syr(s, 1, sm::vector(x.data(), n), L);
  sm::symv(s, 1, L, sm::vector(x.data(), n), 0, sm::vector(y.data(), n));
  EXPECT_EQ(std::accumulate(y.begin(), y.end(), 0.0), 6 * n - 4);
  sm::trmv(s, L, sm::vector(x.data(), n));
  EXPECT_EQ(x.back(), 4);
  sm::trsv(s, L, sm::vector(x.data(), n));
  EXPECT_EQ(std::count(x.begin(), x.end(), 1.0), n);
}

TEST(SerialMatrixVector, MisfitsNameTheirArgumentAndWriteNothing) {
  const sm::thread s;
  std::vector<float> memory(64, 1);
  float* p = memory.data();
  const auto A = sm::matrix(p, 3, 3);
  const auto wide = sm::banded(p, 3, 4, 1, 1);
  const auto three = sm::vector(p + 16, 3);
  const auto four = sm::vector(p + 24, 4);
  const auto y = sm::vector(p + 32, 3);
  EXPECT_EQ(sm::gemv(s, 1, sm::banded(p, 3, 3, -1, 2), three, 0, y), -2);
  EXPECT_EQ(sm::gemv(s, 1, sm::banded<row_major>(p, 3, 3, 1, -1), three, 0, y), -2);
  EXPECT_EQ(sm::gemv(s, 1, wide, three, 0, y), -3);
  EXPECT_EQ(sm::gemv(s, 1, A, three, 0, four), -5);
  EXPECT_EQ(sm::symv(s, 1, wide, four, 0, y), -2);
  EXPECT_EQ(sm::hemv(s, 1, sm::packed(p, -3), three, 0, y), -2);
  EXPECT_EQ(sm::trmv(s, sm::lower(wide), four), -1);
  EXPECT_EQ(sm::trmv(s, sm::lower(A), four), -2);
  EXPECT_EQ(sm::trsv(s, sm::upper(wide), three), -1);
  EXPECT_EQ(sm::trsv(s, sm::upper(sm::packed(p, 3)), four), -2);
  EXPECT_EQ(sm::ger(s, 1, sm::vector(p, -1), y, A), -2);
  EXPECT_EQ(sm::ger(s, 1, three, y, wide), -4);
  EXPECT_EQ(sm::syr(s, 1, four, A), -3);
  EXPECT_EQ(sm::her(s, 1, three, wide), -3);
  EXPECT_EQ(sm::syr2(s, 1, three, four, A), -3);
  EXPECT_EQ(sm::her2(s, 1, four, four, A), -4);
  EXPECT_EQ(memory, std::vector<float>(64, 1));
}

}  // namespace
