#include <cmath>

#include <smalti/tuning/derived_planner.hpp>

#include "support/orthogonal.hpp"

namespace support {
namespace {

using routine::gesvd;

struct svd3 : gesvd {
  static constexpr const char* name = "svd3";
  SMALTI_TEST_CALL(A, U, sigma, V) { return sm::svd3(s, A, U, sigma, V); }
};

struct svd2 : gesvd {
  static constexpr const char* name = "svd2";
  SMALTI_TEST_CALL(A, U, sigma, V) { return sm::svd2(s, A, U, sigma, V); }
};

subject serial() { return in_kernel<gesvd, float, sm::thread, any_size>(); }

SMALTI_EXECUTOR_SUITE(Gesvd);

TEST_P(Gesvd, RunTimeSizes) {
  const std::vector<subject> all{
      serial(),
      in_kernel<gesvd, complex_double, unsynced<sm::block<>>, any_size, as::padded, as::row_major, as::padded>()};
  check(where(), all, {{0, 1, 2}, {1, 1, 1}, {1, 1, 4}, {3, 1, 5}, {7, 1, 4}});
  check_at_random(where(), {serial()}, 16, 4);
  check_block_shapes(where(), all, {4, 1, 3});
  check_mismatches(where(), all);
  verify(where(), serial(), wide ? extents{260, 1, 130} : extents{30, 1, 24}, {});
}

TEST_P(Gesvd, StaticSizes) {
  check(where(), {in_kernel<gesvd, float, sm::thread, size<3, 1, 3>>(),
                  in_kernel<gesvd, complex_float, sm::lanes<8>, size<5, 1, 9>>()});
  verify(where(), in_kernel<gesvd, double, sm::warp, size<18, 1, 18>>(), {}, {}, 5);
  verify(where(), in_kernel<gesvd, double, sm::block<128>, size<50, 1, 33>>(), {}, {}, 1);
}

TEST_P(Gesvd, RepeatedValuesSignsAndExtremeScales) {
  const dense falling = diagonal_matrix(column({3, 2, 1}));
  for (const subject& tested : cover<gesvd>::for_input<float, size<3, 1, 3>>() +
                                   cover<svd3>::exactly<float, size<3, 1, 3>>() +
                                   std::vector{in_kernel<gesvd, float, sm::thread, size<3, 1, 3>>()}) {
    for (const dense& A : {scaled(identity(3), 2), scaled(identity(3), -1), diagonal_matrix(column({1, -1, 0})),
                           filled(3, 3, 0), filled(3, 3, 1), filled(3, 3, 1e38), scaled(falling, 1e-25),
                           scaled(falling, 1e25), by_rows({{1, 2, 3}, {4, 5, 6}, {0, 0, 0}})}) {
      check_problem(where(), tested, A);
    }
    const dense nearly_singular = by_rows({{1, 1, 0}, {1, 1.0001, 0}, {0, 0, 1}});
    EXPECT_NEAR(check_problem(where(), tested, nearly_singular).operands[2](2), 5e-5, 1e-6);
    EXPECT_EQ(execute_one(where(), tested, {filled(3, 3, 3e38), falling, filled(3, 1, 0), falling}).result, 1);
  }
}

TEST_P(Gesvd, EqualValuesOfOrderTwo) {
  for (const subject& tested :
       cover<gesvd>::for_input<float, size<2, 1, 2>>() + cover<svd2>::exactly<float, size<2, 1, 2>>()) {
    for (const dense& d : {column({2, 2}), column({-1, -1}), column({1, -1}), column({0, 0})}) {
      const dense sigma = check_problem(where(), tested, diagonal_matrix(d)).operands[2];
      for (int k = 0; k < 2; ++k) EXPECT_FLOAT_EQ(sigma(k), std::abs(d(k))) << name_of(tested);
    }
  }
}

TEST_P(Gesvd, SameBitsAnywhereInABatch) {
  if (where().is_gpu() || where().kind == target::random)
    check_repeatable(where(), cover<gesvd>::for_input<float, size<3, 1, 3>>(), {3, 1, 2});
}

TEST_P(Gesvd, SmallValuesOfScaledColumnsKeepTheirDigits) {
  generator draw(precision::f32, 1);
  const dense scales = diagonal_matrix(column({1e-6, 1, 1e-9}));
  const dense A = rounded(product(draw.conditioned(3, 4), scales), precision::f32);
  for (const subject& tested : {serial(), in_kernel<gesvd, float, sm::thread, size<3, 1, 3>>()}) {
    const dense sigma = check_problem(where(), tested, A).operands[2];
    for (int k = 0; k < 3; ++k) EXPECT_NEAR(sigma(k) / singular_values(A)(k), 1, 1e-5);
  }
}

// The columns have equal lengths, and the small terms of their dot are all rounded the same way.
TEST_P(Gesvd, EndsDespiteBiasedRoundingErrors) {
  for (int turn = 0; turn < 40; ++turn) {
    const double small = 1e-4 * (1 + turn / 20.0);
    check_problem(where(), serial(), tabulated(64, 2, [&](int i, int j) {
                    return i < 2 ? (i + j == 2 ? -1 : 1) * std::sqrt(0.5) : small * (j == 0 ? 1.5 : 1);
                  }));
  }
}

TEST(GesvdPlans, GiveATeamOfSeveralWarpsItsOwnBlock) {
  using namespace sm::detail;
  for (const auto plan_of : {plan_svd, plan_polar}) {
    for (const int bytes : {4, 8, 16}) {
      for (int m = 1; m <= longest_register_side; m += 4) {
        for (int n = 1; n <= longest_register_side; n += 4) {
          const batch_plan plan = plan_of({method::householder, m, n, 0, bytes});
          const int members = plan.rows * plan.cols;
          ASSERT_TRUE(members <= arch::warp_size || plan.threads == members) << m << " x " << n << ", " << bytes;
        }
      }
    }
  }
}

TEST_P(Gesvd, Batched) {
  const subject shared_warp = from_host<gesvd, float, size<9, 1, 9>>();
  check(where(), {shared_warp, from_host<gesvd, double, size<2, 1, 5>, as::pointers>()});
  if (where().is_gpu() || where().kind == target::random) check_repeatable(where(), {shared_warp});
}

TEST_P(Gesvd, BatchedWithRunTimeSizes) {
  const subject tested = from_host<gesvd, double, any_size, as::padded>();
  for (const extents shape : {extents{0, 1, 2}, {1, 1, 1}, {3, 1, 5}, {9, 1, 4}}) verify(where(), tested, shape, {});
  verify(where(), tested, {35, 1, 18}, {}, 1);
  if (where().is_gpu()) verify(where(), tested, {210, 1, 150}, {}, 2);  // Too large for shared memory
}

}  // namespace
}  // namespace support
