// Checks and times a batched call beside its peer and the floor.
#pragma once

#include <vector>

#include "bench/gpu/peers.hpp"
#include "bench/gpu/runtime.hpp"
#include "bench/problems.hpp"
#include "bench/report.hpp"

namespace bench {

class throughput_meter {
 public:
  /// Allocates for the largest of the jobs now, so that a lack of memory shows before any has run.
  explicit throughput_meter(const std::vector<job>& jobs = {});

  /// Fills the job's batch by repeating `pool`. Throws job_failure if either side gets it wrong.
  measurement measure(const job& work, const std::vector<problem>& pool, batched_call ours);

  /// In bytes read and written per nanosecond.
  double floor_rate() const { return copy_rate_; }

 private:
  void reserve(const job& work);
  void fill(const job& work, const std::vector<problem>& pool);
  void restore(const job& work);
  void verify(const job& work, const std::vector<problem>& pool, std::string_view who,
              const std::function<void()>& launch);

  double copy_rate_ = copy_rate();
  peers peers_;
  per_slot<device_buffer> originals_, operands_;
  device_buffer info_;
};

}  // namespace bench
