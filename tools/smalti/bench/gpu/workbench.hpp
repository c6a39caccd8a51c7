// A job's operands on the GPU, on which Smalti and its peers take turns.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/gpu/runtime.hpp"
#include "bench/problems.hpp"

namespace bench {

/// A call with nothing left to do ahead of its launch.
struct prepared_call {
  std::function<void()> launch;
  /// Moves the results to where Smalti leaves them. It runs before a check, and is never timed.
  std::function<void()> rearrange = nullptr;
  /// Whether it overwrites operands that Smalti only reads.
  bool spoils_inputs = false;
};

/// Smalti's call or a peer. A prepared call is valid until the next one is prepared.
struct contender {
  std::string name;
  std::function<prepared_call(const device_batch&)> prepare;
  bool is_peer = true;
};

/// After `fill`, the other calls take the same job, or one with fewer items.
class workbench {
 public:
  void reserve(const job& work);

  /// Makes the job's inputs by repeating `pool`.
  void fill(const job& work, const std::vector<problem>& pool);

  device_batch batch(const job& work) const;

  /// Puts the inputs back.
  void restore(const job& work);

  /// Launches the call, and throws job_failure if it gets the job wrong.
  void verify(const job& work, const std::vector<problem>& pool, const contender& who, const prepared_call& call);

 private:
  void restore(const job& work, slot which);
  problem download(const job& work, int item) const;

  per_slot<device_buffer> originals_, operands_;
  device_buffer info_;
};

}  // namespace bench
