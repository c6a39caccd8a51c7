// The calls that are tuned, each spelt once for a kernel and for the host. Argument-dependent lookup finds them, so a
// generated file includes only its own routine.
#pragma once

#include <smalti/core/batch.hpp>
#include <smalti/lapack/pivots.hpp>

#include "bench/instance.hpp"

namespace tune {

namespace sm = smalti;

/// The operands of one problem in a kernel.
template <class T, int N>
struct item_operands {
  void* data[3];

  SMALTI_INLINE auto matrix(int slot) const { return sm::matrix<N, N>(static_cast<T*>(data[slot])); }
  SMALTI_INLINE auto triangle(int slot) const { return sm::lower(matrix(slot)); }
  SMALTI_INLINE auto vector(int slot) const { return sm::vector<N>(static_cast<T*>(data[slot])); }
  SMALTI_INLINE int* pivots(int slot) const { return static_cast<int*>(data[slot]); }
};

/// The operands of a batch on the host.
template <class T, int N>
struct batch_operands {
  const bench::device_batch& all;

  auto matrix(int slot) const { return sm::batch(first().matrix(slot), all.count); }
  auto triangle(int slot) const { return sm::batch(first().triangle(slot), all.count); }
  auto vector(int slot) const { return sm::batch(first().vector(slot), all.count); }
  int* pivots(int slot) const { return first().pivots(slot); }

  item_operands<T, N> first() const { return {{all.data[0], all.data[1], all.data[2]}}; }
};

/// What a call returns in a kernel. A host call stores that through its last argument.
enum class answer { none, info, value };

/// The operands `x` are numbered as in the benchmark. A value goes to the third.
#define SMALTI_TUNE_CALL(name, kind, routine, ...)                                       \
  struct name##_call {                                                                   \
    static constexpr answer gives = answer::kind;                                        \
    template <class Scope, class T, int N>                                               \
    SMALTI_INLINE static auto in_kernel(Scope scope, item_operands<T, N> x) {            \
      return routine(scope, __VA_ARGS__);                                                \
    }                                                                                    \
    template <class Executor, class T, int N, class... Answers>                          \
    static auto on_host(Executor executor, batch_operands<T, N> x, Answers... answers) { \
      return routine(executor, __VA_ARGS__, answers...);                                 \
    }                                                                                    \
  }

SMALTI_TUNE_CALL(dot, value, dot, x.vector(0), x.vector(1));
SMALTI_TUNE_CALL(softmax, none, softmax, x.vector(0), x.vector(1));
SMALTI_TUNE_CALL(gemv, none, gemv, T{1}, x.matrix(0), x.vector(1), T{0}, x.vector(2));
SMALTI_TUNE_CALL(gemm, none, gemm, T{1}, x.matrix(0), x.matrix(1), T{0}, x.matrix(2));
SMALTI_TUNE_CALL(syrk, none, syrk, T{1}, x.matrix(0), T{0}, x.matrix(1));
SMALTI_TUNE_CALL(syr2k, none, syr2k, T{1}, x.matrix(0), x.matrix(1), T{0}, x.matrix(2));
SMALTI_TUNE_CALL(trsv, none, trsv, x.triangle(0), x.vector(1));
SMALTI_TUNE_CALL(potrf, info, potrf, x.matrix(0));
SMALTI_TUNE_CALL(posv, info, posv, x.matrix(0), x.vector(1));
SMALTI_TUNE_CALL(gesv, info, gesv, x.matrix(0), x.pivots(1), x.vector(2));
SMALTI_TUNE_CALL(eig3, info, eig3, x.matrix(0), x.vector(1), x.matrix(2));
SMALTI_TUNE_CALL(ldlt, info, ldlt, x.matrix(0), x.pivots(1));
SMALTI_TUNE_CALL(ldlt_solve, info, ldlt_solve, x.matrix(0), x.pivots(1), x.vector(2));
SMALTI_TUNE_CALL(ldlt_no_pivoting, info, ldlt, x.matrix(0), sm::no_pivoting);
SMALTI_TUNE_CALL(ldlt_solve_no_pivoting, info, ldlt_solve, x.matrix(0), sm::no_pivoting, x.vector(2));

#undef SMALTI_TUNE_CALL

}  // namespace tune
