// Smalti's side of the benchmark: nothing but the public host calls. It is compiled once for each SMALTI_BENCH_OP and
// SMALTI_BENCH_TYPE, so that the instances build in parallel.
#include <smalti/host.hpp>

#include "bench/instance.hpp"

#ifndef SMALTI_BENCH_SIZES
#define SMALTI_BENCH_SIZES 3, 4, 6, 7, 8, 12, 14, 16, 18, 24, 32, 37, 48, 64, 96, 128
#endif
#define SMALTI_BENCH_QUOTE(name) #name
#define SMALTI_BENCH_NAME(name) SMALTI_BENCH_QUOTE(name)

namespace sm = smalti;

namespace bench {
namespace {

template <class T, int N>
auto matrices(const device_batch& x, slot which) {
  if constexpr (N == sm::dynamic) {
    return sm::batch(sm::matrix(x.get<T>(which), x.operands[which].rows, x.operands[which].cols), x.count);
  } else {
    return sm::batch(sm::matrix<N, N>(x.get<T>(which)), x.count);
  }
}

template <class T, int N>
auto vectors(const device_batch& x, slot which) {
  if constexpr (N == sm::dynamic) {
    return sm::batch(sm::vector(x.get<T>(which), x.operands[which].rows), x.count);
  } else {
    return sm::batch(sm::vector<N>(x.get<T>(which)), x.count);
  }
}

/// The static sizes have one right-hand side. A run-time shape may have more.
template <class T, int N>
auto right_sides(const device_batch& x) {
  if constexpr (N == sm::dynamic) {
    return matrices<T, N>(x, b);
  } else {
    return vectors<T, N>(x, b);
  }
}

template <class T, int N>
sm::status gemm(const device_batch& x) {
  return sm::gemm(sm::device{x.stream}, T{1}, matrices<const T, N>(x, a), matrices<const T, N>(x, b), T{0},
                  matrices<T, N>(x, c));
}

template <class T, int N>
sm::status potrf(const device_batch& x) {
  return sm::potrf(sm::device{x.stream}, matrices<T, N>(x, a), x.info);
}

template <class T, int N>
sm::status posv(const device_batch& x) {
  return sm::posv(sm::device{x.stream}, matrices<T, N>(x, a), vectors<T, N>(x, b), x.info);
}

template <class T, int N>
sm::status getrf(const device_batch& x) {
  return sm::getrf(sm::device{x.stream}, matrices<T, N>(x, a), x.get<int>(pivots), x.info);
}

template <class T, int N>
sm::status gesv(const device_batch& x) {
  return sm::gesv(sm::device{x.stream}, matrices<T, N>(x, a), x.get<int>(pivots), right_sides<T, N>(x), x.info);
}

// A routine with no N is measured at run-time sizes only.

template <class T>
sm::status potrs(const device_batch& x) {
  return sm::potrs(sm::device{x.stream}, matrices<const T, sm::dynamic>(x, a), vectors<T, sm::dynamic>(x, b));
}

template <class T>
sm::status getrs(const device_batch& x) {
  return sm::getrs(sm::device{x.stream}, matrices<const T, sm::dynamic>(x, a), x.get<int>(pivots),
                   matrices<T, sm::dynamic>(x, b));
}

template <class T>
sm::status trsm(const device_batch& x) {
  const int n = x.operands[a].rows;
  return sm::trsm(sm::device{x.stream}, T{1}, sm::batch(sm::lower(sm::matrix(x.get<const T>(a), n, n)), x.count),
                  matrices<T, sm::dynamic>(x, b));
}

template <class T>
sm::status gemv(const device_batch& x) {
  return sm::gemv(sm::device{x.stream}, T{1}, matrices<const T, sm::dynamic>(x, a), vectors<const T, sm::dynamic>(x, b),
                  T{0}, vectors<T, sm::dynamic>(x, c));
}

// Overload resolution keeps whichever of these two fits the routine's template parameters.

template <class T, int... Sizes>
auto enrol_all() noexcept -> decltype(SMALTI_BENCH_OP<T, sm::dynamic>(device_batch{}).ok()) {
  return (enrol({SMALTI_BENCH_NAME(SMALTI_BENCH_OP), scalar_of<T>, Sizes, SMALTI_BENCH_OP<T, Sizes>}) && ...);
}

template <class T, int...>
auto enrol_all() noexcept -> decltype(SMALTI_BENCH_OP<T>(device_batch{}).ok()) {
  return enrol({SMALTI_BENCH_NAME(SMALTI_BENCH_OP), scalar_of<T>, sm::dynamic, SMALTI_BENCH_OP<T>});
}

[[maybe_unused]] const bool enrolled = enrol_all<SMALTI_BENCH_TYPE, sm::dynamic, SMALTI_BENCH_SIZES>();

}  // namespace
}  // namespace bench
