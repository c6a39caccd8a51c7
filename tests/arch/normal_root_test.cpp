// The reciprocal square root of normal numbers against long double, at every exponent.
#include <smalti/arch/normal_root.hpp>

#include <cmath>
#include <limits>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchNormalRoot);

template <class T>
struct evaluate {
  const T* inputs;

  SMALTI_HOST_DEVICE T operator()(int number) const { return arch::normal_reciprocal_root(inputs[number]); }
};

template <class T>
void check(const support::executor& where) {
  using limits = std::numeric_limits<T>;
  constexpr int mantissas = 7;
  std::vector<T> inputs;
  for (int exponent = limits::min_exponent - 1; exponent < limits::max_exponent; ++exponent) {
    for (int m = 0; m < mantissas; ++m) inputs.push_back(std::ldexp(1 + T(m) / mantissas, exponent));
  }
  const support::buffer<T> x(where, inputs);
  const int blocks = static_cast<int>(inputs.size()) / mantissas;
  const std::vector<T> roots = per_thread::results<T>(where, {blocks, mantissas}, evaluate<T>{x.data()});
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    const long double error = std::abs(roots[k] * std::sqrt(static_cast<long double>(inputs[k])) - 1);
    ASSERT_LE(error, inputs[k] == 1 ? 0 : 2 * limits::epsilon()) << "at " << inputs[k];
  }
}

TEST_P(ArchNormalRoot, IsWithinTwoUlpAndExactAtOne) {
  check<float>(where());
  check<double>(where());
}

}  // namespace
