// The determinant and its logarithm, from the pivots of an LU factorisation.
#pragma once

#include <smalti/arch/exponent.hpp>
#include <smalti/lapack/getrf.hpp>

namespace smalti {

/// The determinant is sign * exp(log_abs). The sign has modulus 1, or is 0 and log_abs minus infinity.
template <class T>
struct log_determinant {
  detail::real_of<T> log_abs;
  T sign;
};

namespace detail {

/// A product that keeps its exponent apart, so that it neither overflows nor underflows on the way.
template <class T>
class wide_product {
  using real = real_of<T>;

 public:
  wide_product() = default;
  SMALTI_INLINE explicit wide_product(T first) : fraction_(first) {}

  SMALTI_INLINE void multiply(T factor) { fraction_ = near_one(fraction_ * near_one(factor)); }

  SMALTI_INLINE T value() const {
    if constexpr (is_complex<T>) {
      return {arch::ldexp(fraction_.re, exponent_), arch::ldexp(fraction_.im, exponent_)};
    } else {
      return arch::ldexp(fraction_, exponent_);
    }
  }

  SMALTI_INLINE log_determinant<T> logarithm() const {
    constexpr auto log_of_two = static_cast<real>(0.693147180559945309417);
    const real modulus = arch::abs(fraction_);
    return {(arch::log2(modulus) + static_cast<real>(exponent_)) * log_of_two,
            modulus == 0 ? T(0) : fraction_ / modulus};
  }

 private:
  SMALTI_INLINE T near_one(T x) {
    const real scale = unit_scale(arch::abs1(x));
    exponent_ -= arch::exponent_of(scale);
    return x * scale;
  }

  T fraction_ = 1;
  int exponent_ = 0;
};

/// Factors A. The result is NaN if the extents do not fit.
template <class Scope, class Matrix, class Pivots, class T = typename Matrix::scalar>
SMALTI_INLINE wide_product<T> determinant(Scope scope, Matrix A, Pivots given) {
  const auto pivots = pivot_view(given, A.rows());
  if (A.rows() < 0 || A.cols() != A.rows() || pivots.rows() != A.rows()) {
    return wide_product<T>(arch::not_a_number<real_of<T>>());
  }
  constexpr workload work{method::pivoted_lu, Matrix::static_rows, Matrix::static_cols, 0, sizeof(T)};
  constexpr placement where = placement_of<Scope, Matrix>(work);
  wide_product<T> product;
  run_on<where.rows, where.cols, false>(no_trailing_sync(scope), [&](auto team) SMALTI_INLINE_LAMBDA {
    auto held = hold_for_exchanges(team, A);
    factor_lu(held, pivots, [&](step k, int chosen, const auto& /*column*/, T pivot) {
      product.multiply(chosen == k.index ? pivot : -pivot);
    });
    write_back(held, A);
  });
  if constexpr (Scope::is_block && where.in_registers()) {
    return broadcast(scope, product, 0);  // Its barrier publishes the factors too.
  } else {
    finish(scope);
    return product;
  }
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_DET(routine, A, pivots) \
  SMALTI_DETAIL_REQUIRE_LU(routine, A, pivots)        \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, A)            \
  SMALTI_DETAIL_REQUIRE(                              \
      routine, detail::is_pivoted<decltype(pivots)>,  \
      "without pivoting, a zero pivot says nothing of the determinant. Pass an int* for the pivots.")

/// The determinant of A, which overflows or underflows only if its value or the factors do. Overwrites A and the pivots
/// as getrf does. Returns NaN if the extents do not fit.
template <class Scope, class Matrix, class Pivots, detail::if_scope<Scope> = 0>
SMALTI_INLINE detail::scalar_for<Matrix> det(Scope scope, Matrix&& A, Pivots pivots) {
  SMALTI_DETAIL_REQUIRE_DET(det, A, pivots)
  { return detail::determinant(scope, A.view(), pivots).value(); }
}

/// The same as a logarithm and a sign.
template <class Scope, class Matrix, class Pivots, detail::if_scope<Scope> = 0>
SMALTI_INLINE log_determinant<detail::scalar_for<Matrix>> logdet(Scope scope, Matrix&& A, Pivots pivots) {
  SMALTI_DETAIL_REQUIRE_DET(logdet, A, pivots)
  { return detail::determinant(scope, A.view(), pivots).logarithm(); }
}

}  // namespace smalti
