// Smalti's gemm for one signature and layout, called as a user would call it.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <smalti/host.hpp>
#include <tuple>

#include "bench/gemm/instance.hpp"

namespace bench::profiler {

/// The tuple is in the order of `element`.
template <element Type>
using type_of = std::tuple_element_t<
    static_cast<std::size_t>(Type),
    std::tuple<__half, __nv_bfloat16, __nv_fp8_e4m3, __nv_fp8_e5m2, float, double, smalti::complex<float>,
               smalti::complex<double>, std::int8_t, std::uint8_t, smalti::int4, smalti::uint4, smalti::bit, int>>;

/// The tuple is in the order of `arithmetic`, which starts with the one that needs no option.
template <arithmetic Sums>
using option_of =
    std::tuple_element_t<static_cast<std::size_t>(Sums),
                         std::tuple<void, smalti::tf32, smalti::half_sums, smalti::xor_popcount, smalti::and_popcount>>;

template <char Letter, class T>
auto batch_of(T* data, const storage& operand) {
  constexpr smalti::layout order = Letter == 't' ? smalti::layout::row_major : smalti::layout::column_major;
  return smalti::batch(smalti::matrix<order>(data, operand.rows, operand.cols, operand.ld()), operand.count,
                       operand.stride());
}

inline decision decision_of(const smalti::gemm_plan& plan) {
  return {plan.status,          plan.tiling.name, plan.splits,
          plan.reduction,       plan.repacks_a,   plan.repacks_b,
          plan.workspace_bytes, plan.explain(),   {plan.tilings.begin(), plan.tilings.end()}};
}

template <element Input, element Output, arithmetic Sums, char A, char B, char C>
struct smalti_call {
  using In = type_of<Input>;
  using Out = type_of<Output>;
  using Factor = std::conditional_t<sizeof(Out) == 2, float, Out>;

  /// Calls f with the arguments that gemm and plan_gemm share.
  template <class F>
  static auto with_arguments(const product& work, const choice& pinned, const pointers& at, F f) {
    const smalti::tiling tiling{pinned.tiling.empty() ? nullptr : pinned.tiling.c_str(), /*may_repack=*/true};
    const smalti::split_k split{pinned.splits, pinned.reduced};
    const auto call = [&](auto... sums) {
      return f(smalti::device{}, static_cast<Factor>(work.alpha), batch_of<A>(static_cast<const In*>(at.a), work.a()),
               batch_of<B>(static_cast<const In*>(at.b), work.b()), static_cast<Factor>(work.beta),
               batch_of<C>(static_cast<Out*>(at.c), work.c()), tiling, split, sums...);
    };
    if constexpr (Sums == arithmetic::plain) {
      return call();
    } else {
      return call(option_of<Sums>{});
    }
  }

  static decision plan(const product& work, const choice& pinned, const pointers& at) {
    return decision_of(with_arguments(work, pinned, at, [](auto... all) { return smalti::plan_gemm(all...); }));
  }

  static smalti::status run(const product& work, const choice& pinned, const pointers& at, void* workspace,
                            std::size_t bytes) {
    return with_arguments(work, pinned, at, [&](auto... all) {
      return smalti::gemm(all..., smalti::workspace{workspace, bytes});
    });
  }

  static bool enrol() noexcept {
    compiled_instances().push_back({{Input, Output, Sums}, {A == 't', B == 't', C == 't'}, plan, run});
    return true;
  }
};

}  // namespace bench::profiler
