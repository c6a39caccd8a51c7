#pragma once

#include <smalti/host/spectral.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status syev(const device_batch& x) {
  return sm::syev(gpu(x), matrices<const T, N>(x, a), vectors<real_of<T>, N>(x, b), matrices<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status gesvd(const device_batch& x) {
  return sm::gesvd(gpu(x), matrices<const T, N>(x, a), matrices<T, N>(x, b), vectors<real_of<T>, N>(x, c),
                   matrices<T, N>(x, d), x.info);
}

}  // namespace bench::calls
