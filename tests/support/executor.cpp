#include "support/executor.hpp"

#include <cstring>
#include <new>

namespace support {

const memory_space& host_memory() {
  constexpr std::align_val_t alignment{256};
  static const memory_space space{
      [](std::size_t bytes) { return ::operator new(bytes, alignment); },
      [](void* data) { ::operator delete(data, alignment); },
      [](void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); },
  };
  return space;
}

const char* executor::name() const {
  switch (kind) {
    case target::forward:
      return "sim_forward";
    case target::backward:
      return "sim_backward";
    case target::random:
      return "sim_random";
    case target::gpu:
      break;
  }
  return "gpu";
}

std::ostream& operator<<(std::ostream& out, const executor& where) { return out << where.name(); }

}  // namespace support
