// cuBLAS batches no product but gemm and gemv, so those stand in for the others, on whole matrices.
#pragma once

#include "bench/gpu/peers/vendor.hpp"

namespace bench::vendor {

/// An operand of a product, and how it is read.
struct term {
  slot which;
  cublasOperation_t op = CUBLAS_OP_N;
};

inline term transpose_of(slot which) { return {which, CUBLAS_OP_T}; }

template <class T>
term adjoint_of(slot which) {
  return {which, is_complex(scalar_of<T>) ? CUBLAS_OP_C : CUBLAS_OP_T};
}

/// result = left right + beta result
template <class T>
void multiply(const vendor_batch<T>& x, term left, term right, int beta, slot result) {
  const T one = x.number(1);
  const T kept = x.number(beta);
  const int depth = left.op == CUBLAS_OP_N ? x.cols(left.which) : x.rows(left.which);
  require(SMALTI_BENCH_CUBLAS(gemmStridedBatched)(x.blas(), left.op, right.op, x.rows(result), x.cols(result), depth,
                                                  &one, x.item(left.which), x.rows(left.which), x.stride(left.which),
                                                  x.item(right.which), x.rows(right.which), x.stride(right.which),
                                                  &kept, x.item(result), x.rows(result), x.stride(result), x.count));
}

/// c = matrix b
template <class T>
void multiply_vector(const vendor_batch<T>& x, term matrix) {
  const T one = x.number(1);
  const T zero = x.number(0);
  const slot m = matrix.which;
  require(SMALTI_BENCH_CUBLAS(gemvStridedBatched)(x.blas(), matrix.op, x.rows(m), x.cols(m), &one, x.item(m), x.rows(m),
                                                  x.stride(m), x.item(b), 1, x.stride(b), &zero, x.item(c), 1,
                                                  x.stride(c), x.count));
}

template <class T>
prepared_call gemm(const vendor_batch<T>& x) {
  return {[x] { multiply(x, {a}, {b}, 0, c); }};
}

template <class T>
prepared_call gemv(const vendor_batch<T>& x) {
  return {[x] { multiply_vector(x, {a}); }};
}

template <class T, bool Conjugates>
prepared_call dot_by_gemm(const vendor_batch<T>& x) {
  return {[x] { multiply(x, Conjugates ? adjoint_of<T>(a) : transpose_of(a), {b}, 0, c); }};
}

template <class T, bool Conjugates>
prepared_call dot_by_gemv(const vendor_batch<T>& x) {
  return {[x] { multiply_vector(x, Conjugates ? adjoint_of<T>(a) : transpose_of(a)); }};
}

template <class T>
prepared_call ger(const vendor_batch<T>& x) {
  return {[x] { multiply(x, {a}, transpose_of(b), 1, c); }};
}

/// syrk has a beta of 0, and syr of 1.
template <class T, int Beta>
prepared_call rank_k(const vendor_batch<T>& x) {
  return {[x] { multiply(x, {a}, adjoint_of<T>(a), Beta, b); }};
}

template <class T, int Beta>
prepared_call rank_2k(const vendor_batch<T>& x) {
  return {[x] {
    multiply(x, {a}, adjoint_of<T>(b), Beta, c);
    multiply(x, {b}, adjoint_of<T>(a), 1, c);
  }};
}

/// For trmm and trmv, which overwrite b. The vendor's product goes elsewhere, and is not charged for the copy back.
template <class T, prepared_call (*Product)(const vendor_batch<T>&)>
prepared_call out_of_place(const vendor_batch<T>& x) {
  vendor_batch<T> wider = x;
  wider.operands[c] = x.operands[b];
  wider.data[c] = x.template spare<T>(x.stride(b) * x.count);
  return {Product(wider).launch, [wider] { copy_on_device(wider.data[b], wider.data[c], wider.bytes(b)); }};
}

}  // namespace bench::vendor
