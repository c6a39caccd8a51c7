// rotg and rotmg: against the reference BLAS where that is safe, and against their definitions over the whole range.
#include <smalti/blas/rot.hpp>
#include <smalti/blas/rotm.hpp>

#include <cmath>
#include <complex>
#include <limits>
#include <random>

#include "arch/per_thread.hpp"

extern "C" {
void srotg_(float* a, float* b, float* c, float* s);
void drotg_(double* a, double* b, double* c, double* s);
void srotmg_(float* d1, float* d2, float* x1, float* y1, float* parameters);
void drotmg_(double* d1, double* d2, double* x1, double* y1, double* parameters);
}

namespace {

using sm::detail::real_of;
using exact = std::complex<long double>;

template <class T>
using limits = std::numeric_limits<real_of<T>>;

template <class T>
exact widened(T x) {
  return {sm::detail::real_part(x), sm::detail::imag_part(x)};
}

/// Whether `found` is within a few roundings of `wanted`, or overflows where that does.
template <class T>
bool is_close(T found, exact wanted, long double scale) {
  const long double slack = 8 * (limits<T>::epsilon() * scale + limits<T>::denorm_min());
  if (std::isinf(std::abs(widened(found)))) return std::abs(wanted) + slack > limits<T>::max();
  return std::abs(widened(found) - wanted) <= slack;
}

/// Zeros, ties, and numbers of either sign with exponents from `low` to `high`.
template <class T>
std::vector<T> numbers(int count, int low, int high) {
  std::mt19937 engine(count);
  const auto part = [&] {
    const auto kind = engine() % 12;
    const long double fraction = kind == 0 ? 0 : 1 + (kind < 3 ? 0 : engine() % (1U << 23U) * 0x1p-23L);
    const int exponent = kind == 1 ? 0 : kind == 3 ? high : low + static_cast<int>(engine() % (high - low + 1));
    return static_cast<real_of<T>>(std::ldexp(engine() % 2 == 0 ? fraction : -fraction, exponent));
  };
  std::vector<T> all(count);
  for (T& x : all) {
    x = part();
    if constexpr (sm::detail::is_complex<T>) x.im = part();
  }
  return all;
}

template <class T>
std::vector<T> whole_range(int count) {
  return numbers<T>(count, limits<T>::min_exponent - limits<T>::digits, limits<T>::max_exponent - 1);
}

constexpr int cases = 1024;

template <class T>
struct call_rotg {
  const T* inputs;
  SMALTI_HOST_DEVICE auto operator()(int n) const { return sm::rotg(inputs[2 * n], inputs[2 * n + 1]); }
};

template <class T>
struct call_rotmg {
  const T* inputs;
  SMALTI_HOST_DEVICE auto operator()(int n) const {
    return sm::rotmg(inputs[4 * n], inputs[4 * n + 1], inputs[4 * n + 2], inputs[4 * n + 3]);
  }
};

template <template <class> class Call, class T>
auto results_of(const support::executor& where, const std::vector<T>& inputs) {
  const support::buffer<T> given(where, inputs);
  return per_thread::results<decltype(Call<T>{}(0))>(where, {cases / 64, 64}, Call<T>{given.data()});
}

/// BLAS's definition of the complex rotg. The routine itself is no oracle: OpenBLAS's loses digits.
template <class Real>
void complex_rotg(sm::complex<Real>* a, const sm::complex<Real>* b, Real* c, sm::complex<Real>* s) {
  const auto narrowed = [](exact z) { return sm::complex<Real>(std::complex<Real>(z)); };
  const exact x = widened(*a), y = widened(*b);
  const long double length = std::hypot(std::abs(x), std::abs(y));
  const exact phase = std::abs(x) == 0 ? 1 : x / std::abs(x);
  *c = length == 0 ? 1 : static_cast<Real>(std::abs(x) / length);
  *s = narrowed(length == 0 ? 0 : phase * std::conj(y) / length);
  *a = narrowed(phase * length);
}

template <class T, class Reference>
void check_rotg(const support::executor& where, Reference reference) {
  for (const bool is_moderate : {true, false}) {
    const std::vector<T> inputs = is_moderate ? numbers<T>(2 * cases, -20, 20) : whole_range<T>(2 * cases);
    const auto results = results_of<call_rotg>(where, inputs);
    for (int n = 0; n < cases; ++n) {
      const auto [c, s, r, z] = results[n];
      const exact a = widened(inputs[2 * n]), b = widened(inputs[2 * n + 1]);
      const long double length = std::hypot(std::abs(a), std::abs(b));
      SCOPED_TRACE(testing::Message() << "a " << a << ", b " << b);
      ASSERT_NEAR(std::norm(widened(c)) + std::norm(widened(s)), 1, 8 * limits<T>::epsilon());
      ASSERT_TRUE(is_close(r, widened(c) * a + widened(s) * b, length));
      ASSERT_LE(std::abs(widened(c) * b - std::conj(widened(s)) * a), 8 * limits<T>::epsilon() * length);
      if (!is_moderate) continue;
      sm::givens_rotation<T> wanted{0, T(0), inputs[2 * n], inputs[2 * n + 1]};
      reference(&wanted.r, &wanted.z, &wanted.c, &wanted.s);
      const auto agrees = [](T mine, T theirs) { return is_close(mine, widened(theirs), std::abs(widened(theirs))); };
      ASSERT_TRUE(agrees(c, wanted.c) && agrees(s, wanted.s) && agrees(r, wanted.r) && agrees(z, wanted.z));
    }
  }
}

template <class T, class Reference>
void check_rotmg_against(const support::executor& where, Reference reference) {
  // One scale factor at most needs a step of rescaling, and then only one: beyond that, releases of BLAS differ.
  std::vector<T> inputs = numbers<T>(4 * cases, -8, 8);
  for (int n = 0; n < cases; ++n) {
    if (n % 16 != 0) inputs[4 * n] = std::abs(inputs[4 * n]);
    if (n % 3 != 0 && inputs[4 * n + n % 2] > 0) inputs[4 * n + n % 2] *= T(n % 3 == 1 ? 0x1.1p22 : 0x1.1p-22);
  }
  const auto results = results_of<call_rotmg>(where, inputs);
  std::vector<int> flags_seen(4);
  for (int n = 0; n < cases; ++n) {
    const auto& [H, d1, d2, x1] = results[n];
    std::vector<T> wanted(inputs.begin() + 4 * n, inputs.begin() + 4 * n + 4);
    SCOPED_TRACE(testing::PrintToString(wanted));
    const long double q1 = widened(wanted[0] * wanted[2] * wanted[2]).real();
    const long double q2 = widened(wanted[1] * wanted[3] * wanted[3]).real();
    if (q1 == 0 || (q1 < 0 && q2 == 0)) continue;  // OpenBLAS departs from the reference there.
    const long double cancellation = q2 < 0 && q1 + q2 > 0 ? q1 / (q1 + q2) : 1;
    wanted.insert(wanted.end(), {0, H.h11, H.h21, H.h12, H.h22});  // BLAS leaves the implied entries unset.
    reference(&wanted[0], &wanted[1], &wanted[2], &wanted[3], &wanted[4]);
    const std::vector<T> found{d1, d2, x1, wanted[3], H.flag, H.h11, H.h21, H.h12, H.h22};
    for (int k = 0; k < 9; ++k) {
      ASSERT_TRUE(is_close(found[k], widened(wanted[k]), cancellation * std::abs(wanted[k])))
          << k << ": " << found[k] << " and " << wanted[k];
    }
    ++flags_seen[static_cast<int>(H.flag) + 2];
  }
  for (const int count : flags_seen) EXPECT_GT(count, cases / 20);
}

/// With G = sqrt(D') H, the columns of G are orthogonal and have the lengths sqrt(D), and G (x, y) = (sqrt(d1') x1',
/// 0).
template <class T>
void check_rotmg_everywhere(const support::executor& where) {
  std::vector<T> inputs = whole_range<T>(4 * cases);
  for (int k = 0; k < 4 * cases; ++k) {
    if (k % 4 < 2) inputs[k] = inputs[k] == 0 ? 1 : std::abs(inputs[k]);
  }
  const auto results = results_of<call_rotmg>(where, inputs);
  for (int n = 0; n < cases; ++n) {
    const std::vector<long double> given(inputs.begin() + 4 * n, inputs.begin() + 4 * n + 4);
    SCOPED_TRACE(testing::PrintToString(given));
    const auto& [H, d1, d2, x1] = results[n];
    const long double top = std::sqrt(widened(d1).real()), bottom = std::sqrt(widened(d2).real());
    const long double left = std::sqrt(given[0]), right = std::sqrt(given[1]), x = given[2], y = given[3];
    const long double length = std::hypot(left * x, right * y), slack = 8 * limits<T>::epsilon();
    ASSERT_LE(std::abs(std::hypot(top * H.h11, bottom * H.h21) / left - 1), slack);
    ASSERT_LE(std::abs(std::hypot(top * H.h12, bottom * H.h22) / right - 1), slack);
    ASSERT_LE(std::abs(top * H.h11 * top * H.h12 + bottom * H.h21 * bottom * H.h22), slack * left * right);
    ASSERT_LE(std::abs(bottom * (H.h21 * x + H.h22 * y)), slack * length);
    ASSERT_TRUE(is_close(x1, H.h11 * x + H.h12 * y, length / top));
    ASSERT_TRUE(H.flag == -2 || (std::min(d1, d2) > 0x1p-24 && std::max(d1, d2) < 0x1p24));
  }
}

SMALTI_EXECUTOR_SUITE(Rotations);

TEST_P(Rotations, Rotg) {
  check_rotg<float>(where(), srotg_);
  check_rotg<double>(where(), drotg_);
  check_rotg<sm::complex<float>>(where(), complex_rotg<float>);
  check_rotg<sm::complex<double>>(where(), complex_rotg<double>);
}

TEST_P(Rotations, RotmgAgreesWithBlas) {
  check_rotmg_against<float>(where(), srotmg_);
  check_rotmg_against<double>(where(), drotmg_);
}

TEST_P(Rotations, RotmgOverTheWholeRange) {
  check_rotmg_everywhere<float>(where());
  check_rotmg_everywhere<double>(where());
}

TEST(ModifiedRotationsOfZeros, AreThoseOfTheReferenceBlas) {
  const auto numbers = [](auto R) { return std::vector<double>{R.H.flag, R.H.h11, R.H.h22, R.d1, R.d2, R.x1}; };
  EXPECT_EQ(numbers(sm::rotmg(0.0, 2, 3, 4)), (std::vector<double>{1, 0, 0.75, 2, 0, 4}));
  EXPECT_EQ(numbers(sm::rotmg(1.0, 2, 0, 4)), (std::vector<double>{1, 0, 0, 2, 1, 4}));
  EXPECT_EQ(numbers(sm::rotmg(-1.0, 0, 3, 4)), (std::vector<double>{-1, 0, 0, 0, 0, 0}));
}

TEST(RotationsOfNonFiniteNumbers, AreNaN) {
  for (const double bad : {limits<double>::infinity(), limits<double>::quiet_NaN()}) {
    for (const auto found : {sm::rotg(bad, 1), sm::rotg(1.0, bad)})
      EXPECT_TRUE(std::isnan(found.c) && std::isnan(found.s));
    for (const auto found : {sm::rotmg(bad, 1, 1, 1), sm::rotmg(1.0, bad, 1, 1), sm::rotmg(1.0, 1, 1, bad)}) {
      EXPECT_TRUE(found.H.flag == -1 && std::isnan(found.H.h11) && std::isnan(found.d1));
    }
  }
}

}  // namespace
