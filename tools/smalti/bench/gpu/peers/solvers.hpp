// The vendor's factorisations and solves. They take arrays of pointers.
#pragma once

#include "bench/gpu/peers/vendor.hpp"

namespace bench::vendor {

// cuBLAS names a bad argument in an int on the host, which the calls here ignore: its status says the same.

inline prepared_call in_turn(const prepared_call& first, const prepared_call& second) {
  return {[first, second] {
    first.launch();
    second.launch();
  }};
}

template <class T>
prepared_call trsm(const vendor_batch<T>& x) {
  return {[x, A = x.pointers(a), B = x.pointers(b), one = x.number(1)] {
    require(SMALTI_BENCH_CUBLAS(trsmBatched)(x.blas(), CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N,
                                             CUBLAS_DIAG_NON_UNIT, x.rows(b), x.cols(b), &one, A, x.rows(a), B,
                                             x.rows(b), x.count));
  }};
}

template <class T>
prepared_call potrf(const vendor_batch<T>& x) {
  return {[x, A = x.pointers(a)] {
    require(SMALTI_BENCH_CUSOLVER(potrfBatched)(x.solver(), CUBLAS_FILL_MODE_LOWER, x.rows(a), A, x.rows(a), x.info,
                                                x.count));
  }};
}

template <class T>
prepared_call potrs(const vendor_batch<T>& x) {
  prepared_call call{[x, A = x.pointers(a), B = x.pointers(b), bad_argument = x.template spare<int>(1)] {
    require(SMALTI_BENCH_CUSOLVER(potrsBatched)(x.solver(), CUBLAS_FILL_MODE_LOWER, x.rows(a), 1, A, x.rows(a), B,
                                                x.rows(b), bad_argument, x.count));
  }};
  call.spoils_inputs = true;  // Its workspace is the other triangle.
  return call;
}

template <class T>
prepared_call posv(const vendor_batch<T>& x) {
  return in_turn(potrf(x), potrs(x));
}

/// With null pivots, no rows are swapped.
template <class T>
prepared_call factor_lu(const vendor_batch<T>& x, int* pivots) {
  return {[x, A = x.pointers(a), pivots] {
    require(SMALTI_BENCH_CUBLAS(getrfBatched)(x.blas(), x.rows(a), A, x.rows(a), pivots, x.info, x.count));
  }};
}

/// A routine without pivoting leaves the pivots' slot empty.
inline int* pivots_of(const device_batch& x) { return x.operands[b].elements() > 0 ? x.get<int>(b) : nullptr; }

template <class T>
prepared_call getrf(const vendor_batch<T>& x) {
  return factor_lu(x, pivots_of(x));
}

template <class T>
prepared_call getrs(const vendor_batch<T>& x) {
  return {[x, A = x.pointers(a), B = x.pointers(c)] {
    int bad_argument = 0;
    require(SMALTI_BENCH_CUBLAS(getrsBatched)(x.blas(), CUBLAS_OP_N, x.rows(a), x.cols(c), A, x.rows(a), pivots_of(x),
                                              B, x.rows(c), &bad_argument, x.count));
  }};
}

template <class T>
prepared_call gesv(const vendor_batch<T>& x) {
  return in_turn(getrf(x), getrs(x));
}

template <class T>
prepared_call matinv(const vendor_batch<T>& x) {
  require_at_most(x.rows(a), 32);
  return {[x, A = x.pointers(a), X = x.pointers(b)] {
    require(SMALTI_BENCH_CUBLAS(matinvBatched)(x.blas(), x.rows(a), A, x.rows(a), X, x.rows(b), x.info, x.count));
  }};
}

/// It factors A in place, and is not charged for the copy that would keep A.
template <class T>
prepared_call getrf_getri(const vendor_batch<T>& x) {
  int* const pivots = x.template spare<int>(static_cast<std::size_t>(x.rows(a)) * x.count);
  const prepared_call getri = {[x, A = x.pointers(a), X = x.pointers(b), pivots] {
    require(
        SMALTI_BENCH_CUBLAS(getriBatched)(x.blas(), x.rows(a), A, x.rows(a), pivots, X, x.rows(b), x.info, x.count));
  }};
  return {in_turn(factor_lu(x, pivots), getri).launch, nullptr, true};
}

template <class T>
prepared_call geqrf(const vendor_batch<T>& x) {
  return {[x, A = x.pointers(a), tau = x.pointers(b)] {
    int bad_argument = 0;
    require(
        SMALTI_BENCH_CUBLAS(geqrfBatched)(x.blas(), x.rows(a), x.cols(a), A, x.rows(a), tau, &bad_argument, x.count));
  }};
}

template <class T>
prepared_call gels(const vendor_batch<T>& x) {
  require_tall(x.rows(a), x.cols(a));
  return {[x, A = x.pointers(a), B = x.pointers(c)] {
    int bad_argument = 0;
    require(SMALTI_BENCH_CUBLAS(gelsBatched)(x.blas(), CUBLAS_OP_N, x.rows(a), x.cols(a), x.cols(c), A, x.rows(a), B,
                                             x.rows(c), &bad_argument, x.info, x.count));
  }};
}

}  // namespace bench::vendor
