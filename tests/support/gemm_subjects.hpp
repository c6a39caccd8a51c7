// Makes the subjects of gemm_harness.hpp. Each compiles all the tilings of its types, so make few.
#pragma once

#include <limits>
#include <typeinfo>

#include "support/fixture.hpp"
#include "support/gemm_harness.hpp"

#if __has_include(<cuda_fp8.h>)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#define SMALTI_HAS_NARROW_FLOATS
#endif

namespace support {

/// How an operand is stored.
inline constexpr unsigned by_columns = 0, by_rows = 1, conjugated = 2;

/// The distance from 1 to the next number, or 0 for an integer.
template <class T>
constexpr double epsilon_of() {
  namespace d = sm::detail;
  return std::is_same_v<T, d::half>              ? 0x1p-10
         : std::is_same_v<T, d::bfloat16>        ? 0x1p-7
         : std::is_same_v<T, d::e4m3>            ? 0x1p-3
         : std::is_same_v<T, d::e5m2>            ? 0x1p-2
         : std::is_same_v<d::real_of<T>, float>  ? 0x1p-23
         : std::is_same_v<d::real_of<T>, double> ? 0x1p-52
                                                 : 0;
}

template <int Bits, bool Signed>
element_format format_of(sm::packed_byte<Bits, Signed> /*type*/) {
  constexpr int values = 1 << Bits;
  constexpr int lowest = Signed ? -values / 2 : 0;
  return {Bits,
          true,
          false,
          lowest,
          lowest + values - 1,
          0,
          [](const void* data, sm::index_t offset) {
            const int field =
                static_cast<const unsigned char*>(data)[offset * Bits / 8] / (1 << offset * Bits % 8) % values;
            return std::complex<double>(field < lowest + values ? field : field - values);
          },
          [](void* data, sm::index_t offset, std::complex<double> x) {
            unsigned char& byte = static_cast<unsigned char*>(data)[offset * Bits / 8];
            const int shift = static_cast<int>(offset * Bits % 8);
            byte = (byte & ~((values - 1) << shift)) | (static_cast<int>(x.real()) + values) % values << shift;
          }};
}

template <class T>
element_format format_of(T /*type*/) {
  constexpr bool is_complex = sm::detail::is_complex<T>;
  using limits = std::numeric_limits<std::conditional_t<std::is_integral_v<T>, T, int>>;
  return {8 * sizeof(T),
          std::is_integral_v<T>,
          is_complex,
          limits::min(),
          limits::max(),
          epsilon_of<T>(),
          [](const void* data, sm::index_t offset) {
            const T x = static_cast<const T*>(data)[offset];
            if constexpr (sm::detail::is_complex<T>) {
              return std::complex<double>(x.re, x.im);
            } else {
              return std::complex<double>(static_cast<double>(x));
            }
          },
          [](void* data, sm::index_t offset, std::complex<double> x) {
            T& to = static_cast<T*>(data)[offset];
            if constexpr (sm::detail::is_complex<T>) {
              to = T(static_cast<sm::detail::real_of<T>>(x.real()), static_cast<sm::detail::real_of<T>>(x.imag()));
            } else if constexpr (std::is_integral_v<T>) {
              to = static_cast<T>(std::clamp<double>(std::nearbyint(x.real()), limits::min(), limits::max()));
            } else {
              to = static_cast<T>(x.real());
            }
          }};
}

template <class T, unsigned Stored>
struct operand_type {
  static gemm_operand described() {
    return {format_of(std::remove_const_t<T>{}), (Stored & by_rows) != 0, (Stored & conjugated) != 0};
  }

  template <class Pointer>
  static auto view(Pointer data, const item_place& at) {
    constexpr sm::layout order = (Stored & by_rows) != 0 ? sm::layout::row_major : sm::layout::column_major;
    const auto A = sm::matrix<order>(data, at.rows, at.cols, at.leading);
    return A.template with_form < (Stored & conjugated) != 0 ? sm::detail::form::conjugated : 0 > ();
  }

  static auto strided(const operand_place& at) {
    return sm::batch(view(static_cast<T*>(at.each[0].data), at.each[0]), at.each.size(), at.stride);
  }

  static auto by_pointers(const operand_place& at) {
    return sm::batch(view(static_cast<T* const*>(at.pointers), at.each[0]), at.each.size());
  }

  static auto views(const operand_place& at) {
    std::vector<decltype(strided(at).first)> all;
    for (const item_place& item : at.each) all.push_back(view(static_cast<T*>(item.data), item));
    return all;
  }
};

inline namespace SMALTI_TEST_COMPILER {

/// The kernels are the same for all kinds of batch, but each kind costs some host code.
enum class takes { strided_batches, everything };

template <class Left, class Right, class Result, takes Takes, class... Mode>
sm::gemm_plan call_gemm(const executor& where, const gemm_arguments& arguments, bool launches) {
  const gemm_case& given = arguments.given;
  sm::gemm_plan result;
  const auto call = [&](auto A, auto B, auto C, auto... more) {
    using scalar = sm::detail::matmul::scalar_of<decltype(A), decltype(C)>;
    const scalar alpha(static_cast<sm::detail::real_of<scalar>>(given.alpha));
    const scalar beta(static_cast<sm::detail::real_of<scalar>>(given.beta));
    const sm::tiling tiling{given.tiling, true};
    const sm::split_k split{given.splits, given.reduction};
    result.status = run_on(where, [&](auto e) {
      if (launches) return sm::gemm(e, alpha, A, B, beta, C, Mode{}..., tiling, split, more...);
      result = sm::plan_gemm(e, alpha, A, B, beta, C, Mode{}..., tiling, split, more...);
      return result.status;
    });
    return result;
  };
  const auto& [a, b, c] = arguments.operands;
  if constexpr (Takes == takes::everything) {
    if (given.batch == items::pointers)
      return call(Left::by_pointers(a), Right::by_pointers(b), Result::by_pointers(c));
    if (given.batch == items::group) {
      return call(sm::group(Left::views(a).data(), given.count), sm::group(Right::views(b).data(), given.count),
                  sm::group(Result::views(c).data(), given.count));
    }
    if (arguments.workspace != nullptr)
      return call(Left::strided(a), Right::strided(b), Result::strided(c), *arguments.workspace);
  }
  return call(Left::strided(a), Right::strided(b), Result::strided(c));
}

/// A, B and C hold these types, stored in these ways. Mode is sm::tf32 or the like, if any.
template <class A, class B, class C, unsigned StoredA = by_rows, unsigned StoredB = by_columns,
          unsigned StoredC = by_columns, takes Takes = takes::strided_batches, class... Mode>
gemm_subject gemm_of(Mode... /*mode*/) {
  using left = operand_type<const A, StoredA>;
  using right = operand_type<const B, StoredB>;
  using result = operand_type<C, StoredC>;
  constexpr bool sums_halves = (std::is_same_v<Mode, sm::half_sums> || ...);
  // Hopper's tensor cores keep 14 bits while they sum fp8, and an integer sum becomes a float unless C holds ints.
  const double sum_epsilon =
      sm::detail::is_float8<A> ? 0x1p-14
      : std::is_same_v<C, int>
          ? 0
          : std::max(sums_halves ? 0x1p-10 : epsilon_of<sm::detail::sum_type<A>>(), epsilon_of<A>() == 0 ? 0x1p-23 : 0);
  return {std::string(typeid(left).name()) + " " + typeid(right).name() + " " + typeid(result).name(),
          {left::described(), right::described(), result::described()},
          (std::is_same_v<Mode, sm::xor_popcount> || ...),
          (std::is_same_v<Mode, sm::tf32> || ...) ? 0x1p-10 : 0,
          sum_epsilon,
          call_gemm<left, right, result, Takes, Mode...>};
}

}  // namespace SMALTI_TEST_COMPILER
}  // namespace support
