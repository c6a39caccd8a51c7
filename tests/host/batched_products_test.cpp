// The products with a symmetric, Hermitian or triangular operand.
#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/matrix_products.hpp"

namespace support {
namespace {

using routine::gemmt;
using routine::hemm;
using routine::her2k;
using routine::herk;
using routine::symm;
using routine::syr2k;
using routine::syrk;
using routine::trmm;

constexpr unsigned flip = as::transposed;

template <int N, int K = N>
using update = size<N, N, K>;

/// A product takes other kernels as the batch grows. With beta = 0, C is NaN, and its other triangle must survive.
void check_full_batch(const executor& where, const subject& tested, int count, extents size = {}) {
  setting how;
  how.beta = where.kind == target::random ? 0.75 : 0;
  if (where.kind != target::backward) verify(where, tested, size, how, count);
}

SMALTI_EXECUTOR_SUITE(BatchedProducts);

TEST_P(BatchedProducts, SmallStaticSizes) {
  check(where(), {from_host<syrk, float, update<3>>(), from_host<syr2k, double, update<8>>(),
                  from_host<herk, complex_float, update<12, 5>, flip | as::conjugated, as::upper | as::pointers>(),
                  from_host<her2k, complex_double, update<4>, as::plain, as::interleaved, as::row_major>(),
                  from_host<hemm, complex_float, size<8, 3>, as::upper>(), from_host<symm, double, size<7, 7>>(),
                  from_host<trmm, float, size<8, 8>, as::lower>(),
                  from_host<trmm, complex_double, size<5, 2>, as::upper | as::unit | flip, flip>()});
}

// Columns that are no whole number of sectors put the diagonal at every place in one.
TEST_P(BatchedProducts, StagingSparesTheOtherTriangle) {
  check(where(),
        {from_host<syrk, float, update<11, 2>>(), from_host<syrk, double, update<7, 1>, as::packed, as::upper>()});
}

TEST_P(BatchedProducts, ATriangleInOnePiece) {
  check_full_batch(where(), from_host<syrk, float, update<32, 2>>(), 259);
  check_full_batch(where(), from_host<syrk, float, update<65, 17>>(), 100);
  check_full_batch(where(), from_host<syr2k, float, update<65, 3>, flip, as::packed, as::upper>(), 100);
  check_full_batch(where(), from_host<syr2k, double, update<49, 2>>(), 100);
  check_full_batch(where(), from_host<her2k, complex_float, update<39, 2>>(), 100);
}

// With no unit stride, an operand and its transpose are laid out differently in shared memory.
TEST_P(BatchedProducts, InterleavedOperandsInPanels) {
  verify(where(), from_host<herk, complex_float, update<18, 70>, as::interleaved>(), {}, {}, 3);
  verify(where(), from_host<syr2k, complex_float, update<33, 70>, as::interleaved>(), {}, {}, 3);
}

// The first two have no edge, and the last is stored by rows.
TEST_P(BatchedProducts, ASymmetricFactorInPanels) {
  check_full_batch(where(), from_host<symm, float, size<48, 48>, as::upper>(), 259);
  check_full_batch(where(), from_host<symm, float, size<96, 3>>(), 2);
  check_full_batch(where(), from_host<symm, double, size<41, 35>, as::upper | as::row_major>(), 100);
}

// The first has no edge. The others have two pieces, or columns that are no whole number of accesses.
TEST_P(BatchedProducts, ATriangularFactorInPanels) {
  const subject whole = from_host<trmm, double, size<64, 64>, as::lower>();
  verify(where(), whole, {}, {-1.5}, 2);
  verify(where(), whole, {}, {0}, 2);
  verify(where(), from_host<trmm, double, size<53, 67>, as::upper | as::unit, as::row_major>(), {}, {}, 2);
  verify(where(), from_host<trmm, float, size<116, 96>, as::upper | as::row_major | as::pointers>(), {}, {}, 1);
  verify(where(), from_host<trmm, float, size<113, 97>, as::lower | as::unit>(), {}, {}, 1);
}

TEST_P(BatchedProducts, PanelsKeepAnInfinityFromTheRowsThatDoNotUseIt) {
  constexpr int n = 53;
  constexpr int sides = 67;
  const auto is_hit = [](int i, int j) { return i <= 20 && j == sides - 1; };
  problem given{upper_triangle(filled(n, n, 1)), filled(n, sides, 1)};
  given[1](20, sides - 1) = infinity;
  const subject tested = from_host<trmm, double, size<n, sides>, as::upper | as::unit, as::row_major>();
  EXPECT_EQ(execute_one(where(), tested, given).operands[1],
            tabulated(n, sides, [&](int i, int j) { return is_hit(i, j) ? infinity : n - i; }));
}

TEST_P(BatchedProducts, RunTimeSizes) {
  const std::vector<subject> all{from_host<syrk, double, any_size, flip, as::padded>(),
                                 from_host<her2k, complex_float, any_size, as::packed, flip, as::upper>(),
                                 from_host<symm, double, any_size, as::upper | as::pointers, flip, flip>(),
                                 from_host<hemm, complex_float, any_size>(),
                                 from_host<trmm, double, any_size, as::lower>()};
  check(where(), all, {{0, 2, 3}, {3, 2, 0}, {1, 1, 1}, {9, 5, 3}});
  for (const subject& tested : all) verify(where(), tested, {67, 34, 35}, {}, 1);
  check_full_batch(where(), all[0], 12, {130, 130, 5});
  check_full_batch(where(), all[1], 12, {130, 130, 2});
  if (!where().is_gpu()) return;
  check_at_random(where(), all, 150, 10);
  for (const subject& tested : all) check_full_batch(where(), tested, 1, {644, 580, 139});
}

// A team for each item, a triangle in one piece, and then small and large panels.
TEST_P(BatchedProducts, OneTriangleOfAGeneralProduct) {
  const subject small = from_host<gemmt, float, update<7, 3>, as::pointers, as::plain, as::upper>();
  check(where(), {small});
  check_counts(where(), {small}, batch_counts(where()));
  check_full_batch(where(), from_host<gemmt, double, update<49, 18>, flip>(), 100);
  const subject any = from_host<gemmt, complex_float, any_size, as::padded, flip | as::conjugated>();
  check(where(), {any}, {{0, 2, 3}, {3, 2, 0}, {1, 1, 1}, {9, 5, 3}});
  verify(where(), any, {67, 34, 35}, {}, 1);
  check_full_batch(where(), any, 12, {130, 130, 2});
}

TEST_P(BatchedProducts, RefuseOperandsThatDoNotFit) {
  const buffer<float> memory(where(), 64);
  const auto matrix = [&](int rows, int cols) { return sm::matrix(memory.data(), rows, cols); };
  const auto refuses = [](const char* words, auto call) {
    EXPECT_TRUE(refused(run_on(where(), call), sm::status_code::invalid_problem, words));
  };
  refuses("syr2k: B is 2 x 3, but must be 3 x 2",
          [&](auto on) { return sm::syr2k(on, 1, matrix(3, 2), matrix(2, 3), 0, matrix(3, 3)); });
  refuses("syr2k: C is 3 x 2, but must be 3 x 3",
          [&](auto on) { return sm::syr2k(on, 1, matrix(3, 2), matrix(3, 2), 0, matrix(3, 2)); });
  refuses("symm: A is 3 x 2, but must be 3 x 3",
          [&](auto on) { return sm::symm(on, 1, matrix(3, 2), matrix(2, 4), 0, matrix(3, 4)); });
  refuses("trmm: B is 2 x 4, but must be 3 x 4",
          [&](auto on) { return sm::trmm(on, 1, sm::lower(matrix(3, 3)), matrix(2, 4)); });
  EXPECT_TRUE(memory.untouched());
}

#ifdef SMALTI_WIDE_TESTS
template <class T, int... Sizes>
void check_plans(const executor& where) {
  (check_full_batch(where, from_host<syrk, T, update<Sizes>>(), 259), ...);
  (check_full_batch(where, from_host<syr2k, T, update<Sizes>>(), 259), ...);
}

// In the simulator's random order, graded item 197 of the double syr2k of order 96 is over the threshold, at 34.5.
// So is the reference BLAS, at 31.3: the sums have 192 terms. Subtotals would round less, but take about 30% longer.
TEST_P(BatchedProducts, MeasuredPlans) {
  check_plans<float, 16, 37, 48, 96, 128>(where());
  check_plans<double, 18, 96, 128>(where());
}
#endif

}  // namespace
}  // namespace support
