#include "bench/gpu/peers.hpp"

#include <cublas_v2.h>
#include <cusolverDn.h>
#include <fmt/core.h>

#include <map>

#include "bench/gpu/runtime.hpp"
#include "bench/problems.hpp"

namespace bench {
namespace {

void require(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw job_failure(fmt::format("cuBLAS: {}.", cublasGetStatusString(status)));
}

void require(cusolverStatus_t status) {
  if (status != CUSOLVER_STATUS_SUCCESS)
    throw job_failure(fmt::format("cuSOLVER: status {}.", static_cast<int>(status)));
}

/// A batch as the vendor takes it. Both handles use the default stream.
template <class T>
struct vendor_batch {
  cublasHandle_t blas;
  cusolverDnHandle_t solver;
  device_batch x;
  T** a_pointers;
  T** b_pointers;
  int* argument_info;

  static constexpr T one = 1;
  static constexpr T zero = 0;

  template <class Float, class Double>
  static auto pick(Float for_float, Double for_double) {
    return std::get < scalar_of<T> == scalar::f32 ? 0 : 1 > (std::pair(for_float, for_double));
  }

  int rows(slot which) const { return x.operands[which].rows; }
  int cols(slot which) const { return x.operands[which].cols; }
  long long stride(slot which) const { return static_cast<long long>(x.operands[which].elements()); }

  void gemm() const {
    require(pick(cublasSgemmStridedBatched, cublasDgemmStridedBatched)(
        blas, CUBLAS_OP_N, CUBLAS_OP_N, rows(c), cols(c), cols(a), &one, x.get<T>(a), rows(a), stride(a), x.get<T>(b),
        rows(b), stride(b), &zero, x.get<T>(c), rows(c), stride(c), x.count));
  }

  void gemv() const {
    require(pick(cublasSgemvStridedBatched, cublasDgemvStridedBatched)(
        blas, CUBLAS_OP_N, rows(a), cols(a), &one, x.get<T>(a), rows(a), stride(a), x.get<T>(b), 1, stride(b), &zero,
        x.get<T>(c), 1, stride(c), x.count));
  }

  void trsm() const {
    require(pick(cublasStrsmBatched, cublasDtrsmBatched)(blas, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N,
                                                         CUBLAS_DIAG_NON_UNIT, rows(b), cols(b), &one, a_pointers,
                                                         rows(a), b_pointers, rows(b), x.count));
  }

  void potrf() const {
    require(pick(cusolverDnSpotrfBatched, cusolverDnDpotrfBatched)(solver, CUBLAS_FILL_MODE_LOWER, rows(a), a_pointers,
                                                                   rows(a), x.info, x.count));
  }

  void potrs() const {
    require(pick(cusolverDnSpotrsBatched, cusolverDnDpotrsBatched)(
        solver, CUBLAS_FILL_MODE_LOWER, rows(a), 1, a_pointers, rows(a), b_pointers, rows(b), argument_info, x.count));
  }

  void getrf() const {
    require(pick(cublasSgetrfBatched, cublasDgetrfBatched)(blas, rows(a), a_pointers, rows(a), x.get<int>(pivots),
                                                           x.info, x.count));
  }

  void getrs() const {
    int bad_argument = 0;  // On the host, unlike cuSOLVER's. The status reports the same.
    require(pick(cublasSgetrsBatched, cublasDgetrsBatched)(blas, CUBLAS_OP_N, rows(a), cols(b), a_pointers, rows(a),
                                                           x.get<int>(pivots), b_pointers, rows(b), &bad_argument,
                                                           x.count));
  }
};

template <class T>
peer_call find_peer(std::string_view op, const vendor_batch<T>& batch) {
  using v = vendor_batch<T>;
  struct entry {
    const char* name;
    std::vector<void (v::*)() const> steps;
  };
  static const std::map<std::string_view, entry> table = {
      {"gemm", {"cuBLAS gemmStridedBatched", {&v::gemm}}},
      {"gemv", {"cuBLAS gemvStridedBatched", {&v::gemv}}},
      {"trsm", {"cuBLAS trsmBatched", {&v::trsm}}},
      {"potrf", {"cuSOLVER potrfBatched", {&v::potrf}}},
      {"potrs", {"cuSOLVER potrsBatched", {&v::potrs}}},
      {"posv", {"cuSOLVER potrfBatched+potrsBatched", {&v::potrf, &v::potrs}}},
      {"getrf", {"cuBLAS getrfBatched", {&v::getrf}}},
      {"getrs", {"cuBLAS getrsBatched", {&v::getrs}}},
      {"gesv", {"cuBLAS getrfBatched+getrsBatched", {&v::getrf, &v::getrs}}},
  };
  const entry* const found = &table.at(op);
  return {found->name, [found, batch] {
            for (const auto step : found->steps) (batch.*step)();
          }};
}

}  // namespace

struct peers::state {
  std::unique_ptr<cublasContext, decltype(&cublasDestroy)> blas{nullptr, cublasDestroy};
  std::unique_ptr<cusolverDnContext, decltype(&cusolverDnDestroy)> solver{nullptr, cusolverDnDestroy};
  per_slot<device_buffer> pointers;
  device_buffer argument_info;

  template <class T>
  T** point_at(const device_batch& x, slot which) {
    const std::size_t stride = x.operands[which].elements();
    std::vector<T*> items(stride > 0 ? x.count : 0);
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = x.get<T>(which) + i * stride;
    pointers[which].upload(items);
    return pointers[which].get<T*>();
  }

  template <class T>
  vendor_batch<T> describe(const device_batch& x) {
    return {blas.get(), solver.get(), x, point_at<T>(x, a), point_at<T>(x, b), argument_info.get<int>()};
  }
};

peers::peers() : state_(std::make_unique<state>()) {
  cublasHandle_t blas = nullptr;
  require(cublasCreate(&blas));
  state_->blas.reset(blas);
  require(cublasSetMathMode(blas, CUBLAS_DEFAULT_MATH));  // Every fast path that keeps the precision, so no TF32
  cusolverDnHandle_t solver = nullptr;
  require(cusolverDnCreate(&solver));
  state_->solver.reset(solver);
  state_->argument_info.reserve(sizeof(int));
}

peers::~peers() = default;

peer_call peers::prepare(const job& work, const device_batch& batch) {
  if (work.type == scalar::f32) return find_peer(work.op->name, state_->describe<float>(batch));
  return find_peer(work.op->name, state_->describe<double>(batch));
}

}  // namespace bench
