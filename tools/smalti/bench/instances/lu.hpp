#pragma once

#include <smalti/host/lu.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status getrf(const device_batch& x) {
  return sm::getrf(gpu(x), matrices<T, N>(x, a), x.get<int>(b), x.info);
}

template <class T, int N>
sm::status getrs(const device_batch& x) {
  return sm::getrs(gpu(x), matrices<const T, N>(x, a), x.get<const int>(b), right_sides<T, N>(x, c));
}

template <class T, int N>
sm::status gesv(const device_batch& x) {
  return sm::gesv(gpu(x), matrices<T, N>(x, a), x.get<int>(b), right_sides<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status getrf_unpivoted(const device_batch& x) {
  return sm::getrf(gpu(x), matrices<T, N>(x, a), sm::no_pivoting, x.info);
}

template <class T, int N>
sm::status getrs_unpivoted(const device_batch& x) {
  return sm::getrs(gpu(x), matrices<const T, N>(x, a), sm::no_pivoting, right_sides<T, N>(x, c));
}

template <class T, int N>
sm::status gesv_unpivoted(const device_batch& x) {
  return sm::gesv(gpu(x), matrices<T, N>(x, a), sm::no_pivoting, right_sides<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status laswp(const device_batch& x) {
  return sm::laswp(gpu(x), matrices<T, N>(x, a), x.get<const int>(b));
}

}  // namespace bench::calls
