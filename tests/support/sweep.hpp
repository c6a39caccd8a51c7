// The wide sweep of a batched routine over static sizes, which SMALTI_WIDE_TESTS turns on. Under nvcc it runs on the
// GPU alone; under g++, in the simulator's random order.
#pragma once

#include <utility>

#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {

using benchmarked_sizes = std::integer_sequence<int, 3, 4, 6, 7, 8, 12, 14, 16, 18, 24, 32, 37, 48, 64, 96, 128>;

/// The sizes in between are shared out between the two types.
template <class T>
using other_sizes = std::conditional_t<std::is_same_v<T, float>, std::integer_sequence<int, 1, 5, 20, 50, 100>,
                                       std::integer_sequence<int, 2, 13, 33, 65, 129>>;

template <class Routine, class T, int... N>
std::vector<subject> swept(std::integer_sequence<int, N...> /*sizes*/) {
  constexpr bool is_square = std::is_same_v<Routine, routine::gemm> || !Routine::few_columns;
#if !defined(SMALTI_WIDE_TESTS)
  static_cast<void>(is_square);
  return {};
#elif defined(__CUDACC__)
  return {on_gpu<Routine, T, size<N, (is_square ? N : 1), N>>()...};
#else
  return {from_host<Routine, T, size<N, (is_square ? N : 1), N>>()...};
#endif
}

template <class Routine, class T>
void sweep(const executor& where) {
  if (!wide) GTEST_SKIP() << "Build with SMALTI_WIDE_TESTS for the sweeps.";
  const std::vector<subject> subjects = swept<Routine, T>(benchmarked_sizes{}) + swept<Routine, T>(other_sizes<T>{});
  check(where, subjects);
  if constexpr (std::is_same_v<Routine, routine::gemm>) {
    // Products take other kernels as the batch grows.
    for (const subject& tested : subjects) {
      verify(where, tested, {}, {}, 101);
      if (tested.size.m <= 64) verify(where, tested, {}, {}, 259);
    }
  }
}

}  // namespace support

#define SMALTI_SWEEP_SUITE(Suite) SMALTI_SUITE_ON(Suite, testing::Values(support::executors().back()))
