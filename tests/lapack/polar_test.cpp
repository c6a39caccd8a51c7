// project_psd and polar, which build on syev and gesvd.
#include <smalti/host/derived.hpp>

#include "support/covers.hpp"
#include "support/derived_cases.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

struct project_psd : can_fail {
  static constexpr const char* name = "project_psd";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::output}, {e.m, 1, as::output}, {e.m, e.m, as::output}};
  }
  SMALTI_TEST_CALL(A, w, V) { return sm::project_psd(s, A, w, V, results...); }
  static constexpr argument_numbers misfits{1, 2, 3};
  static constexpr auto make = make_project_psd;
  static constexpr auto judge = judge_project_psd;
};

/// alpha is the least eigenvalue.
struct project_with_least : project_psd {
  SMALTI_TEST_CALL(A, w, V) { return sm::project_psd(s, A, w, V, results..., sm::least_eigenvalue{alpha}); }
};

struct polar : can_fail {
  static constexpr const char* name = "polar";
  static constexpr signature operands(extents e) {
    const int k = std::min(e.m, e.k);
    return {
        {e.m, e.k, as::output}, {e.k, e.k, as::output}, {e.m, k, as::output}, {k, 1, as::output}, {e.k, k, as::output}};
  }
  SMALTI_TEST_CALL(A, H, U, sigma, V) { return sm::polar(s, A, H, U, sigma, V, results...); }
  static constexpr auto make = make_polar;
  static constexpr auto judge = judge_polar;
};

SMALTI_EXECUTOR_SUITE(ProjectPsd);
SMALTI_EXECUTOR_SUITE(Polar);

TEST_P(ProjectPsd, RunTimeSizes) {
  const std::vector<subject> all{in_kernel<project_psd, float, sm::lanes<2>, any_size, as::upper | as::padded>(),
                                 in_kernel<project_psd, double, sm::block<>, any_size, as::row_major>(),
                                 in_kernel<project_psd, float, sm::tuned, any_size>()};
  check(where(), {all[0]}, {{0}, {1}, {2}, {7}});
  check_block_shapes(where(), all, {3});
  check_mismatches(where(), all);
  verify(where(), all[1], {5}, {});
}

TEST_P(ProjectPsd, StaticSizes) {
  verify(where(), in_kernel<project_psd, double, sm::warp, size<9>, as::lower>(), {}, {});
}

TEST_P(ProjectPsd, Batched) { verify(where(), from_host<project_psd, float, size<18>>(), {}, {}); }

outcome projected(const executor& where, const dense& A, double least) {
  setting how;
  how.alpha = least;
  return execute_one(where, in_kernel<project_with_least, float, sm::thread, size<2>>(),
                     {A, filled(2, 1, 0), filled(2, 2, 0)}, how);
}

TEST_P(ProjectPsd, RaisesEigenvaluesToTheLeast) {
  const dense A = by_rows({{1, not_a_number}, {2, 1}});  // Its eigenvalues are -1 and 3.
  EXPECT_LT(distance(projected(where(), A, 0).operands[0], filled(2, 2, 1.5)), 2e-6);
  EXPECT_LT(distance(projected(where(), A, 1).operands[0], by_rows({{2, 1}, {1, 2}})), 2e-6);
  EXPECT_LT(distance(projected(where(), A, 5).operands[0], by_rows({{5, 0}, {0, 5}})), 4e-6);
  EXPECT_LT(distance(projected(where(), A, 5).operands[1], column({-1, 3})), 2e-6);
  EXPECT_EQ(projected(where(), A, -2).operands[0], by_rows({{1, 2}, {2, 1}}));
  EXPECT_EQ(projected(where(), A, infinity).result, 1);
  EXPECT_EQ(projected(where(), A, not_a_number).result, -4);
}

TEST_P(ProjectPsd, ReportsAnEigenvalueThatOverflows) {
  const dense A = by_rows({{0x1.8p127, 0x1.cp127}, {0x1.cp127, 0x1.8p127}});
  const outcome found = projected(where(), A, 0);
  EXPECT_EQ(found.result, 1);
  EXPECT_EQ(found.operands[0], A);
}

TEST_P(Polar, RunTimeSizes) {
  const subject tested = in_kernel<polar, float, sm::block<>, any_size, as::padded, as::row_major>();
  setting how;
  how.block = {3};
  for (const extents shape : {extents{0, 1, 3}, {3, 1, 0}, {1, 1, 1}, {7, 1, 4}, {3, 1, 6}})
    verify(where(), tested, shape, how);
  verify(where(), tested, {5, 1, 5}, {}, 3);
  check_block_shapes(where(), {tested, in_kernel<polar, double, sm::tuned, any_size>()}, {4, 1, 3});
  check_mismatches(where(), {tested});

  const dense huge = filled(2, 2, 0x1.8p127);
  const outcome found = execute_one(where(), tested, {huge, huge, huge, filled(2, 1, 0), huge});
  EXPECT_EQ(found.result, 1);
  EXPECT_EQ(found.operands[0], huge);
}

TEST_P(Polar, StaticSizes) { check(where(), {in_kernel<polar, double, sm::lanes<4>, size<3, 1, 5>>()}); }

TEST_P(Polar, Batched) {
  verify(where(), from_host<polar, double, size<9, 1, 7>, as::packed, as::run_time>(), {}, {}, 19);
}

TEST(PolarOnHost, Order128) { verify({}, in_serial<polar, float, any_size>(), {128, 1, 128}, {}, 1); }
TEST(ProjectPsdOnHost, Order128) { verify({}, in_serial<project_psd, float, any_size>(), {128}, {}, 1); }

#ifdef SMALTI_WIDE_TESTS
TEST_P(ProjectPsd, OtherScopesAndSizes) {
  check(where(),
        {in_kernel<project_psd, float, sm::block<128>, size<21>>(),
         in_kernel<project_psd, float, sm::block<>, size<4>>(), from_host<project_psd, double, size<8>, as::upper>()});
  const subject any = from_host<project_psd, float, any_size>();
  for (const int n : {6, 21}) verify(where(), any, {n}, {});
  if (!where().is_gpu()) return;  // The simulator would take minutes.
  for (const int n : {128, 250}) verify(where(), any, {n}, {}, 4);
}

TEST_P(Polar, OtherScopesAndSizes) {
  check(where(),
        {in_kernel<polar, float, sm::thread, size<3, 1, 3>>(),
         in_kernel<polar, double, sm::block<64>, size<10, 1, 6>>(), from_host<polar, float, size<4, 1, 30>>()});
  verify(where(), from_host<polar, double, size<4, 1, 65>>(), {}, {}, 3);  // H needs more warps than A.
  const subject any = from_host<polar, double, any_size>();
  for (const extents shape : {extents{5, 1, 9}, {30, 1, 20}}) verify(where(), any, shape, {});
  if (!where().is_gpu()) return;  // The simulator would take minutes.
  for (const extents shape : {extents{128, 1, 128}, {260, 1, 120}}) verify(where(), any, shape, {}, 4);
}
#endif

}  // namespace
}  // namespace support
