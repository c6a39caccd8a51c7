#pragma once

#include <smalti/host/inverse.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status inverse(const device_batch& x) {
  return sm::inverse(gpu(x), matrices<const T, N>(x, a), matrices<T, N>(x, b), x.info);
}

template <class T, int N>
sm::status det(const device_batch& x) {
  return sm::det(gpu(x), matrices<T, N>(x, a), x.get<int>(b), x.get<T>(c));
}

template <class T, int N>
sm::status logdet(const device_batch& x) {
  static_assert(sizeof(sm::log_determinant<T>) == 2 * sizeof(T));
  return sm::logdet(gpu(x), matrices<T, N>(x, a), x.get<int>(b), x.get<sm::log_determinant<T>>(c));
}

}  // namespace bench::calls
