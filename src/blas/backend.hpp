// An executor that is chosen at run time: its memory, and its compiled routines.
#pragma once

#include <cstring>
#include <tuple>

#include <smalti/blas.h>
#include <smalti/core/complex.hpp>
#include <smalti/core/status.hpp>

#include "call.hpp"
#include "entries.hpp"

namespace smalti::blas {

/// The parts of a C declaration, and the routine behind it, which has Smalti's complex types.
template <class Function>
struct signature;
template <class Result, class... Parameters>
struct signature<Result(Parameters...)> {
  using result = Result;
  template <int Number>
  using parameter = std::tuple_element_t<Number, std::tuple<Parameters...>>;
  using routine = detail::own_element<Result> (*)(const call&, detail::own_element<Parameters>...);
};

/// Converts between the two spellings of a complex number, or of a pointer to one.
template <class To, class From>
To respelt(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

struct routine_table {
#define SMALTI_MEMBER(name, ...) signature<decltype(::name)>::routine name = nullptr;
  SMALTI_ENTRIES(SMALTI_MEMBER, SMALTI_MEMBER)
#undef SMALTI_MEMBER
};

// Each fills in a level's rows for one type, and is a unit of routines/.
template <class Executor, class T>
void enrol_level1(routine_table& table);
template <class Executor, class T>
void enrol_level2(routine_table& table);
template <class Executor, class T>
void enrol_level3(routine_table& table);

template <class Executor, class... Types>
routine_table routines_for_types() {
  routine_table table;
  ((enrol_level1<Executor, Types>(table), enrol_level2<Executor, Types>(table), enrol_level3<Executor, Types>(table)),
   ...);
  return table;
}

template <class Executor>
routine_table routines_on() {
  return routines_for_types<Executor, float, double, complex<float>, complex<double>>();
}

/// A copy of `lines` stretches of `width` bytes. A pitch is the distance from the start of one to the next.
struct transfer {
  enum direction { to_device, to_host };

  direction way;
  void* to;
  std::size_t to_pitch;
  const void* from;
  std::size_t from_pitch;
  std::size_t width, lines;
};

class backend {
 public:
  const char* const name;  // As in SMALTI_EXECUTOR
  const routine_table routines;
  CUstream_st* const thread_stream;  // Stands for a stream of the calling thread's own

  /// Memory that lasts until it is released.
  virtual status allocate(std::size_t bytes, void*& memory) const = 0;
  virtual status release(void* memory) const = 0;

  /// Memory for one call, taken and given back in the order of the stream.
  virtual status borrow(CUstream_st* stream, std::size_t bytes, void*& memory) const = 0;
  virtual void give_back(CUstream_st* stream, void* memory) const = 0;

  virtual status copy(CUstream_st* stream, const transfer& what) const = 0;
  virtual status wait(CUstream_st* stream) const = 0;

 protected:
  backend(const char* called, const routine_table& table, CUstream_st* stream)
      : name(called), routines(table), thread_stream(stream) {}
  ~backend() = default;
};

/// Each sets `found`, or says why it cannot.
status find_gpu(const backend*& found);
status find_simulator(const backend*& found);

struct executor_choice {
  const backend* executor = nullptr;
  bool checks_memory = false;
};

/// Reads SMALTI_EXECUTOR and SMALTI_SIMULATOR_CHECKS. A bad value is an invalid_problem. This is all that
/// libsmalti_f77 takes from libsmalti, and is no part of the interface.
SMALTI_DETAIL_API void smalti_detail_choose_executor(executor_choice& choice, status& verdict);

}  // namespace smalti::blas
