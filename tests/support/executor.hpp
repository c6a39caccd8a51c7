// An executor chosen at run time, so that one test body serves the simulator and the GPU.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>

#include <smalti/core/status.hpp>
#include <smalti/tuning/regime.hpp>

namespace sm = smalti;

namespace support {

/// The memory that an executor's kernels use. Allocations are aligned to 256 bytes.
struct memory_space {
  void* (*allocate)(std::size_t bytes);
  void (*release)(void* data);
  void (*copy)(void* to, const void* from, std::size_t bytes);  // In either direction, and complete on return
};

const memory_space& host_memory();

enum class target { forward, backward, random, gpu };

struct executor {
  target kind = target::forward;
  const memory_space* memory = &host_memory();
  std::string (*obstacle)() = nullptr;  // Why it cannot run here: null or empty if it can
  sm::regime regime = sm::regime::by_count;

  bool is_gpu() const { return kind == target::gpu; }
  const char* name() const;
};

std::ostream& operator<<(std::ostream& out, const executor& where);

}  // namespace support
