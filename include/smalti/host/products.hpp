// gemm from the host.
#pragma once

#include <smalti/blas/gemm.hpp>
#include <smalti/host/gemm_call.hpp>
#include <smalti/host/group/product.hpp>
#include <smalti/host/large/level3/general.hpp>
#include <smalti/host/large/route.hpp>
#include <smalti/host/run_product.hpp>
#include <smalti/tuning/gemm_route.hpp>

namespace smalti {
namespace detail::matmul {

template <class Left, class Result>
using scalar_of = epilogue_scalar<sum_type<scalar_for<Left>>, scalar_for<Result>>;

template <class Left, class Result>
using parameter_of = scalar_parameter<scalar_of<Left, Result>>;

template <class Sum, class Output>
inline constexpr bool can_output = is_same<Sum, Output> ||
                                   (is_one_of<Sum, float, int> && (is_same<Output, float> || is_float16<Output> ||
                                                                   is_float8<Output> || is_int8<Output>)) ||
                                   (is_same<Sum, double> && is_same<Output, float>);

template <class T>
inline constexpr bool has_unit_stride = view_for<T>::static_row_stride == 1 || view_for<T>::static_col_stride == 1;

/// Whether the options leave a product to the batched kernels, if it is small.
template <class... Options>
inline constexpr bool are_hints = ((kind_of<Options> >= option::tiling) && ...);

/// Whether a product has kernels besides the planner's.
template <class Left, class Result, class... Options>
inline constexpr bool is_classic = scalar_traits<scalar_for<Result>>::supported&&
    is_same<scalar_for<Left>, scalar_for<Result>>&& are_hints<Options...>;

template <class... Options>
bool are_pinned([[maybe_unused]] Options... options) {
  return pick<option::tiling>(smalti::tiling{}, options...).name != nullptr ||
         pick<option::split>(split_k{}, options...).splits != 0;
}

/// The plan of a call that the planner does not take.
inline gemm_plan unplanned(const char* name, status verdict, gemm_tilings tilings) {
  gemm_plan plan;
  plan.status = std::move(verdict);
  plan.tiling.name = name;
  plan.tilings = tilings;
  return plan;
}

/// One classic product of run-time size. If it is small or thin, it takes the direct kernel.
template <bool Launches, class Executor, class T, class Left, class Right, class Result, class... Options>
conditional<Launches, status, gemm_plan> route_one(Executor executor, T alpha, Left A, Right B, T beta, Result C,
                                                   Options... options) {
  namespace one = large::level3;
  const one::any_product<T> p{alpha, one::input_of(A), one::input_of(B), beta, one::output_of(C)};
  const argument_check check = check_product(one::checked(p.A), one::checked(p.B), one::checked(p.C), alpha != T(0));
  if (!check.verdict().ok() || (!are_pinned(options...) && one::is_direct_gemm(C.rows(), C.cols(), A.cols()))) {
    if constexpr (Launches) {
      return check.verdict().ok() ? one::run_directly(executor, p) : check.verdict();
    } else {
      return unplanned("direct", check.verdict(), one::types_for<Executor, Left, Right, Result>::kernels::tilings());
    }
  }
  if constexpr (sizeof...(Options) == 0) {
    return one::multiply_in_panels<Launches>(one::multiplier_for<Left, Right, Result, Launches>(executor, {}), p);
  } else {
    return planned_product<Launches>(executor, check, alpha, as_batch(A), as_batch(B), beta, as_batch(C), options...);
  }
}

/// Small items of float, double or complex go to the batched kernels, and everything else to the planner.
template <bool Launches, class Executor, class T, class Left, class Right, class Result, class... Options>
auto route(Executor executor, T alpha, Left A, Right B, T beta, Result C, Options... options) {
  using view = typename Result::item;
  constexpr bool may_be_batched = is_classic<Left, Result, Options...> && !is_group<Result>;
  constexpr bool is_static = view::is_static && Left::item::is_static && Right::item::is_static;
  constexpr bool is_small = is_static && !static_product_is_planned(view::static_rows, view::static_cols);
  constexpr bool may_be_pinned = count_of<option::tiling, Options...> + count_of<option::split, Options...> != 0;

  if constexpr (Launches && may_be_batched && is_small && !may_be_pinned) {
    return run_product<operation::gemm>(executor, alpha, A, B, beta, C);
  } else {
    const argument_check check = check_product(A, B, C, alpha != T(0));
    const auto planned = [&] { return planned_product<Launches>(executor, check, alpha, A, B, beta, C, options...); };
    if constexpr (may_be_batched && (is_small || !is_static)) {
      const bool is_large = !is_static && product_is_planned(C.shape().rows(), C.shape().cols(), A.shape().cols(),
                                                             planned_count(executor.regime, check.count()));
      if (!are_pinned(options...) && !is_large) {
        if constexpr (Launches) {
          return run_product<operation::gemm>(executor, alpha, A, B, beta, C);
        } else {
          return unplanned("batched", check.verdict(), planned().tilings);
        }
      }
    }
    return planned();
  }
}

/// Classic groups. A pinned tiling or split sends all of their items to the planner.
template <bool Launches, class Executor, class T, class Left, class Right, class Result, class... Options>
conditional<Launches, status, gemm_plan> route_groups(Executor executor, T alpha, Left A, Right B, T beta, Result C,
                                                      Options... options) {
  const groups::product_router<Launches, Executor, T> router(executor, alpha, beta,
                                                             pick<option::workspace>(std::nullopt, options...));
  const auto planned = [&](auto left, auto right, auto result) {
    if constexpr (Launches && sizeof...(Options) == 0 && is_same<Executor, device> && runtime::submits<Executor>) {
      return router.run_planned_in_library(left, right, result);
    } else {
      return route<Launches>(executor, alpha, left, right, beta, result, options...);
    }
  };
  if (!are_pinned(options...)) return router.route(A, B, C, planned);
  if constexpr (is_host_group<Result>) {
    return planned(A, B, C);
  } else {
    return router.ended({status_code::not_supported, "gemm: only a group of views takes a tiling or a split."}, 0);
  }
}

#define SMALTI_DETAIL_REQUIRE_DENSE_MATRIX(X)                                                                  \
  SMALTI_DETAIL_REQUIRE(gemm, (takes<host, decltype(X)>),                                                      \
                        #X " must be a view, a batch or a group. Wrap a pointer in sm::matrix or sm::vector.") \
  SMALTI_DETAIL_REQUIRE(gemm, is_view<view_for<decltype(X)>>,                                                  \
                        #X " cannot be banded or packed. Pass a dense view, from sm::matrix.")                 \
  SMALTI_DETAIL_REQUIRE_GENERAL(gemm, X)

template <bool Launches, class T, class Executor, class Left, class Right, class Result, class... Options>
conditional<Launches, status, gemm_plan> checked_product(Executor executor, T alpha, Left A, Right B, T beta, Result C,
                                                         Options... options) {
  using element = scalar_for<Left>;
  SMALTI_DETAIL_REQUIRE_DENSE_MATRIX(A)
  SMALTI_DETAIL_REQUIRE_DENSE_MATRIX(B)
  SMALTI_DETAIL_REQUIRE_DENSE_MATRIX(C)
  SMALTI_DETAIL_REQUIRE_WRITABLE(gemm, C)
  SMALTI_DETAIL_REQUIRE(
      gemm, (can_multiply<element, scalar_for<Right>>),
      "A and B must hold the same type: float, double, complex, half, bfloat16, fp8, signed or "
      "unsigned char, sm::int4, sm::uint4 or sm::bit. Only the 8-bit floats, and integers of one width, mix.")
  SMALTI_DETAIL_REQUIRE(
      gemm, (can_output<sum_type<element>, scalar_for<Result>>),
      "C cannot hold these sums. It must have their type (float, double, complex or int), or be a real type no wider.")
  SMALTI_DETAIL_REQUIRE(gemm, (count_of<option::unknown, Options...> == 0),
                        "an argument after C is not an option. gemm/options.hpp lists them.")
  SMALTI_DETAIL_REQUIRE(gemm, are_distinct<Options...>, "two options are of one kind. Remove one.")
  SMALTI_DETAIL_REQUIRE(gemm, (takes_mode<element, picked<option::mode, full_precision, Options...>>),
                        "sm::tf32 is for float and sm::half_sums for half. sm::bit, and only that, needs "
                        "sm::xor_popcount or sm::and_popcount.")
  SMALTI_DETAIL_REQUIRE(gemm, (are_scales<picked<option::scales, absent, Options...>>),
                        "a scale must be a pointer to a float, or a vector or strided batch of floats.")
  SMALTI_DETAIL_REQUIRE(gemm, (is_bias_for<picked<option::bias, absent, Options...>, T>),
                        "the bias must be a view or a strided batch, of complex numbers if C is complex, integers if "
                        "it is int, and otherwise reals.")
  SMALTI_DETAIL_REQUIRE(
      gemm, (!is_same<T, int> || (count_of<option::scales, Options...> == 0 && !is_one_of<gelu, Options...>)),
      "sm::scales and sm::gelu have no integer form. Make C a float.")
  SMALTI_DETAIL_REQUIRE(
      gemm, (!is_complex<T> || count_of<option::activation, Options...> + count_of<option::saturate, Options...> == 0),
      "sm::relu, sm::gelu and sm::saturate have no complex form. Use sm::then.")
  SMALTI_DETAIL_REQUIRE(gemm,
                        (!is_complex<T> || (view_for<Result>::form & form::conjugated) == 0 || !has_steps<Options...>),
                        "a conjugated C takes only alpha and beta. Conjugate the other operands instead.")
  SMALTI_DETAIL_REQUIRE(gemm, (are_grouped_alike<Left, Right, Result>),
                        "if one of A, B and C is a group, all must be, and of one kind. Repeat the view of a shared "
                        "operand.")
  SMALTI_DETAIL_REQUIRE(gemm, (!is_device_group<Result> || is_classic<Left, Result, Options...>),
                        "a group with sizes in device memory holds float, double or complex, and takes no epilogue. "
                        "Pass a group of views.")
  SMALTI_DETAIL_REQUIRE(gemm, (!is_group<Result> || has_unit_stride<Result>),
                        "the items of a group C must be column-major or row-major. Make them with sm::matrix.")
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, B, rows, A, cols)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, rows, A, rows)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, cols, B, cols)
  {
    if constexpr (Launches && sizeof...(Options) == 0 &&
                  runtime::takes_call<Executor, operation::gemm, product_routine<general_product, T>,
                                      decltype(as_batch(A)), decltype(as_batch(B)), decltype(as_batch(C))>()) {
      return run_product<operation::gemm>(executor, alpha, as_batch(A), as_batch(B), beta, as_batch(C));
    } else if constexpr (large::is_one_problem<Left, Right, Result> && is_classic<Left, Result, Options...>) {
      return route_one<Launches>(executor, alpha, A, B, beta, C, options...);
    } else if constexpr (is_group<Result> && is_classic<Left, Result, Options...>) {
      return route_groups<Launches>(executor, alpha, A, B, beta, C, options...);
    } else {
      return route<Launches>(executor, alpha, as_batch(A), as_batch(B), beta, as_batch(C), options...);
    }
  }
}

#undef SMALTI_DETAIL_REQUIRE_DENSE_MATRIX

}  // namespace detail::matmul

/// C = alpha A B + beta C, for each item of a batch or group. gemm/options.hpp has the options. alpha and beta are
/// ints if C holds ints, and floats for every other type that is narrower than double.
template <class Executor, class Left, class Right, class Result, class... Options, detail::if_executor<Executor> = 0>
status gemm(Executor executor, detail::matmul::parameter_of<Left, Result> alpha, Left A, Right B,
            detail::matmul::parameter_of<Left, Result> beta, Result C, Options... options) {
  using scalar = detail::matmul::scalar_of<Left, Result>;
  return detail::matmul::checked_product<true, scalar>(executor, alpha, A, B, beta, C, options...);
}

/// What gemm would do with these arguments, or why it would refuse them. It launches and allocates nothing.
template <class Executor, class Left, class Right, class Result, class... Options, detail::if_executor<Executor> = 0>
gemm_plan plan_gemm(Executor executor, detail::matmul::parameter_of<Left, Result> alpha, Left A, Right B,
                    detail::matmul::parameter_of<Left, Result> beta, Result C, Options... options) {
  using scalar = detail::matmul::scalar_of<Left, Result>;
  return detail::matmul::checked_product<false, scalar>(executor, alpha, A, B, beta, C, options...);
}

}  // namespace smalti
