#pragma once

#include <smalti/host/cholesky.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status potrf(const device_batch& x) {
  return sm::potrf(gpu(x), matrices<T, N>(x, a), x.info);
}

template <class T, int N>
sm::status potrs(const device_batch& x) {
  return sm::potrs(gpu(x), matrices<const T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status posv(const device_batch& x) {
  return sm::posv(gpu(x), matrices<T, N>(x, a), vectors<T, N>(x, b), x.info);
}

template <class T, int N>
sm::status potri(const device_batch& x) {
  return sm::potri(gpu(x), matrices<T, N>(x, a), x.info);
}

template <class T, int N>
sm::status cholesky_update(const device_batch& x) {
  return sm::cholesky_update(gpu(x), matrices<T, N>(x, a), vectors<T, N>(x, b), x.info);
}

template <class T, int N>
sm::status cholesky_downdate(const device_batch& x) {
  return sm::cholesky_downdate(gpu(x), matrices<T, N>(x, a), vectors<T, N>(x, b), x.info);
}

}  // namespace bench::calls
