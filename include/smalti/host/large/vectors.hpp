// Level 1 on the whole GPU. A reduction is applied again to its own partial results, until one is left.
#pragma once

#include <smalti/host/overlapping_launch.hpp>
#include <smalti/host/resources.hpp>
#include <smalti/large/piece_kernel.hpp>
#include <smalti/large/search_kernel.hpp>

namespace smalti::detail {

SMALTI_DETAIL_DEFINE_CALL(reduce);

namespace large {

template <class Step, int... Positions, class... Arguments>
auto numbered_kernel(Step step, index_t length, bool is_serial, std::integer_sequence<int, Positions...> /*positions*/,
                     Arguments... arguments) {
  return piece_kernel<Step, piece_argument<Positions, Arguments>...>{{arguments}..., step, length, is_serial};
}

template <class Step, class... Arguments>
auto kernel_on_pieces(Step step, index_t length, bool is_serial, Arguments... arguments) {
  return numbered_kernel(step, length, is_serial, std::make_integer_sequence<int, sizeof...(Arguments)>{},
                         arguments...);
}

template <class Call, class Executor, class... Arguments>
status map_vectors(Executor executor, index_t length, bool is_serial, Arguments... arguments) {
  if (length == 0) return {};
  const auto kernel = kernel_on_pieces(map_step<Call>{}, length, is_serial, arguments...);
  return launch_overlapping(executor, kernel.blocks(), kernel);
}

/// Runs a kernel with a fold_step into scratch, and returns then(a vector of the pieces' results).
template <class Executor, class Kernel, class Then>
status with_partial_results(Executor executor, operation routine, Kernel kernel, Then then) {
  using partial = std::remove_pointer_t<decltype(kernel.step.results)>;
  const std::size_t bytes = kernel.blocks() * sizeof(partial);
  scratch_memory<Executor> memory(executor, routine);
  if (status taken = memory.reserve(bytes); !taken.ok()) return taken;
  kernel.step.results = memory.template take<partial>(static_cast<double>(bytes));
  if (status queued = launch_overlapping(executor, kernel.blocks(), kernel); !queued.ok()) return queued;
  return then(vector(static_cast<const partial*>(kernel.step.results), kernel.blocks()));
}

template <operation Op>
inline constexpr bool is_sum =
    Op == operation::dot || Op == operation::dotc || Op == operation::asum || Op == operation::distance_l1;

/// Sums are added up. Every other call takes its own results in place of x.
template <class Call, class Executor, class Result, class X, class... Others>
status fold_vectors(Executor executor, operation routine, Result* result, X x, Others... others) {
  const auto kernel = kernel_on_pieces(fold_step<Call, Result>{result}, x.length(), false, x, others...);
  if (kernel.blocks() == 1) return launch_overlapping(executor, 1, kernel);
  return with_partial_results(executor, routine, kernel, [&](auto partials) -> status {
    if constexpr (is_sum<Call::op>) {
      return fold_vectors<reduce_call>(executor, routine, result, partials);
    } else {
      return fold_vectors<Call>(executor, routine, result, partials, others...);
    }
  });
}

template <operation Op>
inline constexpr bool is_blas_search = Op == operation::iamax || Op == operation::iamin;

template <operation Op>
inline constexpr bool is_search = is_blas_search<Op> || Op == operation::argmax || Op == operation::argmin;

template <operation Op, class Executor, class Index, class X>
status search_vector(Executor executor, Index* result, X x) {
  constexpr bool is_largest = Op == operation::iamax || Op == operation::argmax;
  using key_of = conditional<is_blas_search<Op>, blas_magnitude, unchanged>;
  using search = search_kernel<is_largest, key_of, X, Index>;
  const auto pass =
      kernel_on_pieces(fold_step<extreme_key<is_largest, key_of>, typename search::key>{}, x.length(), false, x);
  const auto find = [&](const typename search::key* keys) {
    const auto pieces = static_cast<int>(pass.blocks());
    return launch_overlapping(executor, 1, search{x, keys, pieces, pass.size, is_blas_search<Op> ? 1 : 0, result});
  };
  if (pass.blocks() == 1) return find(nullptr);
  return with_partial_results(executor, Op, pass, [&](auto keys) { return find(keys.data()); });
}

}  // namespace large
}  // namespace smalti::detail
