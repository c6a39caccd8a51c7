// Runs an operation for Python: in a framework's memory and on its stream, with the GIL released.
#pragma once

#include "framework.hpp"

namespace smalti::python {

/// Makes a GPU current while it lives. It does nothing for the CPU.
class current_device {
 public:
  explicit current_device(int device);
  current_device(const current_device&) = delete;
  ~current_device();

 private:
  int device_, former_;
};

class python_caller final : public caller {
 public:
  /// If not null, each launch of this thread adds a few lines on its kernel.
  static thread_local std::string* explanation;

  /// If it `checks`, it keeps the operation's info to itself and raises for a failed item.
  python_caller(const operation& op, framework kind, int device, bool checks);
  python_caller(const python_caller&) = delete;

  void* result(dtype type, const extents& shape) override;
  int* info(const extents& shape) override;
  void* scratch(std::size_t bytes) override;
  status perform(const runtime::call& work) override;

  /// The results, once the operation has run.
  nb::tuple finish();

 private:
  void raise_first_failure(const int* codes) const;

  const operation& op_;
  framework kind_;
  current_device device_;
  framework::place place_;
  bool checks_;
  nb::list results_, scratch_;

  extents batch_;
  int* info_ = nullptr;
};

}  // namespace smalti::python
