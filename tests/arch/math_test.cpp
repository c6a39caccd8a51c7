// The scalar functions against long double, at every exponent.
#include <smalti/arch/math.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchMath);

static_assert(std::numeric_limits<long double>::digits >= 64, "The oracle needs more precision than a double has.");

template <class T>
using limits = std::numeric_limits<T>;

template <class T>
struct values {
  T x, abs, sqrt, larger, not_a_number, estimate_reciprocal, quick_reciprocal, close_reciprocal, reciprocal,
      reciprocal_root;
};

template <class T>
struct evaluate {
  const T* inputs;

  SMALTI_HOST_DEVICE values<T> operator()(int number) const {
    const T x = inputs[number];
    return {x,
            arch::abs(x),
            arch::sqrt(x),
            T(arch::larger(1.0F, static_cast<float>(x))),
            arch::not_a_number<T>(),
            arch::estimate_reciprocal(x),
            arch::quick_reciprocal(x),
            arch::close_reciprocal(x),
            arch::reciprocal(x),
            arch::reciprocal_root(x)};
  }
};

/// Both signs of zero, infinity, NaN, and some mantissas at every exponent, subnormal ones included.
template <class T>
std::vector<values<T>> sweep(const support::executor& where) {
  std::mt19937 random(1);
  std::vector<T> inputs;
  const auto add = [&](T x) { inputs.insert(inputs.end(), {x, -x}); };
  for (const T x : {T(0), limits<T>::infinity(), limits<T>::quiet_NaN()}) add(x);
  for (int exponent = std::ilogb(limits<T>::denorm_min()); exponent < limits<T>::max_exponent; ++exponent) {
    for (const T mantissa : {T(1), 1 + limits<T>::epsilon(), 2 - limits<T>::epsilon()}) {
      add(std::ldexp(mantissa, exponent));
    }
    for (int i = 0; i < 13; ++i) add(std::ldexp(std::uniform_real_distribution<T>(1, T(1.9999))(random), exponent));
  }
  const int blocks = static_cast<int>(inputs.size()) / 64 + 1;
  inputs.resize(blocks * 64, 1);
  const support::buffer<T> in(where, inputs);
  return per_thread::results<values<T>>(where, {blocks, 64}, evaluate<T>{in.data()});
}

/// check(values) for a sweep of floats, and one of doubles.
template <class Check>
void for_both_types(const support::executor& where, Check check) {
  const auto check_all = [&](const auto& all) {
    for (const auto& found : all) {
      check(found);
      if (testing::Test::HasFailure()) FAIL() << sizeof(found.x) << "-byte x = " << std::hexfloat << found.x;
    }
  };
  check_all(sweep<float>(where));
  if (!testing::Test::HasFailure()) check_all(sweep<double>(where));
}

/// The error in units of the last place of the exact value, which is a normal number.
template <class T>
double ulps(T found, long double exact) {
  return static_cast<double>(std::abs(found - exact) / std::ldexp(1.0L, std::ilogb(exact) + 1 - limits<T>::digits));
}

template <class T>
bool identical(T a, T b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

template <class T>
bool has_normal_reciprocal(T x) {
  return std::isnormal(x) && std::abs(x) <= 1 / limits<T>::min();
}

TEST_P(ArchMath, TheExactFunctionsAreExact) {
  for_both_types(where(), [](const auto& found) {
    EXPECT_TRUE(identical(found.abs, std::fabs(found.x)));
    EXPECT_TRUE(identical(found.sqrt, std::sqrt(found.x)));
    EXPECT_EQ(found.larger, std::fmax(1.0F, static_cast<float>(found.x)));
    EXPECT_TRUE(std::isnan(found.not_a_number));
  });
}

TEST_P(ArchMath, TheEstimateHasItsBits) {
  for_both_types(where(), [](const auto& found) {
    if (!has_normal_reciprocal(found.x)) return;
    const long double product = static_cast<long double>(found.estimate_reciprocal) * found.x;
    EXPECT_LE(std::abs(product - 1), sizeof(found.x) == 4 ? 0x1p-23 : 0x1p-20);
  });
}

TEST_P(ArchMath, ReciprocalsAreWithinOneUlp) {
  for_both_types(where(), [](const auto& found) {
    if (!has_normal_reciprocal(found.x)) return;
    const long double exact = 1.0L / found.x;
    EXPECT_LE(ulps(found.quick_reciprocal, exact), 1);
    EXPECT_LE(ulps(found.close_reciprocal, exact), 1);
    EXPECT_LE(ulps(found.reciprocal, exact), 1);
  });
}

// The rare cases include mantissas of all ones, and the sweep has one at each exponent, so they are left out.
TEST_P(ArchMath, TheFullReciprocalRoundsCorrectlyAllButRarely) {
  int cases = 0;
  int misses = 0;
  int close_misses = 0;
  for_both_types(where(), [&](const auto& found) {
    if (!has_normal_reciprocal(found.x) || std::ilogb(std::nextafter(found.x, 2 * found.x)) > std::ilogb(found.x))
      return;
    ++cases;
    if (found.reciprocal != 1 / found.x) ++misses;
    if (found.close_reciprocal != 1 / found.x) ++close_misses;
  });
  EXPECT_LT(misses, cases / 10000);
  EXPECT_LT(close_misses, cases / 100);
}

TEST_P(ArchMath, TheFullReciprocalTakesZeroInfinityAndNan) {
  for_both_types(where(), [](const auto& found) {
    if (found.x != 0 && std::isfinite(found.x)) return;
    EXPECT_TRUE(identical(found.reciprocal, 1 / found.x));
  });
}

TEST_P(ArchMath, TheReciprocalRootIsWithinTwoUlpOrShowsABadInput) {
  for_both_types(where(), [](const auto& found) {
    if (found.x > 0 && std::isfinite(found.x)) {
      EXPECT_LE(ulps(found.reciprocal_root, 1 / std::sqrt(static_cast<long double>(found.x))), 2);
    } else {
      EXPECT_TRUE(std::isnan(found.reciprocal_root * found.x));
    }
  });
}

struct least_of_the_odd {
  SMALTI_HOST_DEVICE unsigned operator()(int number) const { return arch::min_if(number % 2 != 0, 4, number); }
};

TEST_P(ArchMath, AConditionalMinimumKeepsTheFirstUnlessAsked) {
  EXPECT_EQ(per_thread::results<unsigned>(where(), {1, 6}, least_of_the_odd{}),
            (std::vector<unsigned>{4, 1, 4, 3, 4, 4}));
}

}  // namespace
