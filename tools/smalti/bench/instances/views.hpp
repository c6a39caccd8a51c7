// Smalti's side of the benchmark is nothing but the public host calls: one function for each routine, with the scalar
// type T and the size N or sm::dynamic. The build writes files that include one family and enrol a few instances each,
// so that they compile in parallel.
#pragma once

#include <smalti/core/batch.hpp>
#include <smalti/host/device.hpp>

#include "bench/instance.hpp"

#define SMALTI_BENCH_ENROL(op, type, size) \
  bench::enrol({#op, bench::scalar::type, size, bench::calls::op<bench::calls::type, size>})

namespace bench::calls {

namespace sm = smalti;

using f32 = float;
using f64 = double;
using c32 = sm::complex<float>;
using c64 = sm::complex<double>;

inline sm::device gpu(const device_batch& x) { return {x.stream}; }

template <class T, int N>
auto first_matrix(const device_batch& x, slot which) {
  if constexpr (N == sm::dynamic) {
    return sm::matrix(x.get<T>(which), x.operands[which].rows, x.operands[which].cols);
  } else {
    return sm::matrix<N, N>(x.get<T>(which));
  }
}

template <class T, int N>
auto matrices(const device_batch& x, slot which) {
  return sm::batch(first_matrix<T, N>(x, which), x.count);
}

template <class T, int N>
auto triangles(const device_batch& x, slot which) {
  return sm::batch(sm::lower(first_matrix<T, N>(x, which)), x.count);
}

template <class T, int N>
auto vectors(const device_batch& x, slot which) {
  if constexpr (N == sm::dynamic) {
    return sm::batch(sm::vector(x.get<T>(which), x.operands[which].rows), x.count);
  } else {
    return sm::batch(sm::vector<N>(x.get<T>(which)), x.count);
  }
}

/// The static sizes have one right-hand side. A run-time shape may have more.
template <class T, int N>
auto right_sides(const device_batch& x, slot which) {
  if constexpr (N == sm::dynamic) {
    return matrices<T, N>(x, which);
  } else {
    return vectors<T, N>(x, which);
  }
}

}  // namespace bench::calls
