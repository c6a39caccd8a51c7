#pragma once

#include <smalti/host/reductions.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status dot(const device_batch& x) {
  return sm::dot(gpu(x), vectors<const T, N>(x, a), vectors<const T, N>(x, b), x.get<T>(c));
}

template <class T, int N>
sm::status dotc(const device_batch& x) {
  return sm::dotc(gpu(x), vectors<const T, N>(x, a), vectors<const T, N>(x, b), x.get<T>(c));
}

template <class T, int N>
sm::status nrm2(const device_batch& x) {
  return sm::nrm2(gpu(x), vectors<const T, N>(x, a), x.get<real_of<T>>(b));
}

template <class T, int N>
sm::status asum(const device_batch& x) {
  return sm::asum(gpu(x), vectors<const T, N>(x, a), x.get<real_of<T>>(b));
}

template <class T, int N>
sm::status norm_inf(const device_batch& x) {
  return sm::norm_inf(gpu(x), vectors<const T, N>(x, a), x.get<real_of<T>>(b));
}

template <class T, int N>
sm::status distance_l1(const device_batch& x) {
  return sm::distance_l1(gpu(x), vectors<const T, N>(x, a), vectors<const T, N>(x, b), x.get<real_of<T>>(c));
}

template <class T, int N>
sm::status iamax(const device_batch& x) {
  return sm::iamax(gpu(x), vectors<const T, N>(x, a), x.get<int>(b));
}

template <class T, int N>
sm::status iamin(const device_batch& x) {
  return sm::iamin(gpu(x), vectors<const T, N>(x, a), x.get<int>(b));
}

template <class T, int N>
sm::status argmax(const device_batch& x) {
  return sm::argmax(gpu(x), vectors<const T, N>(x, a), x.get<int>(b));
}

template <class T, int N>
sm::status argmin(const device_batch& x) {
  return sm::argmin(gpu(x), vectors<const T, N>(x, a), x.get<int>(b));
}

template <class T, int N>
sm::status reduce(const device_batch& x) {
  return sm::reduce(gpu(x), vectors<const T, N>(x, a), x.get<T>(b));
}

template <class T, int N>
sm::status any_of(const device_batch& x) {
  return sm::any(gpu(x), vectors<const T, N>(x, a), x.get<int>(b));
}

template <class T, int N>
sm::status all_of(const device_batch& x) {
  return sm::all(gpu(x), vectors<const T, N>(x, a), x.get<int>(b));
}

template <class T, int N>
sm::status logsumexp(const device_batch& x) {
  return sm::logsumexp(gpu(x), vectors<const T, N>(x, a), x.get<T>(b));
}

}  // namespace bench::calls
