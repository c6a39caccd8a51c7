// The kernel of `smalti bench --latency`.
#pragma once

#include <smalti/arch/clock.hpp>
#include <smalti/smalti.hpp>

#include "bench/instance.hpp"

namespace bench {

/// Solves one problem three times in shared memory and reports the last, when the instruction cache is warm.
template <class T, int N, class Scope, int Threads>
struct latency_kernel {
  static constexpr int max_threads = Threads;
  static constexpr int min_blocks = 1;
  static constexpr int matrix_size = N * N;
  static constexpr std::size_t shared_bytes = (matrix_size + N) * sizeof(T);

  latency_arguments arguments;

  SMALTI_HOST_DEVICE void operator()() const {
    const smalti::block<Threads> block{};
    T* const shared = smalti::shared_memory<T>();
    timing last{};
    SMALTI_NO_UNROLL
    for (int call = 0; call < 3; ++call) {
      copy(static_cast<const T*>(arguments.matrix), shared, matrix_size);
      copy(static_cast<const T*>(arguments.vector), shared + matrix_size, N);
      last = timed_solve();
      block.sync();
    }
    copy(shared, static_cast<T*>(arguments.matrix), matrix_size);
    copy(shared + matrix_size, static_cast<T*>(arguments.vector), N);
    arguments.info[block.rank()] = last.info;
    arguments.cycles[block.rank()] = last.cycles;
  }

 private:
  struct timing {
    long long cycles;
    int info;
  };

  /// Not inlined, or the compiler would lift the call's index arithmetic out of the loop, and so out of the timing.
  __attribute__((noinline)) SMALTI_HOST_DEVICE static timing timed_solve() {
    smalti::block<Threads>{}.sync();
    const long long start = smalti::detail::arch::clock_cycles();
    T* const shared = smalti::shared_memory<T>();
    const int info = smalti::posv(Scope{}, smalti::matrix<N, N>(shared), smalti::vector<N>(shared + matrix_size));
    return {smalti::detail::arch::clock_cycles() - start, info};
  }

  SMALTI_HOST_DEVICE static void copy(const T* from, T* to, int size) {
    for (int i = smalti::block<Threads>{}.rank(); i < size; i += Threads) {
      smalti::vector(to, size).store(i, 0, smalti::vector(from, size).load(i));
    }
  }
};

}  // namespace bench
