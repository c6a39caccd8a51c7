// Sorts the options of a device-wide gemm by kind, and builds its epilogue's steps from them.
#pragma once

#include <smalti/gemm/steps.hpp>
#include <smalti/host/gemm_operands.hpp>

namespace smalti::detail::matmul {

enum class option { unknown, mode, scales, bias, activation, functor, saturate, tiling, split, workspace, alignment };

template <class T>
inline constexpr option kind_of = is_mode<T>                   ? option::mode
                                  : is_one_of<T, relu, gelu>   ? option::activation
                                  : is_same<T, saturate>       ? option::saturate
                                  : is_same<T, smalti::tiling> ? option::tiling
                                  : is_same<T, split_k>        ? option::split
                                  : is_same<T, workspace>      ? option::workspace
                                  : is_same<T, aligned_items>  ? option::alignment
                                                               : option::unknown;
template <class Left, class Right>
inline constexpr option kind_of<scale_factors<Left, Right>> = option::scales;
template <class View>
inline constexpr option kind_of<bias_term<View>> = option::bias;
template <class Functor>
inline constexpr option kind_of<user_step<Functor>> = option::functor;

template <option Kind, class... Options>
inline constexpr int count_of = (0 + ... + (kind_of<Options> == Kind ? 1 : 0));

template <class... Options>
inline constexpr bool are_distinct = ((count_of<kind_of<Options>, Options...> == 1) && ...);

/// The option of this kind, or `fallback`.
template <option Kind, class Fallback>
Fallback pick(Fallback fallback) {
  return fallback;
}

template <option Kind, class Fallback, class First, class... Rest>
auto pick([[maybe_unused]] Fallback fallback, [[maybe_unused]] First first, [[maybe_unused]] Rest... rest) {
  if constexpr (kind_of<First> == Kind) {
    return first;
  } else {
    return pick<Kind>(fallback, rest...);
  }
}

template <option Kind, class Fallback, class... Options>
using picked = decltype(pick<Kind>(declared<Fallback>(), declared<Options>()...));

template <class... Options>
inline constexpr bool has_steps = ((kind_of<Options> >= option::scales && kind_of<Options> <= option::saturate) || ...);

/// Whether T is a view of a general matrix, or a strided batch of them.
template <class T>
inline constexpr bool is_strided_operand = false;
template <class T, int Rows, int Cols, int RowStride, int ColStride, unsigned Form>
inline constexpr bool is_strided_operand<matrix_view<T, Rows, Cols, RowStride, ColStride, Form>> =
    is_general<matrix_view<T, Rows, Cols, RowStride, ColStride, Form>>;
template <class View, bool Interleaved>
inline constexpr bool is_strided_operand<strided_batch<View, Interleaved>> = is_strided_operand<View>;

template <class T>
inline constexpr bool is_scale = is_one_of<T, float*, const float*> ||
                                 (is_strided_operand<T> && is_same<scalar_for<T>, float>);

template <class Scales>
inline constexpr bool are_scales = true;
template <class Left, class Right>
inline constexpr bool are_scales<scale_factors<Left, Right>> = is_scale<Left>&& is_scale<Right>;

/// Whether a bias converts to the type that the epilogue works in.
template <class Bias, class Scalar>
inline constexpr bool is_bias_for = true;
template <class View, class Scalar>
inline constexpr bool is_bias_for<bias_term<View>, Scalar> =
    is_strided_operand<View> && !is_sub_byte<scalar_for<View>> &&
    (is_complex<Scalar> ? is_same<scalar_for<View>, Scalar> : !is_complex<scalar_for<View>>)&&(
        !is_same<Scalar, int> || std::is_integral_v<scalar_for<View>>);

/// Checks the operands of the options against C, and turns them into steps.
class step_builder {
 public:
  step_builder(argument_check& check, const product_description& product, bool for_group)
      : check_(check),
        rows_(product.is_transposed ? product.size.n : product.size.m),
        cols_(product.is_transposed ? product.size.m : product.size.n),
        is_transposed_(product.is_transposed),
        for_group_(for_group) {}

  template <class Output, class... Options>
  auto build([[maybe_unused]] Options... options) const {
    if constexpr (has_steps<Options...>) {
      const auto scales = step(pick<option::scales>(absent{}, options...));
      const auto bias = step(pick<option::bias>(absent{}, options...));
      const auto functor = step(pick<option::functor>(absent{}, options...));
      using saturated = conditional<count_of<option::saturate, Options...> != 0, Output, absent>;
      return steps<bare<decltype(scales)>, bare<decltype(bias)>, picked<option::activation, absent, Options...>,
                   bare<decltype(functor)>, saturated>{scales, bias, functor, is_transposed_};
    } else {
      return no_steps{};
    }
  }

 private:
  static absent step(absent /*none*/) { return {}; }

  template <class Functor>
  static Functor step(user_step<Functor> given) {
    return given.functor;
  }

  template <class Left, class Right>
  scale_pair step(scale_factors<Left, Right> given) const {
    return {scale("the scale of A", given.a, rows_, false), scale("the scale of B", given.b, cols_, true)};
  }

  template <class View>
  auto step(bias_term<View> given) const {
    const auto values = as_batch(given.values);
    return spread("the bias", values, fitting(values.shape().rows(), rows_), fitting(values.shape().cols(), cols_),
                  false);
  }

  template <class Scale>
  broadcast<float> scale(const char* name, Scale values, int extent, bool runs_across) const {
    if constexpr (is_pointer<Scale>) {
      return scale(name, vector<1>(values), extent, runs_across);
    } else {
      return spread(name, as_batch(values), fitting(as_batch(values).shape().rows(), extent), 1, runs_across);
    }
  }

  /// What an extent of the values must be. A group's sizes vary from call to call, so it takes longer ones too.
  int fitting(int given, int of_c) const { return given == 1 || (for_group_ && given > of_c) ? given : of_c; }

  /// The values must be rows x cols.
  template <class Batch, class T = typename Batch::item::scalar>
  broadcast<T> spread(const char* name, Batch values, int rows, int cols, bool transposes) const {
    static_assert((Batch::item::form & form::conjugated) == 0, "smalti::gemm: a bias or a scale cannot be conjugated.");
    const auto view = values.shape();
    check_.input(name, values, rows_ > 0 && cols_ > 0);
    check_.extents(name, values, rows, cols);
    broadcast<T> result{view.data(), view.rows() == 1 ? 0 : view.row_stride(), view.cols() == 1 ? 0 : view.col_stride(),
                        values.stride};
    if (transposes != is_transposed_) std::swap(result.row_stride, result.col_stride);
    return result;
  }

  argument_check& check_;
  int rows_, cols_;  // Of the caller's C. In a group they are the largest.
  bool is_transposed_, for_group_;
};

}  // namespace smalti::detail::matmul
