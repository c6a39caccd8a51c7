// The kernels of `smalti bench --latency`, compiled once for each SMALTI_BENCH_TYPE and each of the latency sizes.
#include <smalti/host/device.hpp>

#include "bench/latency_kernel.hpp"

namespace sm = smalti;

namespace bench {
namespace {

template <class Kernel>
sm::status launch_one_block(const latency_arguments& arguments) {
  return sm::launch(sm::device{}, {1, Kernel::max_threads, Kernel::shared_bytes}, Kernel{arguments});
}

template <template <class, int> class Call, class T, int N, class Scope, int Threads>
bool enrol_scope(const char* op, const char* scope) noexcept {
  return enrol({op, scalar_of<T>, N, scope, Threads, launch_one_block<latency_kernel<Call<T, N>, Scope, Threads>>});
}

template <template <class, int> class Call, int LargestForAThread, class T, int N>
bool enrol_call(const char* op) noexcept {
  if constexpr (N <= LargestForAThread) enrol_scope<Call, T, N, sm::thread, 1>(op, "thread");
  return enrol_scope<Call, T, N, sm::warp, 32>(op, "warp") &&
         enrol_scope<Call, T, N, sm::block<128>, 128>(op, "block<128>");
}

/// posv alone also shows the cost of a block of unknown size.
template <class T, int N>
bool enrol_size() noexcept {
  return enrol_call<latency_calls::gemm, 4, T, N>("gemm") && enrol_call<latency_calls::potrf, 12, T, N>("potrf") &&
         enrol_call<latency_calls::posv, 16, T, N>("posv") &&
         enrol_scope<latency_calls::posv, T, N, sm::block<>, 128>("posv", "block") &&
         enrol_call<latency_calls::gesv, 8, T, N>("gesv");
}

[[maybe_unused]] const bool enrolled = enrol_size<SMALTI_BENCH_TYPE, SMALTI_BENCH_LATENCY_SIZES>();

}  // namespace
}  // namespace bench
