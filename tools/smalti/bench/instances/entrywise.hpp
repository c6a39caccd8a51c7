#pragma once

#include <smalti/host/entrywise.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

struct times {
  template <class T>
  SMALTI_HOST_DEVICE T operator()(T x, T y) const {
    return x * y;
  }
};

template <class T, int N>
sm::status transform(const device_batch& x) {
  return sm::transform(gpu(x), matrices<T, N>(x, a), times{}, matrices<const T, N>(x, b), matrices<const T, N>(x, c));
}

template <class T, int N>
sm::status clamp(const device_batch& x) {
  return sm::clamp(gpu(x), -constants::alpha, constants::alpha, matrices<T, N>(x, a));
}

template <class T, int N>
sm::status set_identity(const device_batch& x) {
  return sm::set_identity(gpu(x), matrices<T, N>(x, a));
}

template <class T, int N>
sm::status add_to_diagonal(const device_batch& x) {
  return sm::add_to_diagonal(gpu(x), constants::alpha, matrices<T, N>(x, a));
}

template <class T, int N>
sm::status scale_rows(const device_batch& x) {
  return sm::scale_rows(gpu(x), vectors<const T, N>(x, a), matrices<T, N>(x, b));
}

template <class T, int N>
sm::status scale_columns(const device_batch& x) {
  return sm::scale_columns(gpu(x), vectors<const T, N>(x, a), matrices<T, N>(x, b));
}

template <class T, int N>
sm::status transpose(const device_batch& x) {
  return sm::transpose(gpu(x), matrices<const T, N>(x, a), matrices<T, N>(x, b));
}

template <class T, int N>
sm::status symmetrize(const device_batch& x) {
  return sm::symmetrize(gpu(x), matrices<T, N>(x, a));
}

}  // namespace bench::calls
