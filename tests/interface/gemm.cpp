// docs/gemm.md. Each set of types and epilogue compiles all of its tilings, so there are few calls.
#include <cstddef>
#include <string>

#if __has_include(<cuda_fp16.h>)
#include <cuda_fp16.h>
#endif

#include <smalti/sim.hpp>

#include "common.hpp"

namespace gemm {

constexpr sm::simulator host{};

struct mask {
  SMALTI_HOST_DEVICE float operator()(float x, sm::index_t item, int i, int j) const { return item + i < j ? x : 0; }
};

void epilogues(const signed char* in, const float* factors, float* out) {
  const auto A = sm::matrix<2, 3>(in);
  const auto B = sm::matrix<3, 4>(in);
  const auto C = sm::matrix<2, 4>(out);
  const auto scaled = sm::scales(sm::vector<2>(factors), sm::vector<4>(factors));
  const auto biased = sm::bias(sm::vector<2>(factors));
  expect<sm::status>(sm::gemm(host, 2, A, B, 3, C, scaled, biased, sm::relu{}, sm::then(mask{}), sm::saturate{}));
  expect<sm::gemm_plan>(sm::plan_gemm(host, 2, A, B, 3, C, sm::gelu{}, sm::scales(factors, factors + 1)));
}

void choices(const float* const* in, float* out, int m, int n, int k, void* room, std::size_t bytes) {
  const auto A = many(sm::matrix(in, m, k));
  const auto B = many(sm::matrix(in, k, n));
  const auto C = many(sm::matrix(out, m, n));
  expect<sm::status>(sm::gemm(host, 2, A, B, 3, C, sm::tf32{}, sm::tiling{"name"}, sm::split_k{2},
                              sm::workspace{room, bytes}, sm::aligned_items{16}));
  expect<sm::tiling>(sm::tiling{}, sm::tiling{"name", true});
  expect<sm::split_k>(sm::split_k{}, sm::split_k{2, sm::reduction::serial}, sm::split_k{2, sm::reduction::parallel});
  expect<sm::workspace>(sm::workspace{});
}

#if __has_include(<cuda_fp16.h>)
void halves(const __half* in, __half* out) {
  const auto A = sm::matrix<2, 3>(in);
  const auto B = sm::matrix<3, 4>(in);
  const auto C = sm::matrix<2, 4>(out);
  expect<int>(sm::gemm(sm::thread{}, 2, A, B, 3, C));
  expect<sm::gemm_plan>(sm::plan_gemm(host, 2, A, B, 3, C, sm::half_sums{}));
}
#else
static_assert(std::is_default_constructible_v<sm::half_sums>);
#endif

static_assert(sizeof(sm::int4) == 1 && sizeof(sm::uint4) == 1 && sizeof(sm::bit) == 1);

void packed_types(const int* in, int* out, sm::int4* nibbles, sm::uint4* unsigned_nibbles, sm::bit* bits) {
  const auto from = sm::matrix<8, 16>(in);
  const auto to = sm::matrix<8, 16>(out);
  expect<int>(sm::pack(sm::thread{}, from, sm::matrix<8, 16>(nibbles)));
  expect<int>(sm::unpack(sm::thread{}, sm::matrix<8, 16>(unsigned_nibbles), to));
  expect<sm::status>(sm::pack(host, from, sm::matrix<8, 16>(bits)));
  expect<sm::status>(sm::unpack(host, sm::matrix<8, 16>(bits), to));
  expect<sm::status>(sm::pack(host, many(from), many(sm::matrix<8, 16>(bits))));
  expect<sm::status>(sm::unpack(host, many(sm::matrix<8, 16>(bits)), many(to)));

  const auto A = sm::matrix<8, 24>(bits);
  const auto B = sm::matrix<24, 16>(bits);
  expect<sm::gemm_plan>(sm::plan_gemm(host, 2, A, B, 3, to, sm::xor_popcount{}));
  expect<sm::gemm_plan>(sm::plan_gemm(host, 2, many(A), B, 3, many(to), sm::and_popcount{}));
}

void plans(const sm::gemm_plan& plan) {
  expect<sm::status>(plan.status);
  expect<sm::gemm_tiling>(plan.tiling);
  expect<int>(plan.splits, plan.blocks);
  expect<sm::reduction>(plan.reduction);
  expect<bool>(plan.repacks_a, plan.repacks_b);
  expect<std::size_t>(plan.workspace_bytes);
  expect<double>(plan.estimated_ns);
  expect<std::string>(plan.explain());
  for (const sm::gemm_tiling& tiling : plan.tilings) {
    expect<const char*>(tiling.name);
    expect<int>(tiling.rows, tiling.cols, tiling.depth, tiling.threads, tiling.stages, tiling.shared_bytes);
    expect<int>(tiling.cluster_rows, tiling.cluster_cols, tiling.least_sm);
  }
}

}  // namespace gemm
