// Atomic additions.
#pragma once

#include <smalti/core/complex.hpp>
#include <smalti/core/observer.hpp>

namespace smalti::detail::arch {

/// *to += value, as one step among all threads of the GPU, or on the host among its threads. It orders no other access.
template <class Real>
SMALTI_INLINE void atomic_add(Real* to, Real value, source_line where = {}) {
  observe(to, sizeof(Real), access::atomic, where);
#ifdef __CUDA_ARCH__
  atomicAdd(to, value);
#else
  Real old;
  Real sum;
  __atomic_load(to, &old, __ATOMIC_RELAXED);
  do {
    sum = old + value;
  } while (!__atomic_compare_exchange(to, &old, &sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
#endif
}

/// One step for each part.
template <class Real>
SMALTI_INLINE void atomic_add(complex<Real>* to, complex<Real> value, source_line where = {}) {
  atomic_add(&to->re, value.re, where);
  atomic_add(&to->im, value.im, where);
}

}  // namespace smalti::detail::arch
