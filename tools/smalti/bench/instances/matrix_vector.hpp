// On real numbers, the Hermitian routines are the symmetric ones.
#pragma once

#include <smalti/host/matrix_vector.hpp>
#include <smalti/host/rank_updates.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status gemv(const device_batch& x) {
  return sm::gemv(gpu(x), T{1}, matrices<const T, N>(x, a), vectors<const T, N>(x, b), T{0}, vectors<T, N>(x, c));
}

template <class T, int N>
sm::status symv(const device_batch& x) {
  return sm::hemv(gpu(x), T{1}, matrices<const T, N>(x, a), vectors<const T, N>(x, b), T{0}, vectors<T, N>(x, c));
}

template <class T, int N>
sm::status trmv(const device_batch& x) {
  return sm::trmv(gpu(x), triangles<const T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status ger(const device_batch& x) {
  return sm::ger(gpu(x), T{1}, vectors<const T, N>(x, a), vectors<const T, N>(x, b), matrices<T, N>(x, c));
}

template <class T, int N>
sm::status syr(const device_batch& x) {
  return sm::her(gpu(x), real_of<T>{1}, vectors<const T, N>(x, a), matrices<T, N>(x, b));
}

template <class T, int N>
sm::status syr2(const device_batch& x) {
  return sm::her2(gpu(x), T{1}, vectors<const T, N>(x, a), vectors<const T, N>(x, b), matrices<T, N>(x, c));
}

}  // namespace bench::calls
