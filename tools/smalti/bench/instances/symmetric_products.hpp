// On real numbers, the Hermitian routines are the symmetric ones.
#pragma once

#include <smalti/host/symmetric_products.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status syrk(const device_batch& x) {
  return sm::herk(gpu(x), real_of<T>{1}, matrices<const T, N>(x, a), real_of<T>{0}, matrices<T, N>(x, b));
}

template <class T, int N>
sm::status syr2k(const device_batch& x) {
  return sm::her2k(gpu(x), T{1}, matrices<const T, N>(x, a), matrices<const T, N>(x, b), real_of<T>{0},
                   matrices<T, N>(x, c));
}

template <class T, int N>
sm::status symm(const device_batch& x) {
  return sm::hemm(gpu(x), T{1}, matrices<const T, N>(x, a), matrices<const T, N>(x, b), T{0}, matrices<T, N>(x, c));
}

}  // namespace bench::calls
