#pragma once

#include <smalti/host/qr.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status geqrf(const device_batch& x) {
  return sm::geqrf(gpu(x), matrices<T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status orgqr(const device_batch& x) {
  return sm::orgqr(gpu(x), matrices<T, N>(x, a), vectors<const T, N>(x, b));
}

template <class T, int N>
sm::status ormqr(const device_batch& x) {
  return sm::ormqr(gpu(x), matrices<const T, N>(x, a), vectors<const T, N>(x, b), matrices<T, N>(x, c));
}

template <class T, int N>
sm::status gels(const device_batch& x) {
  return sm::gels(gpu(x), matrices<T, N>(x, a), vectors<T, N>(x, b), vectors<T, N>(x, c), x.info);
}

}  // namespace bench::calls
