// What the compiled calls share with the rest of the benchmark, with types and sizes erased. Every CUDA file includes
// this, so it stays light.
#pragma once

#include <array>
#include <cstddef>

#include <smalti/core/status.hpp>

struct CUstream_st;

namespace bench {

enum class scalar { f32, f64 };

template <class T>
inline constexpr scalar scalar_of = sizeof(T) == sizeof(float) ? scalar::f32 : scalar::f64;

/// The place of each operand in a problem. Pivots are ints; the others have the problem's scalar type.
enum slot : std::size_t { a, b, c, pivots };
inline constexpr std::array<slot, 4> slots = {a, b, c, pivots};

template <class T>
using per_slot = std::array<T, slots.size()>;

/// A packed column-major matrix. One that the routine does not take has no elements.
struct operand {
  int rows = 0;
  int cols = 0;
  bool read = false;
  bool written = false;

  std::size_t elements() const { return static_cast<std::size_t>(rows) * static_cast<std::size_t>(cols); }
};

/// `count` problems in device memory, one after another.
struct device_batch {
  per_slot<operand> operands;
  per_slot<void*> data;
  int* info;
  int count;
  CUstream_st* stream;

  template <class T>
  T* get(slot which) const {
    return static_cast<T*>(data[which]);
  }
};

using batched_call = smalti::status (*)(const device_batch&);

/// One of Smalti's host calls, compiled for one size or for smalti::dynamic.
struct instance {
  const char* op;
  scalar type;
  int size;
  batched_call call;
};

/// One posv in shared memory. It overwrites A and b, and each thread reports its own info and cycles.
struct latency_arguments {
  void* matrix;
  void* vector;
  int* info;
  long long* cycles;
};

struct latency_instance {
  scalar type;
  int size;
  const char* scope;
  int threads;
  smalti::status (*launch)(const latency_arguments&);
};

/// The CUDA files call these as the program starts, so a build may leave any of them out.
bool enrol(const instance& compiled) noexcept;
bool enrol(const latency_instance& compiled) noexcept;

}  // namespace bench
