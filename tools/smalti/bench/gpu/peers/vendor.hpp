// What the vendor's calls share: handles, device memory, and a batch in the terms that they take.
#pragma once

#include <cublas_v2.h>
#include <cusolverDn.h>

#include <string>
#include <tuple>

#include "bench/gpu/workbench.hpp"

/// The S, D, C or Z form of a function, to suit the T in scope.
#define SMALTI_BENCH_PICK(...) std::get<static_cast<std::size_t>(scalar_of<T>)>(std::make_tuple(__VA_ARGS__))
#define SMALTI_BENCH_CUBLAS(name) SMALTI_BENCH_PICK(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)
#define SMALTI_BENCH_CUSOLVER(name) \
  SMALTI_BENCH_PICK(cusolverDnS##name, cusolverDnD##name, cusolverDnC##name, cusolverDnZ##name)

namespace bench {

inline void require(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  throw job_failure(std::string("cuBLAS reports ") + cublasGetStatusString(status) + ".");
}

inline void require(cusolverStatus_t status) {
  if (status == CUSOLVER_STATUS_SUCCESS) return;
  throw job_failure("cuSOLVER reports status " + std::to_string(static_cast<int>(status)) + ".");
}

template <class Object, class Status>
std::shared_ptr<Object> created(Status (*create)(Object**), Status (*destroy)(Object*)) {
  Object* object = nullptr;
  require(create(&object));
  return {object, destroy};
}

/// Both handles use the default stream, and take alpha and beta from the host.
struct vendor_state {
  std::shared_ptr<cublasContext> blas = created(cublasCreate, cublasDestroy);
  std::shared_ptr<cusolverDnContext> solver = created(cusolverDnCreate, cusolverDnDestroy);
  per_slot<device_buffer> pointers;
  device_buffer workspace;
  device_buffer spare;  // For what the vendor writes and Smalti does not
};

/// T is float, double, cuComplex or cuDoubleComplex.
template <class T>
struct vendor_batch : device_batch {
  vendor_state* state;

  cublasHandle_t blas() const { return state->blas.get(); }
  cusolverDnHandle_t solver() const { return state->solver.get(); }

  int rows(slot which) const { return operands[which].rows; }
  int cols(slot which) const { return operands[which].cols; }
  long long stride(slot which) const { return static_cast<long long>(operands[which].elements()); }
  std::size_t bytes(slot which) const { return sizeof(T) * operands[which].elements() * count; }

  T* item(slot which, int index = 0) const { return get<T>(which) + index * stride(which); }
  real_of<T>* real_item(slot which, int index = 0) const { return get<real_of<T>>(which) + index * stride(which); }

  /// Makes an array in device memory that points at each item.
  T** pointers(slot which) const {
    std::vector<T*> items(count);
    for (int i = 0; i < count; ++i) items[i] = item(which, i);
    state->pointers[which].upload(items);
    return state->pointers[which].template get<T*>();
  }

  template <class Element>
  Element* spare(std::size_t elements) const {
    state->spare.reserve(elements * sizeof(Element));
    return state->spare.template get<Element>();
  }

  static T number(int value) {
    if constexpr (is_complex(scalar_of<T>)) {
      return {static_cast<real_of<T>>(value), 0};
    } else {
      return static_cast<T>(value);
    }
  }
};

inline void require_at_most(int extent, int largest) {
  if (extent > largest) throw job_failure("it takes sizes up to " + std::to_string(largest) + ".");
}

inline void require_tall(int rows, int cols) {
  if (rows < cols) throw job_failure("it takes no wide matrix.");
}

}  // namespace bench
