#include "bench/gpu/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <smalti/core/config.hpp>

#include "bench/gpu/throughput.hpp"
#include "bench/registry.hpp"

namespace bench {
namespace {

bool run_throughput(const request& asked) {
  const plan planned = plan_throughput(asked);
  for (const job& work : planned.jobs) find_instance(work);  // Refuses early what this build leaves out.
  report results(throughput_header(), asked.csv);
  const std::string gpu = gpu_name();
  for (const std::string& note : planned.notes) std::cerr << note << '\n';

  throughput_meter meter(planned.jobs);
  std::cerr << fmt::format("{} copies at {:.0f} GB/s, read plus written.\n", gpu, meter.floor_rate());
  std::vector<task> tasks;
  for (const job& work : planned.jobs) {
    tasks.push_back({work.label(), [&meter, work] {
                       const instance& ours = find_instance(work);
                       const measurement times = meter.measure(work, random_pool(work), ours.call);
                       for (const std::string& note : times.notes) std::cerr << "  " << note << '\n';
                       return throughput_row(work, times, ours.size != smalti::dynamic);
                     }});
  }
  return results.run(tasks, gpu, std::cout, std::cerr);
}

/// The cycles of the slowest thread, as the median of a few launches. Each launch is checked.
long long latency_cycles(const latency_instance& kernel) {
  const job work{&find_routine("posv"), kernel.type, {kernel.size}, 1};
  const problem given = random_pool(work).front();
  per_slot<device_buffer> operands;
  device_buffer info;
  device_buffer cycles;
  std::vector<long long> launches(5);
  for (long long& slowest : launches) {
    for (const slot which : {a, b}) operands[which].upload(encode(work, which, given[which]));
    info.poison(sizeof(int) * kernel.threads);
    cycles.poison(sizeof(long long) * kernel.threads);
    const smalti::status status =
        kernel.launch({operands[a].get(), operands[b].get(), info.get<int>(), cycles.get<long long>()});
    if (!status.ok()) throw job_failure(status.message());

    check_info("Smalti", info.download<int>(kernel.threads));
    problem result;
    for (const slot which : {a, b}) {
      result[which] = decode(work, which, operands[which].download<std::byte>(work.item_bytes(which)));
    }
    check_item(work, "Smalti", 0, given, result);
    const std::vector<long long> per_thread = cycles.download<long long>(kernel.threads);
    slowest = *std::max_element(per_thread.begin(), per_thread.end());
  }
  std::sort(launches.begin(), launches.end());
  return launches[launches.size() / 2];
}

bool run_latency(const request& asked) {
  std::vector<task> tasks;
  for (const latency_instance& kernel : plan_latency(asked, latency_instances())) {
    tasks.push_back({fmt::format("posv {} {}, {}", name_of(kernel.type), kernel.size, kernel.scope),
                     [kernel] { return latency_row(kernel, latency_cycles(kernel)); }});
  }
  report results(latency_header(), asked.csv);
  return results.run(tasks, gpu_name(), std::cout, std::cerr);
}

}  // namespace

bool run(const request& asked) { return asked.latency ? run_latency(asked) : run_throughput(asked); }

}  // namespace bench
