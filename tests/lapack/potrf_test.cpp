#include <cmath>

#include "support/covers.hpp"

namespace support {
namespace {

using routine::potrf;
using padded = cover<potrf, as::padded>;

SMALTI_EXECUTOR_SUITE(Potrf);

TEST_P(Potrf, StaticSizes) { check(where(), cover<potrf>::fixed() + cover<potrf>::extreme()); }

TEST_P(Potrf, RunTimeSizes) {
  check(where(), padded::run_time(), {{0}, {1}, {2}, {9}, {33}});
  check_at_random(where(), padded::run_time(), 20, 3);
  check_block_shapes(where(), padded::run_time(), {13});
  check_mismatches(where(), padded::run_time());
}

TEST_P(Potrf, TrianglesAndLayouts) {
  check(where(),
        {in_kernel<potrf, float, sm::lanes<8>, size<7>, as::upper>(),
         in_kernel<potrf, double, sm::warp, size<13>, as::lower | as::row_major | as::padded>(),
         in_kernel<potrf, float, sm::block<128>, size<33>, as::upper | as::transposed>(),
         in_kernel<potrf, double, sm::warp, any_size, as::upper | as::padded>(),
         in_kernel<potrf, float, unsynced<sm::block<>>, any_size, as::row_major>()},
        {{11}});
}

// With lanes<4> and below, the five items share a warp.
TEST_P(Potrf, FailuresLeaveTheirNeighboursAlone) {
  const dense M = by_rows({{4, 12, -16}, {12, 37, -43}, {-16, -43, 98}});
  const dense L = by_rows({{2, 0, 0}, {6, 1, 0}, {-8, 5, 3}});
  const std::vector<problem> batch{{M}, {scaled(M, -1)}, {filled(3, 3, 1)}, {filled(3, 3, not_a_number)}, {M}};
  for (const subject& tested : padded::run_time() + cover<potrf>::exactly<float, size<3>>()) {
    SCOPED_TRACE(name_of(tested));
    const std::vector<outcome> found = execute(where(), tested, batch);
    std::vector<double> infos(found.size());
    for (std::size_t item = 0; item < found.size(); ++item) infos[item] = found[item].result;
    EXPECT_EQ(infos, (std::vector<double>{0, 1, 2, 1, 0}));
    EXPECT_LE(distance(lower_triangle(found[0].operands[0]), L), 8 * 3 * unit_roundoff(tested.type));
    EXPECT_EQ(found[4].operands[0], found[0].operands[0]);
  }
}

TEST_P(Potrf, NonFiniteElementFailsAtItsRow) {
  for (const subject& tested : padded::run_time() + cover<potrf>::exactly<float, size<3>>()) {
    for (const double bad : {not_a_number, infinity, -infinity}) {
      const dense A = by_rows({{4, 0, bad}, {0, 4, 0}, {bad, 0, 4}});
      EXPECT_EQ(execute_one(where(), tested, {A}).result, 3) << name_of(tested) << " with " << bad;
    }
  }
}

TEST_P(Potrf, PivotFloorRescuesWhatRoundingMadeSingular) {
  const dense A = by_rows({{0x1p26 + 3e-4, 0x1p26}, {0x1p26, 0x1p26 + 3e-4}});
  for (const subject& tested : only(precision::f32, padded::run_time()) + cover<potrf>::exactly<float, size<2>>()) {
    EXPECT_EQ(execute_one(where(), tested, {A}).result, 2) << name_of(tested);
  }
  using floored = cover<routine::floored_potrf>;
  for (const subject& tested : floored::exactly<float, size<2>>() + floored::exactly<float, any_size>()) {
    SCOPED_TRACE(name_of(tested));
    setting how;
    how.alpha = 1e-4;
    const outcome found = execute_one(where(), tested, {A}, how);
    EXPECT_EQ(found.result, 0);
    EXPECT_FLOAT_EQ(found.operands[0](0, 0), 8192);
    EXPECT_FLOAT_EQ(found.operands[0](1, 0), 8192);
    EXPECT_FLOAT_EQ(found.operands[0](1, 1), 0.01F);
    EXPECT_EQ(execute_one(where(), tested, {filled(2, 2, not_a_number)}, how).result, 1);
  }
}

/// Factors a 4 x 4 block of the 9 x 9 matrix at `data`, whose elements lie `step` rows and columns apart.
template <class Scope>
struct factor_part {
  double* data;
  int step;

  SMALTI_HOST_DEVICE void operator()() const {
    if (step == 1) {
      sm::potrf(Scope{}, sm::submatrix<4, 4>(sm::matrix<9, 9>(data), 0, 0));
    } else {
      sm::potrf(Scope{}, sm::matrix_view<double, 4, 4, sm::dynamic, sm::dynamic>(data, 4, 4, step, 9 * step));
    }
  }
};

template <class Scope>
void check_parts(const executor& where, int threads) {
  for (const int step : {1, 2}) {
    dense expected = scaled(identity(9), 2);
    const buffer<double> A(where, expected.values);
    ASSERT_TRUE(succeeded(run(where, {1, threads}, factor_part<Scope>{A.data(), step})));
    for (int k = 0; k < 4; ++k) expected(k * step, k * step) = std::sqrt(2.0);
    EXPECT_LE(distance({9, 9, A.read()}, expected), 0x1p-51) << threads << " threads, step " << step;
  }
}

TEST_P(Potrf, SubmatrixAndViewWithNoUnitStride) {
  check_parts<sm::thread>(where(), 1);
  check_parts<sm::lanes<8>>(where(), 8);
  check_parts<sm::warp>(where(), 32);
  check_parts<sm::block<>>(where(), 33);
}

}  // namespace
}  // namespace support
