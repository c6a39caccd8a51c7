#pragma once

#include <smalti/host/triangular.hpp>
#include <smalti/host/trmm.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status trsv(const device_batch& x) {
  return sm::trsv(gpu(x), triangles<const T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status trsm(const device_batch& x) {
  return sm::trsm(gpu(x), T{1}, triangles<const T, N>(x, a), matrices<T, N>(x, b));
}

template <class T, int N>
sm::status trmm(const device_batch& x) {
  return sm::trmm(gpu(x), T{1}, triangles<const T, N>(x, a), matrices<T, N>(x, b));
}

}  // namespace bench::calls
