// The batched calls of cuBLAS and cuSOLVER that Smalti is measured against. The calls themselves are in peers/.
#pragma once

#include <memory>
#include <vector>

#include "bench/gpu/workbench.hpp"

namespace bench {

struct vendor_state;

class peers {
 public:
  peers();
  ~peers();

  /// All that do the job. There are none if the vendor has no batched form of it.
  std::vector<contender> of(const job& work);

 private:
  std::unique_ptr<vendor_state> state_;
};

}  // namespace bench
