// The vendor's eigensolvers and SVDs, with vectors. The Jacobi methods keep their defaults: machine precision, 100
// sweeps at most, and sorted values. All but gesvda overwrite A, and none is charged for the copy that would keep it.
#pragma once

#include "bench/gpu/peers/workspace.hpp"

namespace bench::vendor {

inline constexpr cusolverEigMode_t with_vectors = CUSOLVER_EIG_MODE_VECTOR;
inline constexpr int largest_for_jacobi = 32;
inline constexpr int most_for_jacobi = 65536;

template <class T>
std::function<void()> move_eigenvectors(const vendor_batch<T>& x) {
  return [x] { copy_on_device(x.data[c], x.data[a], x.bytes(a)); };
}

template <class T>
prepared_call syevj(const vendor_batch<T>& x) {
  const int n = x.rows(a);
  require_at_most(n, largest_for_jacobi);
  const auto settings = created(cusolverDnCreateSyevjInfo, cusolverDnDestroySyevjInfo);
  const chunks parts = split(x, most_for_jacobi, [&](int items) {
    int length = 0;
    require(SMALTI_BENCH_PICK(cusolverDnSsyevjBatched_bufferSize, cusolverDnDsyevjBatched_bufferSize,
                              cusolverDnCheevjBatched_bufferSize, cusolverDnZheevjBatched_bufferSize)(
        x.solver(), with_vectors, CUBLAS_FILL_MODE_LOWER, n, x.item(a), n, x.real_item(b), &length, settings.get(),
        items));
    return workspace_bytes<T>(length);
  });
  const auto run = [=](int first, int items) {
    require(SMALTI_BENCH_PICK(cusolverDnSsyevjBatched, cusolverDnDsyevjBatched, cusolverDnCheevjBatched,
                              cusolverDnZheevjBatched)(x.solver(), with_vectors, CUBLAS_FILL_MODE_LOWER, n,
                                                       x.item(a, first), n, x.real_item(b, first), parts.as<T>(),
                                                       parts.length<T>(), x.info + first, settings.get(), items));
  };
  return {[=] { parts.for_each(run); }, move_eigenvectors(x), true};
}

template <class T>
prepared_call xsyev(const vendor_batch<T>& x) {
  constexpr int most = 16384;  // It takes about 260 KB an item, and fails at 65,536 items.
  const int n = x.rows(a);
  const cudaDataType type = SMALTI_BENCH_PICK(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F);
  const cudaDataType real_type = is_single(scalar_of<T>) ? CUDA_R_32F : CUDA_R_64F;
  const auto settings = created(cusolverDnCreateParams, cusolverDnDestroyParams);
  const auto on_host = std::make_shared<std::vector<std::byte>>();
  const chunks parts = split(x, most, [&](int items) {
    std::size_t device_bytes = 0;
    std::size_t host_bytes = 0;
    require(cusolverDnXsyevBatched_bufferSize(x.solver(), settings.get(), with_vectors, CUBLAS_FILL_MODE_LOWER, n, type,
                                              x.item(a), n, real_type, x.real_item(b), type, &device_bytes, &host_bytes,
                                              items));
    on_host->resize(std::max(on_host->size(), host_bytes));
    return device_bytes;
  });
  const auto run = [=](int first, int items) {
    require(cusolverDnXsyevBatched(x.solver(), settings.get(), with_vectors, CUBLAS_FILL_MODE_LOWER, n, type,
                                   x.item(a, first), n, real_type, x.real_item(b, first), type, parts.workspace,
                                   parts.bytes, on_host->data(), on_host->size(), x.info + first, items));
  };
  return {[=] { parts.for_each(run); }, move_eigenvectors(x), true};
}

/// Its U and V are square. So the larger of them goes to spare memory if Smalti's is thin.
template <class T>
prepared_call gesvdj(const vendor_batch<T>& thin) {
  const int m = thin.rows(a);
  const int n = thin.cols(a);
  require_at_most(std::max(m, n), largest_for_jacobi);
  const slot larger = m > n ? b : d;
  vendor_batch<T> x = thin;
  x.operands[larger].cols = x.rows(larger);
  if (m != n) x.data[larger] = x.template spare<T>(x.stride(larger) * x.count);

  const auto settings = created(cusolverDnCreateGesvdjInfo, cusolverDnDestroyGesvdjInfo);
  const chunks parts = split(x, most_for_jacobi, [&](int items) {
    int length = 0;
    require(SMALTI_BENCH_CUSOLVER(gesvdjBatched_bufferSize)(x.solver(), with_vectors, m, n, x.item(a), m,
                                                            x.real_item(c), x.item(b), m, x.item(d), n, &length,
                                                            settings.get(), items));
    return workspace_bytes<T>(length);
  });
  const auto run = [=](int first, int items) {
    require(SMALTI_BENCH_CUSOLVER(gesvdjBatched)(
        x.solver(), with_vectors, m, n, x.item(a, first), m, x.real_item(c, first), x.item(b, first), m,
        x.item(d, first), n, parts.as<T>(), parts.length<T>(), x.info + first, settings.get(), items));
  };
  const auto keep_first_columns = [=] {
    if (m == n) return;
    const std::size_t kept = sizeof(T) * thin.stride(larger);
    check(cudaMemcpy2DAsync(thin.data[larger], kept, x.data[larger], sizeof(T) * x.stride(larger), kept, x.count,
                            cudaMemcpyDeviceToDevice));
  };
  return {[=] { parts.for_each(run); }, keep_first_columns, true};
}

/// It goes through A^H A, so it may well fail the check. It is not asked for its residuals, which cost time.
template <class T>
prepared_call gesvda(const vendor_batch<T>& x) {
  constexpr int most = 8192;
  const int m = x.rows(a);
  const int n = x.cols(a);
  require_tall(m, n);
  const chunks parts = split(x, most, [&](int items) {
    int length = 0;
    require(SMALTI_BENCH_CUSOLVER(gesvdaStridedBatched_bufferSize)(
        x.solver(), with_vectors, n, m, n, x.item(a), m, x.stride(a), x.real_item(c), x.stride(c), x.item(b), m,
        x.stride(b), x.item(d), n, x.stride(d), &length, items));
    return workspace_bytes<T>(length);
  });
  const auto run = [=](int first, int items) {
    require(SMALTI_BENCH_CUSOLVER(gesvdaStridedBatched)(
        x.solver(), with_vectors, n, m, n, x.item(a, first), m, x.stride(a), x.real_item(c, first), x.stride(c),
        x.item(b, first), m, x.stride(b), x.item(d, first), n, x.stride(d), parts.as<T>(), parts.length<T>(),
        x.info + first, nullptr, items));
  };
  return {[=] { parts.for_each(run); }};
}

}  // namespace bench::vendor
