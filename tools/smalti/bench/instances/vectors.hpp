#pragma once

#include <smalti/host/vectors.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status copy(const device_batch& x) {
  return sm::copy(gpu(x), vectors<const T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status swap(const device_batch& x) {
  return sm::swap(gpu(x), vectors<T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status fill(const device_batch& x) {
  return sm::fill(gpu(x), T(constants::alpha), vectors<T, N>(x, a));
}

template <class T, int N>
sm::status scal(const device_batch& x) {
  return sm::scal(gpu(x), T(constants::alpha), vectors<T, N>(x, a));
}

template <class T, int N>
sm::status axpy(const device_batch& x) {
  return sm::axpy(gpu(x), T(constants::alpha), vectors<const T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status axpby(const device_batch& x) {
  return sm::axpby(gpu(x), T(constants::alpha), vectors<const T, N>(x, a), T(constants::beta), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status rot(const device_batch& x) {
  return sm::rot(gpu(x), vectors<T, N>(x, a), vectors<T, N>(x, b), constants::cosine, real_of<T>(constants::sine));
}

template <class T, int N>
sm::status rotm(const device_batch& x) {
  const sm::modified_rotation<T> H{-1, constants::cosine, -constants::sine, constants::sine, constants::cosine};
  return sm::rotm(gpu(x), vectors<T, N>(x, a), vectors<T, N>(x, b), H);
}

template <class T, int N>
sm::status inclusive_scan(const device_batch& x) {
  return sm::inclusive_scan(gpu(x), vectors<const T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status exclusive_scan(const device_batch& x) {
  return sm::exclusive_scan(gpu(x), vectors<const T, N>(x, a), vectors<T, N>(x, b));
}

template <class T, int N>
sm::status softmax(const device_batch& x) {
  return sm::softmax(gpu(x), vectors<const T, N>(x, a), vectors<T, N>(x, b));
}

}  // namespace bench::calls
