// exp, log and frexp against long double.
#include <smalti/arch/exponential.hpp>

#include <cmath>
#include <limits>

#include "arch/per_thread.hpp"

namespace {

template <class T>
struct values {
  T x, exp, log_of_exp, fraction, exp_of_minus_infinity;
  int exponent;
};

/// Arguments whose exponentials go from the subnormal numbers to nearly the largest.
template <class T>
struct evaluate {
  SMALTI_HOST_DEVICE values<T> operator()(int number) const {
    values<T> found{};
    found.x = static_cast<T>(number - 130) * T(sizeof(T) == 4 ? 0.7 : 5.6);
    found.exp = arch::exp(found.x);
    found.log_of_exp = arch::log(found.exp);
    found.fraction = arch::frexp(found.exp, &found.exponent);
    found.exp_of_minus_infinity = arch::exp(-arch::infinity<T>());
    return found;
  }
};

template <class T>
void check(const support::executor& where) {
  using limits = std::numeric_limits<T>;
  for (const values<T>& found : per_thread::results<values<T>>(where, {1, 256}, evaluate<T>{})) {
    const long double power = std::exp(static_cast<long double>(found.x));
    const long double logarithm = std::log(static_cast<long double>(found.exp));
    EXPECT_LE(std::abs(found.exp - power), 2 * (limits::epsilon() * power + limits::denorm_min())) << found.x;
    EXPECT_LE(std::abs(found.log_of_exp - logarithm), 2 * limits::epsilon() * std::abs(logarithm)) << found.x;
    EXPECT_TRUE(found.fraction >= 0.5 && found.fraction < 1) << found.x;
    EXPECT_EQ(std::ldexp(found.fraction, found.exponent), found.exp);
    EXPECT_EQ(found.exp_of_minus_infinity, 0);
  }
}

SMALTI_EXECUTOR_SUITE(ArchExponential);

TEST_P(ArchExponential, AreWithinTwoRoundings) {
  check<float>(where());
  check<double>(where());
}

}  // namespace
