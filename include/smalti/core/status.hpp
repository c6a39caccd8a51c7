// What a host call returns. Host code only.
#pragma once

#include <string>
#include <utility>

namespace smalti {

enum class status_code {
  success,
  invalid_problem,     // Extents, counts or pointers that make no sense
  invalid_layout,      // Strides under which an operand overlaps itself
  misaligned_operand,  // A pointer that is not aligned for its type, or for the tiling that the caller pinned
  not_supported,       // More threads or shared memory than the executor has, or a tiling that cannot run
  null_workspace,      // The workspace has a size but no address
  short_workspace,     // The workspace is too small for every plan
  internal_error,      // A fault of the library
  cuda_error,          // The CUDA runtime refused
  kernel_fault,        // The simulator found a fault in the kernel
};

/// Success, or a code with a sentence that says what was wrong.
class status {
 public:
  status() = default;
  status(status_code code, std::string message) : code_(code), message_(std::move(message)) {}

  bool ok() const { return code_ == status_code::success; }
  status_code code() const { return code_; }
  const char* message() const { return ok() ? "Success." : message_.c_str(); }

 private:
  status_code code_ = status_code::success;
  std::string message_;
};

}  // namespace smalti
