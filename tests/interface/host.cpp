// Executors, launches and batches: docs/reference.md, simulator.md, groups.md and run_time_sizes.md.
#include <cstddef>
#include <string>
#include <vector>

#include <smalti/sim.hpp>

#include "common.hpp"

namespace host {

struct kernel {
  static constexpr int max_threads = 64;
  static constexpr int min_blocks = 2;

  SMALTI_HOST_DEVICE void operator()() const {
    for (const auto& place : {sm::thread_index(), sm::block_index(), sm::block_shape(), sm::grid_shape()}) {
      expect<int>(place.x, place.y, place.z);
    }
    expect<float*>(sm::shared_memory<float>());
  }
};

void launches(CUstream_st* stream, int blocks, unsigned seed, std::size_t shared_bytes) {
  sm::simulator unchecked;
  unchecked.checks = false;
  expect<sm::status>(sm::launch(unchecked, {blocks, 64}, kernel{}));
  expect<sm::status>(sm::launch(sm::simulator{sm::schedule::forward}, {blocks, 64, shared_bytes}, kernel{}));
  expect<sm::status>(sm::launch(sm::simulator{sm::schedule::backward}, {{blocks, 2}, {8, 4, 2}}, kernel{}));
  expect<sm::status>(sm::launch(sm::simulator{sm::schedule::random, seed}, {blocks, 64}, kernel{}));

  // Only nvcc can compile this launch, so it is not evaluated.
  static_assert(std::is_same_v<decltype(sm::launch(sm::device{stream}, {blocks, 64}, kernel{})), sm::status>);
  expect<sm::device>(sm::device{}, sm::device{stream}, sm::device{stream, sm::regime::full});
}

void statuses(const sm::status& status) {
  using code = sm::status_code;
  expect<bool>(status.ok());
  expect<const char*>(status.message());
  expect<code>(status.code(), code::invalid_problem, code::invalid_layout, code::misaligned_operand);
  expect<code>(code::null_workspace, code::short_workspace, code::internal_error, code::not_supported);
  expect<code>(code::cuda_error, code::kernel_fault);
}

void batches(sm::simulator executor, float* p, float* const* pointers, sm::index_t count, sm::index_t stride) {
  const auto A = sm::matrix<2, 3>(p);
  expect<sm::status>(sm::copy(executor, A, sm::batch(A, count)));
  expect<sm::status>(sm::copy(executor, sm::batch(sm::matrix<2, 3>(pointers), count), sm::batch(A, count, stride)));
  expect<sm::status>(sm::copy(executor, sm::interleaved(A, count), sm::interleaved(A, count, stride)));
}

void groups_of_views(sm::simulator executor, float* p, int count, int* info) {
  const std::vector<decltype(sm::matrix(p, 1, 1))> views(count, sm::matrix(p, 2, 2));
  const auto A = sm::group(views.data(), count);
  expect<sm::status>(sm::potrf(executor, A, info), sm::posv(executor, A, A, info, sm::diagonal_shift{1}));
  expect<sm::status>(sm::gemm(executor, 2, A, A, 3, A));
}

void groups_of_arrays(sm::simulator executor, float** pointers, const int* n, const int* ld, int count, int* info) {
  const auto A = sm::group(sm::matrix(pointers, n, n), count);
  const auto U = sm::group(sm::upper(sm::matrix(pointers, n, n, ld)), count);
  const auto b = sm::group(sm::vector(pointers, n), count);
  expect<sm::status>(sm::potrf(executor, A, info), sm::posv(executor, U, b, info));
  expect<sm::status>(sm::gemm(executor, 2, A, A, 3, A));
}

void run_time_sizes([[maybe_unused]] CUstream_st* stream, float* p, float** pointers, int n, int count, int* info) {
  const auto A = sm::batch(sm::matrix(pointers, n, n), count);
  const auto b = sm::batch(sm::vector(p, n), count);
  std::string text;
  sm::set_specialization(false);
  expect<sm::status>(sm::posv(sm::explainer{&text}, A, b, info));
#ifdef SMALTI_HAS_RUNTIME
  expect<sm::status>(sm::posv(sm::device{stream}, A, b, info));
#endif
}

}  // namespace host
