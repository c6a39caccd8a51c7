#pragma once

#include <smalti/host/small.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status eig2(const device_batch& x) {
  return sm::eig2(gpu(x), matrices<const T, N>(x, a), vectors<T, N>(x, b), matrices<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status eig3(const device_batch& x) {
  return sm::eig3(gpu(x), matrices<const T, N>(x, a), vectors<T, N>(x, b), matrices<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status svd2(const device_batch& x) {
  return sm::svd2(gpu(x), matrices<const T, N>(x, a), matrices<T, N>(x, b), vectors<T, N>(x, c), matrices<T, N>(x, d),
                  x.info);
}

template <class T, int N>
sm::status svd3(const device_batch& x) {
  return sm::svd3(gpu(x), matrices<const T, N>(x, a), matrices<T, N>(x, b), vectors<T, N>(x, c), matrices<T, N>(x, d),
                  x.info);
}

template <class T, int N>
sm::status closest_rotation(const device_batch& x) {
  return sm::closest_rotation(gpu(x), matrices<const T, N>(x, a), matrices<T, N>(x, b), x.info);
}

}  // namespace bench::calls
