#pragma once

#include <smalti/host/products.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status gemm(const device_batch& x) {
  return sm::gemm(gpu(x), T{1}, matrices<const T, N>(x, a), matrices<const T, N>(x, b), T{0}, matrices<T, N>(x, c));
}

}  // namespace bench::calls
