// Lets the simulator watch the memory that views touch. None of it exists in GPU code.
#pragma once

#include <smalti/core/config.hpp>

namespace smalti::detail {

/// As a default argument, the file and line of the caller.
struct source_line {
#ifndef __CUDA_ARCH__
  const char* file;
  int line;

  SMALTI_INLINE constexpr source_line(const char* in_file = __builtin_FILE(), int at_line = __builtin_LINE())
      : file(in_file), line(at_line) {}
#endif
};

enum class access {
  read,
  write,
  atomic,     // It races with reads and writes, but not with its like.
  reference,  // The caller got a T&. Whether it wrote shows only later, in the value.
};

#ifndef __CUDA_ARCH__
class memory_observer {
 public:
  /// Called just before the access.
  virtual void observe(const void* address, int bytes, access kind, source_line where) = 0;

 protected:
  ~memory_observer() = default;
};

/// The simulated GPU thread that this host thread is running, if any.
inline thread_local memory_observer* current_observer = nullptr;
#endif

SMALTI_INLINE void observe([[maybe_unused]] const void* address, [[maybe_unused]] int bytes,
                           [[maybe_unused]] access kind, [[maybe_unused]] source_line where) {
#ifndef __CUDA_ARCH__
  if (current_observer != nullptr) current_observer->observe(address, bytes, kind, where);
#endif
}

/// *address, reported to the simulator.
template <class T>
SMALTI_INLINE T& observed(T* address, access kind, source_line where = {}) {
  observe(address, sizeof(T), kind, where);
  return *address;
}

}  // namespace smalti::detail
