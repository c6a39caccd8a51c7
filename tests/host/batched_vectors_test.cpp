// What the host calls of the vector and entrywise routines share: counts, checks, and elements of other types.
#include <smalti/host/entrywise.hpp>
#include <smalti/host/reductions.hpp>
#include <smalti/host/vectors.hpp>

#include <numeric>
#include <vector>

#include "support/fixture.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(BatchedVectors);

TEST_P(BatchedVectors, EveryItemIsDoneAndNothingPastTheLast) {
  for (const int count : {0, 1, 33, where().is_gpu() ? 524281 : 2051}) {
    std::vector<float> elements(3 * (count + 1), 1);
    std::vector<float> dots(count + 1, -9);
    const buffer<float> x(where(), elements);
    const buffer<float> results(where(), dots);
    const auto xs = sm::batch(sm::vector<3>(x.data()), count);
    ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::scal(e, 2, xs); })));
    ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::dot(e, xs, xs, results.data()); })));
    std::fill_n(elements.begin(), 3 * count, 2);
    std::fill_n(dots.begin(), count, 12);
    EXPECT_TRUE(x.read() == elements && results.read() == dots) << count;
  }
}

/// Items that share a warp, of which only some need their norm taken again at another scale.
TEST_P(BatchedVectors, NormsOfEveryScaleSideBySide) {
  constexpr int n = 25;
  const std::vector<float> scales{1, 0x1p100F, 3, 0x1p-100F, 0, 0x1p-149F, 7};
  std::vector<float> elements, norms;
  for (const float scale : scales) {
    elements.insert(elements.end(), n, -scale);
    norms.push_back(5 * scale);
  }
  const buffer<float> x(where(), elements);
  const buffer<float> results(where(), scales.size());
  const auto xs = sm::batch(sm::vector<n>(x.data()), static_cast<int>(scales.size()));
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::nrm2(e, xs, results.data()); })));
  EXPECT_EQ(results.read(), norms);
}

TEST_P(BatchedVectors, TransposesThroughPaddedColumns) {
  constexpr int n = 32;
  constexpr int count = 3;
  std::vector<float> given(std::size_t{count} * n * n), turned(given), mean(given);
  std::iota(given.begin(), given.end(), 0.0F);
  for (std::size_t e = 0; e < given.size(); ++e) {
    turned[e] = given[e / n / n * n * n + e % n * n + e / n % n];
    mean[e] = (given[e] + turned[e]) / 2;
  }
  const buffer<float> A(where(), given);
  const buffer<float> B(where(), given.size());
  const auto items = [&](const buffer<float>& X) { return sm::batch(sm::matrix<n, n>(X.data()), count); };
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::transpose(e, items(A), items(B)); })));
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::symmetrize(e, items(A)); })));
  EXPECT_EQ(B.read(), turned);
  EXPECT_EQ(A.read(), mean);
}

struct is_above {
  double threshold;
  SMALTI_HOST_DEVICE bool operator()(double a) const { return a > threshold; }
};

TEST_P(BatchedVectors, AMaskOfBytes) {
  const buffer<double> x(where(), {1, 5, 3, 9, 9, 9, 0, 0, 0});
  const buffer<unsigned char> mask(where(), 9);
  const buffer<int> results(where(), 3);
  const auto masks = sm::batch(sm::vector<3>(mask.data()), 3);
  ASSERT_TRUE(succeeded(run_on(
      where(), [&](auto e) { return sm::transform(e, masks, is_above{2}, sm::batch(sm::vector<3>(x.data()), 3)); })));
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::all(e, masks, results.data()); })));
  EXPECT_EQ(mask.read(), (std::vector<unsigned char>{0, 1, 1, 1, 1, 1, 0, 0, 0}));
  EXPECT_EQ(results.read(), (std::vector<int>{0, 1, 0}));
}

TEST_P(BatchedVectors, BadArgumentsAreRefused) {
  const buffer<float> data(where(), 64);
  float* p = data.data();
  float* none = nullptr;
  const auto xs = sm::batch(sm::vector<3>(p), 2);
  const auto wide = sm::batch(sm::matrix(p + 8, 2, 3), 2);
  const auto expect = [&](sm::status_code code, const char* words, auto call) {
    EXPECT_TRUE(refused(run_on(where(), call), code, words));
  };
  constexpr auto problem = sm::status_code::invalid_problem;
  expect(problem, "axpy: y is 2 x 1, but must be 3 x 1",
         [&](auto e) { return sm::axpy(e, 1, xs, sm::batch(sm::vector(p + 8, 2), 2)); });
  expect(problem, "axpy: x is a null pointer", [&](auto e) { return sm::axpy(e, 1, sm::vector<3>(none), xs); });
  expect(problem, "dot: x has 2 items", [&](auto e) { return sm::dot(e, xs, sm::batch(sm::vector<3>(p), 3), p + 16); });
  expect(problem, "dot: results is a null pointer", [&](auto e) { return sm::dot(e, xs, xs, none); });
  expect(problem, "symmetrize: A is 2 x 3, but must be 2 x 2", [&](auto e) { return sm::symmetrize(e, wide); });
  expect(problem, "scale_rows: d is 3 x 1, but must be 2 x 1", [&](auto e) { return sm::scale_rows(e, xs, wide); });
  expect(problem, "clamp: low must be at most high", [&](auto e) { return sm::clamp(e, 1, 0, xs); });
  expect(sm::status_code::invalid_layout, "scal: x is overwritten",
         [&](auto e) { return sm::scal(e, 2, sm::batch(sm::vector<3>(p), 2, 0)); });
  EXPECT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::axpy(e, 0, sm::vector<3>(none), xs); })));
  EXPECT_TRUE(data.untouched());
}

}  // namespace
}  // namespace support
