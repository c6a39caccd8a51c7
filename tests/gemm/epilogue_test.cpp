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

/// Ones in A and B, fours in C, and beta = 2. Far above 0 the GELU changes nothing, so the results are exact.
class GemmScaledGroup : public on_executor {
 protected:
  static constexpr int longest = 8;

  /// Item `item` has rows[item] x 1 outputs and depths[item] terms. Its scale is scales[item].
  static sm::status multiply(float alpha, std::vector<int> rows, std::vector<int> depths,
                             const std::vector<float>& scales, const buffer<float>& out, int bias_rows = longest) {
    const buffer<signed char> ones(where(), std::vector<signed char>(longest * 16, 1));
    const buffer<float> first(where(), scales);
    const buffer<float> second(where(), std::vector<float>(longest, 1));
    const buffer<float> biases(where(), tabulated<float>(longest * longest, [](int e) { return 10 * e; }));
    const int items = static_cast<int>(rows.size());
    std::vector<decltype(sm::matrix<row_major>(ones.data(), 0, 0))> A;
    std::vector<decltype(sm::matrix(ones.data(), 0, 0))> B;
    std::vector<decltype(sm::matrix(out.data(), 0, 0))> C;
    for (int item = 0; item < items; ++item) {
      A.push_back(sm::matrix<row_major>(ones.data(), rows[item], depths[item]));
      B.push_back(sm::matrix(ones.data(), depths[item], 1));
      C.push_back(sm::matrix(out.data() + 2 * item, rows[item], 1));
    }
    out.write(std::vector<float>(out.size(), 4));
    return run_on(where(), [&](auto e) {
      return sm::gemm(e, alpha, sm::group(A.data(), items), sm::group(B.data(), items), 2, sm::group(C.data(), items),
                      sm::scales(sm::batch(sm::vector<1>(first.data()), items), sm::vector(second.data(), longest)),
                      sm::bias(sm::matrix(biases.data(), bias_rows, longest)), sm::gelu{}, sm::then(add_position{}));
    });
  }
};
INSTANTIATE_TEST_SUITE_P(, GemmScaledGroup, testing::ValuesIn(executors()), testing::PrintToStringParamName());

TEST_P(GemmScaledGroup, TheScaleOfAnEmptySumHasNoEffect) {
  const buffer<float> out(where(), 4);
  const std::vector<float> unscaled{8, 19, 108, 119};
  ASSERT_TRUE(succeeded(multiply(1, {2, 2}, {16, 0}, {0.5F, INFINITY}, out)));
  EXPECT_EQ(out.read(), (std::vector<float>{16, 27, 108, 119}));
  ASSERT_TRUE(succeeded(multiply(INFINITY, {2, 2}, {0, 0}, {NAN, INFINITY}, out)));
  EXPECT_EQ(out.read(), unscaled);
  ASSERT_TRUE(succeeded(multiply(0, {2, 2}, {16, 16}, {NAN, INFINITY}, out)));
  EXPECT_EQ(out.read(), unscaled);
}

TEST_P(GemmScaledGroup, ABiasMayBeLongerThanEveryItemButNotShorter) {
  const buffer<float> out(where(), 4);
  EXPECT_TRUE(succeeded(multiply(1, {}, {}, {1}, out)));
  EXPECT_TRUE(refused(multiply(1, {3}, {16}, {1}, out, 2), sm::status_code::invalid_problem,
                      "the bias is 2 x 8, but must be 3 x 8"));
  EXPECT_EQ(out.read(), std::vector<float>(4, 4));
}

TEST_P(GemmEpilogue, ABiasMayBeABatchOfWholeMatrices) {
  const buffer<float> one(where(), std::vector<float>{1});
  const buffer<float> biases(where(), tabulated<float>(count * m * n, [](int e) { return 10000 + e; }));
  const auto expected = [](int item, int i, int j) {
    return product(item, i, j) + 10000 + (item * n + j) * m + i + 100 * item + i - 3 * j;
  };
  check<row_major>(1.0F, 0.0F, NAN, 0, expected, sm::scales(one.data(), one.data()),
                   sm::bias(sm::batch(sm::matrix(biases.data(), m, n), count)), sm::gelu{}, sm::then(add_position{}));
}

#if defined(SMALTI_WIDE_TESTS) && defined(SMALTI_HAS_NARROW_FLOATS)

TEST_P(GemmEpilogue, HalvesTakeABiasOfHalvesAndSaturate) {
  const buffer<__half> biases(where(), tabulated<__half>(m, [](int i) { return 32.0F * static_cast<float>(i); }));
  const auto expected = [](int item, int i, int j) {
    return std::clamp<double>(1024 * product(item, i, j) + 32 * i, -65504, 65504);
  };
  check<row_major>(1024.0F, 0.0F, __half(0.0F), 0, expected, sm::bias(sm::vector(biases.data(), m)), sm::saturate{});
}

struct conjugate {
  SMALTI_HOST_DEVICE sm::complex<float> operator()(sm::complex<float> z, int /*item*/, int /*i*/, int /*j*/) const {
    return {z.re, -z.im};
  }
};

TEST_P(GemmEpilogue, ComplexNumbersTakeScalesABiasAndAFunctor) {
  using number = sm::complex<float>;
  const buffer<number> in(where(), std::vector<number>{{1, 2}, {3, 4}, {5, 6}});
  const buffer<number> out(where(), std::vector<number>{{7, 8}});
  const buffer<float> two(where(), std::vector<float>{2});
  const auto at = [](number* data) { return sm::matrix(data, 1, 1); };
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
    return sm::gemm(e, number(0, 1), at(in.data()), at(in.data() + 1), number(1, 1), at(out.data()),
                    sm::scales(two.data(), two.data()), sm::bias(at(in.data() + 2)), sm::then(conjugate{}));
  })));
  EXPECT_TRUE(out.read()[0] == number(-36, -1));
}

#endif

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
