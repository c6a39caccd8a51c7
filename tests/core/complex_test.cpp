// sm::complex, and the places that take another library's complex numbers for it.
#include <complex>

#include <smalti/host/inverse.hpp>
#include <smalti/host/reductions.hpp>

#include "support/fixture.hpp"

namespace support {
namespace {

using own = sm::complex<float>;
using standard = std::complex<float>;

/// As cuComplex.
struct alignas(8) two_floats {
  float x, y;
};

TEST(Complex, Arithmetic) {
  own z(3, 4);
  EXPECT_EQ(z * own(1, -2) + 1, own(12, -2));
  EXPECT_EQ(25 / z, own(3, -4));
  EXPECT_EQ(z /= 2, own(1.5, 2));
  EXPECT_EQ(z /= own(0, 1), own(2, -1.5));
}

TEST(Complex, Conversions) {
  const two_floats parts = own(standard(1, 2));
  const standard back = own(parts);
  EXPECT_EQ(parts.y, 2);
  EXPECT_EQ(back, standard(1, 2));
}

TEST(Complex, OtherPairsStayAsTheyAre) {
  struct point {
    float x, y;
  };
  struct alignas(8) sample {
    int x;
    float y;
  };
  const point from{1, 2};
  point to{};
  sample tagged{};
  sm::copy(sm::thread{}, sm::vector<1>(&from), sm::vector<1>(&to));
  sm::fill(sm::thread{}, sample{3, 4}, sm::vector<1>(&tagged));
  EXPECT_EQ(sm::vector<1>(&to)[0].y, 2);
  EXPECT_EQ(sm::vector<1>(&tagged)[0].x, 3);
}

TEST(Complex, TileOfAForeignType) {
  const sm::thread s;
  alignas(8) standard stored;
  sm::tile<standard, 1, 1, sm::thread> A(s);
  sm::fill(s, standard(1, 2), A);
  sm::store(s, A, sm::vector<1>(&stored));
  EXPECT_EQ(stored, standard(1, 2));
  EXPECT_EQ(sm::element(s, A, 0), stored);
}

SMALTI_EXECUTOR_SUITE(ForeignComplex);

TEST_P(ForeignComplex, TakesTheResultsOfHostCalls) {
  const buffer<standard> z(where(), std::vector<standard>{{1, 2}});
  const buffer<standard> results(where(), 4);
  const buffer<int> pivots(where(), 1);
  const auto x = sm::vector<1>(z.data());
  standard* out = results.data();
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::dot(e, x, x, out); })));
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::dotc(e, x, x, out + 1); })));
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::reduce(e, x, out + 2); })));
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) { return sm::det(e, x, pivots.data(), out + 3); })));
  EXPECT_EQ(results.read(), (std::vector<standard>{{-3, 4}, 5, {1, 2}, {1, 2}}));
}

}  // namespace
}  // namespace support
