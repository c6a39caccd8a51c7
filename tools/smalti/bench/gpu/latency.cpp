#include "bench/gpu/latency.hpp"

#include <algorithm>

#include "bench/gpu/dx_kernel.hpp"
#include "bench/gpu/fastest.hpp"
#include "bench/plan.hpp"

namespace bench {
namespace {

using timed_launch = std::function<void(const device_batch&, long long* cycles)>;

/// The median of a few launches, each of which is checked.
long long slowest_thread(const job& work, const contender& who, int threads, const timed_launch& launch) {
  const std::vector<problem> pool = {random_pool(work).front()};
  workbench bench;
  bench.fill(work, pool);
  device_buffer cycles;
  std::vector<long long> launches(5);
  for (long long& slowest : launches) {
    cycles.poison(sizeof(long long) * threads);
    bench.verify(work, pool, who, {[&] { launch(bench.batch(work), cycles.get<long long>()); }});
    const std::vector<long long> per_thread = cycles.download<long long>(threads);
    slowest = *std::max_element(per_thread.begin(), per_thread.end());
  }
  std::sort(launches.begin(), launches.end());
  return launches[launches.size() / 2];
}

}  // namespace

long long latency_cycles(const latency_instance& kernel) {
  device_buffer info;
  const auto launch = [&](const device_batch& x, long long* cycles) {
    info.poison(sizeof(int) * kernel.threads);
    latency_arguments arguments{{}, info.get<int>(), cycles};
    std::copy(x.data.begin(), x.data.end(), arguments.data);
    if (const smalti::status status = kernel.launch(arguments); !status.ok()) throw job_failure(status.message());
    check_info("Smalti", info.download<int>(kernel.threads));  // Every thread must return it.
    copy_on_device(x.info, info.get(), sizeof(int));
  };
  return slowest_thread(job_of(kernel), {"Smalti", nullptr, /*is_peer=*/false}, kernel.threads, launch);
}

peer_time dx_latency(const job& work, const std::vector<dx::variant>& variants, std::vector<std::string>& notes) {
  const auto time = [&](const dx::variant& each) {
    const dx_kernel kernel(each);
    const auto launch = [&](const device_batch& x, long long* cycles) { kernel.launch(x, cycles); };
    return peer_time{each.name,
                     static_cast<double>(slowest_thread(work, {each.name, nullptr}, kernel.threads(), launch)), 1};
  };
  return fastest_of(variants, time, notes);
}

}  // namespace bench
