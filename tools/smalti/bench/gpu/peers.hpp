// The batched calls of cuBLAS and cuSOLVER that Smalti is measured against.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "bench/routines.hpp"

namespace bench {

struct peer_call {
  std::string name;
  std::function<void()> launch;
};

class peers {
 public:
  peers();
  ~peers();

  /// Does all that can be done ahead of the timing. The call is valid until the next one is prepared.
  peer_call prepare(const job& work, const device_batch& batch);

 private:
  struct state;
  std::unique_ptr<state> state_;
};

}  // namespace bench
