#include "blas/matrix_vector_subjects.hpp"

namespace matrix_vector {
namespace {

SMALTI_EXECUTOR_SUITE(BatchedMatrixVector);

TEST_P(BatchedMatrixVector, StaticSizes) {
  const std::vector<subject> subjects{from_host<op::gemv, c32, dense, sized<3, 5>>(),
                                      from_host<op::gemv, c64, adjoint, sized<8, 6>>(),
                                      from_host<op::gemv, float, transposed, sized<37, 37>>(),
                                      from_host<op::gemv, float, band, sized<9, 12, 1, 2>>(),
                                      from_host<op::hemv, c64, dense, sized<4>>(),
                                      from_host<op::symv, double, packed | upper | interleaved, sized<5>>(),
                                      from_host<op::trmv, c32, lower | unit, sized<8>>(),
                                      from_host<op::trsv, c64, upper | adjoint, sized<6>>(),
                                      from_host<op::trsv, float, band | lower | pointers, sized<12, 12, 2, 0>>(),
                                      from_host<op::trsm, c32, packed | lower | conjugated, sized<7>>(),
                                      from_host<op::gerc, c32, by_rows, sized<7, 4>>(),
                                      from_host<op::her, c64, upper, sized<8>>(),
                                      from_host<op::syr2, float, packed, sized<14>>()};
  for (const int count : {0, 1, 67}) check(where(), subjects, {}, {count});
  check(where(), subjects, {}, {5, 0});
  check(where(), subjects, {}, {5, 2, 0});
}

TEST_P(BatchedMatrixVector, LongRowsOfASymmetricMatrix) {
  check(where(), {from_host<op::symv, float, upper, sized<48>>(), from_host<op::hemv, c32, by_rows, sized<43>>()}, {},
        {3});
}

// The sizes reach lanes, a warp, a block and several blocks.
TEST_P(BatchedMatrixVector, RunTimeSizes) {
  const std::vector<subject> subjects{
      from_host<op::gemv, c32, adjoint | pointers>(), from_host<op::hemv, c64, band | upper | interleaved>(),
      from_host<op::trmv, float, packed | upper | pointers>(), from_host<op::trsv, double, band | upper | transposed>(),
      from_host<op::her2, c32, packed | interleaved>()};
  check(where(), subjects, {{0, 0}, {0, 3}, {3, 0}, {1, 1}, {7, 9, 2, 1}, {33, 20, 9, 12}, {70, 60, 0, 130}}, {2});
  check(where(), subjects, {{190, 170, 50, 60}}, {2});
}

TEST_P(BatchedMatrixVector, BitsDoNotDependOnThePlaceInABatch) {
  constexpr int n = 7;
  constexpr int count = 100;
  std::vector<float> values(std::size_t{count} * n * n);
  for (std::size_t e = 0; e < values.size(); ++e) values[e] = std::sin(static_cast<float>(e % (std::size_t{n} * n)));
  const support::buffer<float> A(where(), values);
  const support::buffer<float> y(where(), std::size_t{count} * n);
  ASSERT_TRUE(support::succeeded(support::run_on(where(), [&](auto executor) {
    return sm::gemv(executor, 1, sm::batch(sm::transposed(sm::matrix<n, n>(A.data())), count), sm::vector<n>(A.data()),
                    0, sm::batch(sm::vector<n>(y.data()), count));
  })));
  const std::vector<float> found = y.read();
  EXPECT_TRUE(std::equal(found.begin() + n, found.end(), found.begin()));
}

TEST_P(BatchedMatrixVector, Refusals) {
  const support::buffer<c64> memory(where(), 256);
  c64* p = memory.data();
  const auto x = sm::batch(sm::vector(p + 200, 4), 2);
  const auto update = [&](auto A) {
    return support::run_on(where(), [&](auto executor) { return sm::her(executor, 1, x, A); });
  };
  using code = sm::status_code;
  using support::refused;
  EXPECT_TRUE(
      refused(update(sm::batch(sm::banded(p, 4, 4, -1, 2), 2)), code::invalid_problem, "her: A has a bandwidth"));
  EXPECT_TRUE(refused(update(sm::batch(sm::banded(p, 4, 4, 2, 0, 2), 2)), code::invalid_layout, "leading dimension"));
  EXPECT_TRUE(refused(update(sm::batch(sm::banded(p, 4, 4, 2, 0), 2, 11)), code::invalid_layout, "overlap"));
  EXPECT_TRUE(refused(update(sm::batch(sm::banded(p, 4, 5, 2, 0), 2)), code::invalid_problem, "must be 4 x 4"));
  EXPECT_TRUE(refused(update(sm::batch(sm::banded(p, 5, 5, 2, 0), 2)), code::invalid_problem, "x is 4 x 1"));
  EXPECT_TRUE(refused(update(sm::batch(sm::packed(p, 4), 2, 9)), code::invalid_layout, "overlap"));
  EXPECT_TRUE(refused(update(sm::batch(sm::packed(p, -4), 2)), code::invalid_problem, "negative"));
  EXPECT_TRUE(refused(update(sm::batch(sm::packed(static_cast<c64*>(nullptr), 4), 2)), code::invalid_problem, "null"));
  auto* askew = reinterpret_cast<std::complex<double>*>(reinterpret_cast<double*>(p) + 1);
  EXPECT_TRUE(refused(update(sm::batch(sm::packed(askew, 4), 2)), code::misaligned_operand, "16 bytes"));
  EXPECT_TRUE(memory.untouched());
}

#ifdef SMALTI_WIDE_TESTS
template <class T, int... Sizes>
std::vector<subject> benchmarked() {
  return {from_host<op::gemv, T, dense, sized<Sizes>>()..., from_host<op::trsv, T, lower, sized<Sizes>>()...};
}

TEST_P(BatchedMatrixVector, BenchmarkedSizes) {
  const setting how{where().is_gpu() ? 131 : 5};
  check(where(), benchmarked<float, 3, 4, 6, 7, 8, 12, 14, 16, 18, 24, 32, 37, 48, 64, 96, 128>(), {}, how);
  check(where(), benchmarked<double, 3, 4, 6, 7, 8, 12, 14, 16, 18, 24, 32, 37, 48, 64, 96, 128>(), {}, how);
}

TEST_P(BatchedMatrixVector, LargeBatchesAndMatrices) {
  if (!where().is_gpu()) GTEST_SKIP() << "The simulator would take too long.";
  for (const int count : {65536, 524281}) check(where(), benchmarked<float, 3>(), {}, {count});
  check(where(), {from_host<op::gemv, float, dense>(), from_host<op::gerc, c32, dense>()}, {{1500, 700}}, {1});
}
#endif

}  // namespace
}  // namespace matrix_vector
