// The kernels of `smalti bench --latency`, compiled once for each SMALTI_BENCH_TYPE.
#include <smalti/host/device.hpp>

#include "bench/latency_kernel.hpp"

namespace sm = smalti;

namespace bench {
namespace {

template <class Kernel>
sm::status launch_one_block(const latency_arguments& arguments) {
  return sm::launch(sm::device{}, {1, Kernel::max_threads, Kernel::shared_bytes}, Kernel{arguments});
}

template <class T, int N, class Scope, int Threads>
bool enrol_scope(const char* name) noexcept {
  return enrol({scalar_of<T>, N, name, Threads, launch_one_block<latency_kernel<T, N, Scope, Threads>>});
}

template <class T, int N>
bool enrol_size() noexcept {
  constexpr int largest_for_one_thread = 16;
  if constexpr (N <= largest_for_one_thread) enrol_scope<T, N, sm::thread, 1>("thread");
  return enrol_scope<T, N, sm::warp, 32>("warp") && enrol_scope<T, N, sm::block<>, 128>("block") &&
         enrol_scope<T, N, sm::block<128>, 128>("block<128>");
}

template <class T, int... Sizes>
bool enrol_all() noexcept {
  return (enrol_size<T, Sizes>() && ...);
}

[[maybe_unused]] const bool enrolled = enrol_all<SMALTI_BENCH_TYPE, SMALTI_BENCH_LATENCY_SIZES>();

}  // namespace
}  // namespace bench
