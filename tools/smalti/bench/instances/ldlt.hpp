#pragma once

#include <smalti/host/ldlt.hpp>

#include "bench/instances/views.hpp"

namespace bench::calls {

template <class T, int N>
sm::status ldlt(const device_batch& x) {
  return sm::ldlt(gpu(x), matrices<T, N>(x, a), x.get<int>(b), x.info);
}

template <class T, int N>
sm::status ldlt_solve(const device_batch& x) {
  return sm::ldlt_solve(gpu(x), matrices<const T, N>(x, a), x.get<const int>(b), right_sides<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status ldlt_unpivoted(const device_batch& x) {
  return sm::ldlt(gpu(x), matrices<T, N>(x, a), sm::no_pivoting, x.info);
}

template <class T, int N>
sm::status ldlt_solve_unpivoted(const device_batch& x) {
  return sm::ldlt_solve(gpu(x), matrices<const T, N>(x, a), sm::no_pivoting, right_sides<T, N>(x, c), x.info);
}

template <class T, int N>
sm::status inertia(const device_batch& x) {
  static_assert(sizeof(sm::eigenvalue_signs) == 4 * sizeof(int));
  return sm::inertia(gpu(x), matrices<const T, N>(x, a), x.get<const int>(b), x.get<sm::eigenvalue_signs>(c));
}

}  // namespace bench::calls
