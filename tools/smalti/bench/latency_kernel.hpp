// The kernel of `smalti bench --latency`.
#pragma once

#include <algorithm>
#include <smalti/arch/clock.hpp>
#include <smalti/smalti.hpp>

#include "bench/instance.hpp"

namespace bench {

/// Room in shared memory for the operand in `Slot`, after `Offset` bytes.
template <slot Slot, class T, int Size, std::size_t Offset = 0>
struct staged {
  static constexpr std::size_t end = Offset + (Size * sizeof(T) + 15) / 16 * 16;

  SMALTI_HOST_DEVICE static T* data() { return smalti::shared_memory<T>() + Offset / sizeof(T); }

  template <class Block>
  SMALTI_HOST_DEVICE static void copy(Block block, const latency_arguments& x, bool is_inward) {
    const auto global = smalti::vector<Size>(static_cast<T*>(x.data[Slot]));
    const auto shared = smalti::vector<Size>(data());
    for (int i = block.rank(); i < Size; i += block.size()) {
      (is_inward ? shared : global).store(i, 0, (is_inward ? global : shared).load(i));
    }
  }
};

template <class... Operands>
struct operands_of {
  static constexpr std::size_t bytes = std::max({Operands::end...});

  template <class Block>
  SMALTI_HOST_DEVICE static void copy(Block block, const latency_arguments& x, bool is_inward) {
    (Operands::copy(block, x, is_inward), ...);
  }
};

namespace latency_calls {

template <class T, int N>
struct gemm {
  using A = staged<a, T, N * N>;
  using B = staged<b, T, N * N, A::end>;
  using C = staged<c, T, N * N, B::end>;
  using operands = operands_of<A, B, C>;

  template <class Scope>
  SMALTI_INLINE static int run(Scope scope) {
    using smalti::matrix;
    return smalti::gemm(scope, 1, matrix<N, N>(A::data()), matrix<N, N>(B::data()), 0, matrix<N, N>(C::data()));
  }
};

template <class T, int N>
struct potrf {
  using A = staged<a, T, N * N>;
  using operands = operands_of<A>;

  template <class Scope>
  SMALTI_INLINE static int run(Scope scope) {
    return smalti::potrf(scope, smalti::matrix<N, N>(A::data()));
  }
};

template <class T, int N>
struct posv {
  using A = staged<a, T, N * N>;
  using B = staged<b, T, N, A::end>;
  using operands = operands_of<A, B>;

  template <class Scope>
  SMALTI_INLINE static int run(Scope scope) {
    return smalti::posv(scope, smalti::matrix<N, N>(A::data()), smalti::vector<N>(B::data()));
  }
};

template <class T, int N>
struct gesv {
  using A = staged<a, T, N * N>;
  using B = staged<c, T, N, A::end>;
  using pivots = staged<b, int, N, B::end>;
  using operands = operands_of<A, B, pivots>;

  template <class Scope>
  SMALTI_INLINE static int run(Scope scope) {
    return smalti::gesv(scope, smalti::matrix<N, N>(A::data()), pivots::data(), smalti::vector<N>(B::data()));
  }
};

}  // namespace latency_calls

/// Makes one call three times in shared memory and reports the last, when the instruction cache is warm.
template <class Call, class Scope, int Threads>
struct latency_kernel {
  static constexpr int max_threads = Threads;
  static constexpr int min_blocks = 1;
  static constexpr std::size_t shared_bytes = Call::operands::bytes;

  latency_arguments arguments;

  SMALTI_HOST_DEVICE void operator()() const {
    const smalti::block<Threads> block{};
    timing last{};
    SMALTI_DETAIL_NO_UNROLL
    for (int call = 0; call < 3; ++call) {
      Call::operands::copy(block, arguments, /*is_inward=*/true);
      block.sync();  // A warp can read the clock while it waits at a barrier. So the one in the call must not wait.
      last = timed_call();
      block.sync();
    }
    Call::operands::copy(block, arguments, /*is_inward=*/false);
    arguments.info[block.rank()] = last.info;
    arguments.cycles[block.rank()] = last.cycles;
  }

 private:
  struct timing {
    long long cycles;
    int info;
  };

  /// Not inlined, or the compiler would lift the call's index arithmetic out of the loop, and so out of the timing.
  __attribute__((noinline)) SMALTI_HOST_DEVICE static timing timed_call() {
    smalti::block<Threads>{}.sync();
    const long long start = smalti::detail::arch::clock_cycles();
    const int info = Call::run(Scope{});
    return {smalti::detail::arch::clock_cycles() - start, info};
  }
};

}  // namespace bench
