// What NVRTC compiles: every routine at several scopes, with no header but Smalti's.
#pragma once

#include <smalti/smalti.hpp>

namespace sm = smalti;

constexpr int order = 6;

/// From A = 4 I and x all ones, leaves y all fours. Returns the number of calls that failed.
template <class Scope, class Matrix, class Vector>
__device__ int use_every_routine(Scope scope, Matrix A, Matrix B, Matrix C, Vector x, Vector y, int* pivots) {
  using T = typename Matrix::scalar;
  int failures = 0;
  failures += sm::dot(scope, x, x) != T{order};
  failures += !(sm::nrm2(scope, x) > T{2});
  failures += sm::gemm(scope, T{0.25}, A, sm::transposed(A), T{0}, B) != 0;  // B = 4 I
  failures += sm::gemm(scope, T{0.25}, A, B, T{0}, C) != 0;                  // C = 4 I
  failures += sm::gemv(scope, T{1024}, A, x, T{0}, y) != 0;                  // y = 4096
  failures += sm::posv(scope, A, y) != 0;                                    // y = 1024, A = 2 I
  failures += sm::potrs(scope, A, y) != 0;                                   // y = 256
  failures += sm::gesv(scope, B, pivots, y) != 0;                            // y = 64
  failures += sm::getrf(scope, B, pivots) != 0;
  failures += sm::getrs(scope, B, pivots, y) != 0;          // y = 16
  failures += sm::potrf(scope, sm::upper(C)) != 0;          // C = 2 I
  failures += sm::trsv(scope, sm::upper(C), y) != 0;        // y = 8
  failures += sm::trsm(scope, T{1}, sm::lower(A), y) != 0;  // y = 4
  return failures;
}

template <class T, bool Static, class Scope>
__device__ void check(Scope scope, int* failures) {
  __shared__ T A[order * order], B[order * order], C[order * order], x[order], y[order];
  __shared__ int pivots[order];
  for (int e = scope.rank(); e < order * order; e += scope.size()) A[e] = e % (order + 1) == 0 ? 4 : 0;
  for (int i = scope.rank(); i < order; i += scope.size()) x[i] = 1;
  scope.sync();
  int count = 0;
  if constexpr (Static) {
    count = use_every_routine(scope, sm::matrix<order, order>(A), sm::matrix<order, order>(B),
                              sm::matrix<order, order>(C), sm::vector<order>(x), sm::vector<order>(y), pivots);
  } else {
    count = use_every_routine(scope, sm::matrix(A, order, order), sm::matrix(B, order, order),
                              sm::matrix(C, order, order), sm::vector(x, order), sm::vector(y, order), pivots);
  }
  for (const T value : y) count += !(value > T{3.999} && value < T{4.001});
  count = sm::reduce(scope, count);
  if (scope.rank() == 0) *failures = count;
}

// Each is named for the number of threads that it is launched with.
extern "C" {
__global__ void threads_1(int* failures) { check<float, true>(sm::thread{}, failures); }
__global__ void threads_4(int* failures) { check<double, true>(sm::lanes<4>{}, failures); }
__global__ void threads_32(int* failures) { check<float, true>(sm::warp{}, failures); }
__global__ void threads_45(int* failures) { check<double, false>(sm::block{}, failures); }
__global__ void threads_64(int* failures) { check<float, true>(sm::block<64>{}, failures); }
}
