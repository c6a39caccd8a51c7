// Complex division against long double, at every exponent.
#include <smalti/blas/divisor.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ComplexDivisor);

template <class T>
struct divide {
  const sm::complex<T>* pairs;

  SMALTI_HOST_DEVICE sm::complex<T> operator()(int number) const {
    return sm::detail::divisor<sm::complex<T>>(pairs[2 * number + 1])(pairs[2 * number]);
  }
};

template <class T>
void sweep(const support::executor& where) {
  using limits = std::numeric_limits<T>;
  using exact = std::complex<long double>;
  const int lowest = limits::min_exponent - limits::digits;
  const int highest = limits::max_exponent - 1;
  std::vector<sm::complex<T>> pairs;
  for (int below = lowest; below <= highest; ++below) {
    // The quotient is near 1, and then as large and as small as it can be.
    for (const int above : {below, std::min(below + highest - 1, highest), std::max(below - highest + 4, lowest)}) {
      pairs.emplace_back(std::ldexp(T(1.7), above), std::ldexp(T(-1.1), above));
      pairs.emplace_back(std::ldexp(T(below % 3), below - 1), std::ldexp(T(1.9), below));
    }
  }
  const support::buffer<sm::complex<T>> inputs(where, pairs);
  const auto found =
      per_thread::results<sm::complex<T>>(where, {static_cast<int>(pairs.size() / 6), 3}, divide<T>{inputs.data()});
  for (std::size_t k = 0; k < found.size(); ++k) {
    const exact wanted = exact(pairs[2 * k].re, pairs[2 * k].im) / exact(pairs[2 * k + 1].re, pairs[2 * k + 1].im);
    EXPECT_LE(std::abs(exact(found[k].re, found[k].im) - wanted), 4 * limits::epsilon() * std::abs(wanted)) << wanted;
  }
}

TEST_P(ComplexDivisor, Float) { sweep<float>(where()); }
TEST_P(ComplexDivisor, Double) { sweep<double>(where()); }

}  // namespace
