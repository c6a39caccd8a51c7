#pragma once

#include <smalti/host/derived.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status geqp3(const device_batch& x) {
  return sm::geqp3(gpu(x), matrices<T, N>(x, a), x.get<int>(b), vectors<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status gelsy(const device_batch& x) {
  return sm::gelsy(gpu(x), matrices<T, N>(x, a), x.get<int>(b), vectors<T, N>(x, c), vectors<T, N>(x, d), x.get<int>(e),
                   x.info);
}

template <class T, int N>
sm::status project_psd(const device_batch& x) {
  return sm::project_psd(gpu(x), matrices<T, N>(x, a), vectors<T, N>(x, b), matrices<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status polar(const device_batch& x) {
  return sm::polar(gpu(x), matrices<T, N>(x, a), matrices<T, N>(x, b), matrices<T, N>(x, c), vectors<T, N>(x, d),
                   matrices<T, N>(x, e), x.info);
}

}  // namespace bench::calls
