// What the compiled calls share with the rest of the benchmark, with types and sizes erased. Every CUDA file includes
// this, so it stays light.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include <smalti/core/status.hpp>

struct CUstream_st;

namespace bench {

enum class scalar { f32, f64, c32, c64 };
inline constexpr std::array<scalar, 4> scalars = {scalar::f32, scalar::f64, scalar::c32, scalar::c64};

constexpr bool is_single(scalar type) { return type == scalar::f32 || type == scalar::c32; }
constexpr bool is_complex(scalar type) { return type == scalar::c32 || type == scalar::c64; }

/// Any type that is not a real one is a pair of them.
template <class T>
inline constexpr scalar scalar_of = sizeof(T) == 2 * sizeof(float) ? scalar::c32 : scalar::c64;
template <>
inline constexpr scalar scalar_of<float> = scalar::f32;
template <>
inline constexpr scalar scalar_of<double> = scalar::f64;

template <class T>
using real_of = std::conditional_t<is_single(scalar_of<T>), float, double>;

/// The operands of a problem, in the order in which Smalti's call takes them.
enum slot : std::size_t { a, b, c, d, e };
inline constexpr std::array<slot, 5> slots = {a, b, c, d, e};

template <class T>
using per_slot = std::array<T, slots.size()>;

/// What an operand holds: the problem's scalar type, the real one of that precision, or ints.
enum class element { scalar, real, integer };

/// A packed column-major matrix. One that the routine does not take has no elements.
struct operand {
  int rows = 0;
  int cols = 0;
  bool read = false;
  bool written = false;
  element holds = element::scalar;
  bool is_scratch = false;  // Written, but not a result

  std::size_t elements() const { return static_cast<std::size_t>(rows) * static_cast<std::size_t>(cols); }

  /// The numbers in an element.
  std::size_t parts(scalar type) const { return is_complex(type) && holds == element::scalar ? 2 : 1; }
};

/// The scalar arguments of the entrywise routines.
namespace constants {
inline constexpr float alpha = 0.75F, beta = -1.5F, cosine = 0.6F, sine = 0.8F;
}  // namespace constants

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

/// One call in shared memory. Each thread reports its own info and cycles.
struct latency_arguments {
  void* data[slots.size()];  // Device code cannot index a std::array.
  int* info;
  long long* cycles;
};

struct latency_instance {
  const char* op;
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
