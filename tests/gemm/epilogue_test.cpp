// Scales, bias, activations, a functor and saturation. The factors are 8-bit integers, so each sum is exact.
#include <climits>
#include <cmath>

#include "support/gemm_subjects.hpp"

namespace support {
namespace {

constexpr int m = 72;
constexpr int n = 24;
constexpr int k = 288;
constexpr int count = 2;
constexpr sm::layout row_major = sm::layout::row_major;

template <class T, class Function>
std::vector<T> tabulated(int size, Function f) {
  std::vector<T> values(size);
  for (int e = 0; e < size; ++e) values[e] = static_cast<T>(f(e));
  return values;
}

class GemmEpilogue : public on_executor {
 protected:
  static int a(int e) { return e * 7919 % 10007 % 11 - 5; }
  static int b(int e) { return e * 4241 % 9973 % 13 - 6; }

  static double product(int item, int i, int j) {
    int sum = 0;
    for (int l = 0; l < k; ++l) sum += a((item * m + i) * k + l) * b(j * k + l);
    return sum;
  }

  /// C starts as `old`. Each tiling, with k whole and split both ways, must give expected(item, i, j).
  template <sm::layout Layout, class T, class Scalar, class Expected, class... Options>
  static void check(Scalar alpha, Scalar beta, T old, double tolerance, Expected expected, Options... options) {
    const buffer<signed char> left(where(), tabulated<signed char>(count * m * k, a));
    const buffer<signed char> right(where(), tabulated<signed char>(k * n, b));
    const buffer<T> result(where(), count * m * n);
    const auto A = sm::batch(sm::matrix<row_major>(left.data(), m, k), count);
    const auto B = sm::matrix(right.data(), k, n);
    const auto C = sm::batch(sm::matrix<Layout>(result.data(), m, n), count);
    const std::array<sm::split_k, 3> splits{{{1}, {2, sm::reduction::serial}, {3, sm::reduction::parallel}}};
    const auto check_one = [&](auto e, sm::tiling tiling, sm::split_k split) {
      if (!sm::plan_gemm(e, alpha, A, B, beta, C, tiling, options..., split).status.ok()) return 0;
      result.write(std::vector<T>(result.size(), old));
      EXPECT_TRUE(succeeded(sm::gemm(e, alpha, A, B, beta, C, tiling, options..., split)));
      const std::vector<T> found = result.read();
      int wrong = 0;
      for (int at = 0; at < count * m * n; ++at) {
        const double wanted = Layout == row_major ? expected(at / (m * n), at / n % m, at % n)
                                                  : expected(at / (m * n), at % m, at / m % n);
        wrong += std::abs(static_cast<double>(found[at]) - wanted) <= tolerance * (1 + std::abs(wanted)) ? 0 : 1;
      }
      EXPECT_EQ(wrong, 0) << tiling.name << " in " << split.splits;
      return 1;
    };
    int runs = 0;
    run_on(where(), [&](auto e) {
      for (const sm::gemm_tiling& tiling : sm::plan_gemm(e, alpha, A, B, beta, C, options...).tilings) {
        for (int s = 0; s < 3; ++s) {
          if (where().is_gpu() || s == static_cast<int>(where().kind))
            runs += check_one(e, {tiling.name}, splits.at(s));
        }
      }
      return sm::status{};
    });
    EXPECT_GT(runs, 0);
  }
};
INSTANTIATE_TEST_SUITE_P(, GemmEpilogue, testing::ValuesIn(executors()), testing::PrintToStringParamName());

struct add_position {
  SMALTI_HOST_DEVICE float operator()(float x, int item, int i, int j) const {
    return x + static_cast<float>(100 * item + i - 3 * j);
  }
};

TEST_P(GemmEpilogue, StepsComeInTheirOrderAndSeeTheCallersRowsAndColumns) {
  const auto row_scale = [](int e) { return (1 + e % 3) / 64.0; };
  const auto col_scale = [](int j) { return (1 + j % 5) / 4.0; };
  const auto bias = [](int e) { return e % 7 - 3.5; };
  const buffer<float> rows(where(), tabulated<float>(count * m, row_scale));
  const buffer<float> cols(where(), tabulated<float>(n, col_scale));
  const buffer<float> biases(where(), tabulated<float>(m, bias));
  const auto scales = sm::scales(sm::batch(sm::vector(rows.data(), m), count), sm::vector(cols.data(), n));
  const auto with_bias = [&](bool by_column, double beta) {
    return [=](int item, int i, int j) {
      const double x =
          0.5 * product(item, i, j) * row_scale(item * m + i) * col_scale(j) + beta * 0.25 + bias(by_column ? j : i);
      return x / 2 * std::erfc(-x / std::sqrt(2.0)) + 100 * item + i - 3 * j;
    };
  };
  const auto down = sm::vector(biases.data(), m);
  const auto across = sm::transposed(sm::vector(biases.data(), n));
  const auto functor = sm::then(add_position{});
  check<sm::layout::column_major>(0.5F, 2.0F, 0.25F, 2e-5, with_bias(false, 2), functor, sm::gelu{}, sm::bias(down),
                                  scales);
  check<row_major>(0.5F, 0.0F, NAN, 2e-5, with_bias(true, 0), scales, sm::bias(across), sm::gelu{}, functor);
}

TEST_P(GemmEpilogue, BytesAreRoundedToEvenAndClamped) {
  const buffer<float> scale(where(), std::vector<float>{0.5F, 3});
  const auto expected = [](int item, int i, int j) {
    return std::clamp(std::nearbyint(1.5 * product(item, i, j)), 0.0, 127.0);
  };
  check<row_major>(1.0F, 0.0F, static_cast<signed char>(0), 0, expected, sm::scales(scale.data(), scale.data() + 1),
                   sm::relu{});
}

TEST_P(GemmEpilogue, IntegersSaturateInsteadOfWrapping) {
  constexpr int alpha = 40000001;
  const auto expected = [](int item, int i, int j) {
    return std::clamp<double>(alpha * product(item, i, j) + 15, INT_MIN, INT_MAX);
  };
  check<row_major>(alpha, 3, 5, 0, expected, sm::saturate{});
}

TEST(GemmSaturation, StopsAtTheLargestNumberAndKeepsNaN) {
  using sm::detail::matmul::saturated;
  EXPECT_EQ(saturated<sm::detail::half>(1e9F), 65504);
  EXPECT_EQ(saturated<sm::detail::half>(-3.0F), -3);
  EXPECT_EQ(saturated<sm::detail::bfloat16>(-INFINITY), -0x1.fep127F);
  EXPECT_EQ(saturated<float>(1e300), std::numeric_limits<float>::max());
  EXPECT_TRUE(std::isnan(saturated<float>(NAN)));
  EXPECT_EQ(sm::detail::arch::converted<signed char>(-1e30F), -128);
  EXPECT_EQ(sm::detail::arch::converted<unsigned char>(NAN), 0);
}

}  // namespace
}  // namespace support
