// Takes a call's arrays from their framework, through DLPack.
#pragma once

#include <nanobind/nanobind.h>

#include "gil.hpp"
#include "operations.hpp"

namespace smalti::python {

namespace nb = nanobind;

/// A `Kind` of smalti/_kinds.py, which keeps it alive.
class framework {
 public:
  framework() = default;
  explicit framework(nb::handle kind) : kind_(kind) {}

  bool operator==(framework other) const { return kind_.is(other.kind_); }

  std::string name() const { return nb::str(member(0)).c_str(); }
  nb::object capsule_of(nb::handle array) const { return call(member(1), array); }
  nb::object copy_of(nb::handle array) const { return call(member(2), array); }
  bool has_scalars() const { return member(6).is(Py_True); }

  struct place {
    void* stream;
    nb::object allocator;
  };

  /// The device must be current.
  place on_device(int device) const;

  /// A new C-contiguous array, and its memory.
  std::pair<nb::object, void*> empty(const place& where, dtype type, const extents& shape) const;

 private:
  nb::handle member(int position) const { return PyTuple_GET_ITEM(kind_.ptr(), position); }
  template <class... Arguments>
  static nb::object call(nb::handle function, const Arguments&... arguments) {
    return surviving_shutdown([&] { return function(arguments...); });
  }
  static void* address(nb::handle number) { return reinterpret_cast<void*>(nb::cast<std::uintptr_t>(number)); }

  nb::handle kind_;
};

inline constexpr int cpu = -1;

nb::tuple to_tuple(const extents& shape);

/// Python's str().
inline std::string text_of(nb::handle value) { return nb::str(value).c_str(); }

/// The inputs of an operation. They are of one framework and on one device, or the constructor throws.
class arguments {
 public:
  arguments(const operation& op, const nb::tuple& given);

  framework kind;
  int device = cpu;
  array arrays[3];

 private:
  nb::object capsules_[3];
};

}  // namespace smalti::python
