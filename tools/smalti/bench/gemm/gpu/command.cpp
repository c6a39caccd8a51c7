#include "bench/gemm/gpu/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "bench/gemm/gpu/track.hpp"
#include "bench/gemm/results.hpp"
#include "bench/problems.hpp"
#include "bench/report.hpp"

namespace bench::profiler {
namespace {

void require_ok(const smalti::status& status) {
  if (!status.ok()) throw job_failure(status.message());
}

/// The trials of one product come together, and share its operands and its peers.
class meter {
 public:
  explicit meter(const request& asked) : asked_(asked) {}

  row measure(const trial& next) {
    if (loaded_ != next.work.label()) load(next.work);
    result found;
    found.planned = next.ours->plan(next.work, next.pinned, track_.operands());
    if (asked_.explains) std::cerr << found.planned.reasons;
    require_ok(found.planned.status);
    const std::size_t bytes = found.planned.workspace_bytes;
    reserve(workspace_, bytes);
    workspace_.poison(bytes);  // Whatever must be cleared, Smalti clears in its own time.
    const contender ours{"Smalti", [&](const pointers& at) {
                           require_ok(next.ours->run(next.work, next.pinned, at, workspace_.get(), bytes));
                         }};
    const double error = track_.verify(ours);
    if (asked_.samples > 0) found.error = error;

    std::vector<contender> all = peers_;
    all.push_back(ours);
    const std::vector<double> times = track_.time(all, 1e6 * asked_.milliseconds);
    found.ours_ns = times.back();
    if (const auto best = std::min_element(times.begin(), times.end() - 1); !peers_.empty()) {
      found.peer = peers_[best - times.begin()].name;
      found.peer_ns = *best;
    }
    std::string line;
    for (std::size_t i = all.size(); i-- > 0;) line += fmt::format("  {} {:.2f} us", all[i].name, times[i] / 1e3);
    std::cerr << line << '\n';
    return result_row(next, found);
  }

 private:
  void load(const product& work) {
    loaded_.clear();
    workspace_ = {};
    track_.load(work, asked_.samples);
    words notes;
    if (!asked_.skips_peers) peers_ = track_.best_peers(notes);
    if (encoding_of(work.types.input).bits < 8 && cutlass_libraries().empty() && !asked_.skips_peers) {
      notes.emplace_back("This build has no CUTLASS, which is the only peer for this type. See docs/bench.md.");
    }
    for (const std::string& note : notes) std::cerr << "  " << note << '\n';
    loaded_ = work.label();
  }

  const request& asked_;
  track track_;
  device_buffer workspace_;
  std::string loaded_;
  std::vector<contender> peers_;
};

}  // namespace

bool run(const request& asked) {
  if (asked.lists) {
    std::cout << listing(asked, compiled_instances());
    return true;
  }
  // The mistakes of the command line come before the lack of a GPU, and that before any plan.
  for (const product& work : plan_products(asked)) find_instance(compiled_instances(), work);
  plan_choices(asked, {});
  report results(result_header(), asked.csv);
  const std::string gpu = gpu_name();
  words notes;
  const std::vector<trial> trials = plan_trials(asked, compiled_instances(), notes);
  for (const std::string& note : notes) std::cerr << note << '\n';

  meter clock(asked);
  std::vector<task> tasks;
  for (const trial& each : trials) tasks.push_back({each.label(), [&] { return clock.measure(each); }});
  return results.run(tasks, gpu, std::cout, std::cerr);
}

}  // namespace bench::profiler
