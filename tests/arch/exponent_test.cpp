// The functions of binary exponents, at every exponent.
#include <smalti/arch/exponent.hpp>

#include <cmath>
#include <limits>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchExponent);

template <class T>
struct values {
  T x, log2;
  int exponent;
};

/// Thread n takes 1.75 times 2^(n + lowest).
template <class T>
struct evaluate {
  int lowest;

  SMALTI_HOST_DEVICE values<T> operator()(int number) const {
    const T x = arch::ldexp(T(1.75), number + lowest);
    return {x, arch::log2(x), arch::exponent_of(-x)};
  }
};

template <class T>
void sweep(const support::executor& where) {
  using limits = std::numeric_limits<T>;
  const int lowest = -limits::max_exponent - 64;
  const auto found = per_thread::results<values<T>>(where, {limits::max_exponent / 32 + 2, 64}, evaluate<T>{lowest});
  int exponent = lowest;
  for (const values<T>& value : found) {
    EXPECT_EQ(value.x, static_cast<T>(std::ldexp(1.75L, exponent))) << exponent;
    if (std::isnormal(value.x)) {
      const long double wanted = std::log2(1.75L) + exponent;
      EXPECT_LE(std::abs(value.log2 - wanted), 2 * limits::epsilon() * std::abs(wanted)) << exponent;
      EXPECT_EQ(value.exponent, exponent);
    }
    ++exponent;
  }
}

TEST_P(ArchExponent, Float) { sweep<float>(where()); }
TEST_P(ArchExponent, Double) { sweep<double>(where()); }

}  // namespace
