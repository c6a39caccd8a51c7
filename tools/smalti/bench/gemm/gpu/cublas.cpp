// cuBLAS and cuBLASLt as peers.
#include <cublasLt.h>
#include <fmt/core.h>

#include <array>

#include "bench/gemm/gpu/peers.hpp"
#include "bench/gpu/peers/vendor.hpp"

namespace bench::profiler {
namespace {

constexpr std::size_t workspace_bytes = std::size_t{256} << 20;  // NVIDIA advises 32 MiB for Hopper.
constexpr int most_algorithms = 16;

struct libraries {
  std::shared_ptr<cublasContext> blas = created(cublasCreate, cublasDestroy);
  std::shared_ptr<cublasLtContext> lt = created(cublasLtCreate, cublasLtDestroy);
  device_buffer workspace;

  libraries() {
    workspace.reserve(workspace_bytes);
    require(cublasSetWorkspace(blas.get(), workspace.get(), workspace_bytes));
    require(cublasSetMathMode(blas.get(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
  }
};

/// The handles last as long as a contender does, and so end before the CUDA runtime.
std::shared_ptr<libraries> shared_libraries() {
  static std::weak_ptr<libraries> known;
  std::shared_ptr<libraries> held = known.lock();
  if (!held) known = held = std::make_shared<libraries>();
  return held;
}

cudaDataType data_type(element type) {
  constexpr cudaDataType types[] = {CUDA_R_16F, CUDA_R_16BF, CUDA_R_8F_E4M3, CUDA_R_8F_E5M2, CUDA_R_32F,
                                    CUDA_R_64F, CUDA_C_32F,  CUDA_C_64F,     CUDA_R_8I};
  return type == element::s32 ? CUDA_R_32I : types[static_cast<int>(type)];
}

bool is_known(const signature& types) { return !encoding_of(types.input).is_integer() || types.input == element::s8; }

cublasComputeType_t compute_type(const signature& types) {
  if (types.sums == arithmetic::tf32) return CUBLAS_COMPUTE_32F_FAST_TF32;
  if (types.sums == arithmetic::half_sums) return CUBLAS_COMPUTE_16F;
  if (types.output == element::s32) return CUBLAS_COMPUTE_32I;
  return encoding_of(types.input).fraction_bits == 52 ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F;
}

element factor_type(const signature& types) {
  if (types.sums == arithmetic::half_sums) return element::f16;
  return encoding_of(types.output).bits == 16 ? element::f32 : types.output;
}

struct factor {
  alignas(16) std::byte bytes[sizeof(number)] = {};

  factor(const signature& types, double value) { write_element(factor_type(types), bytes, 0, value); }
};

cublasOperation_t operation(const storage& operand) { return operand.is_row_major ? CUBLAS_OP_T : CUBLAS_OP_N; }

std::shared_ptr<cublasLtMatrixLayoutOpaque_t> lt_layout(const storage& operand) {
  const auto [rows, cols] =
      operand.is_row_major ? std::pair(operand.cols, operand.rows) : std::pair(operand.rows, operand.cols);
  auto made = std::make_shared<cublasLtMatrixLayoutOpaque_t>();
  require(cublasLtMatrixLayoutInit(made.get(), data_type(operand.type), rows, cols, operand.ld()));
  if (operand.count == 1) return made;
  const std::int64_t stride = operand.stride();
  require(
      cublasLtMatrixLayoutSetAttribute(made.get(), CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &operand.count, sizeof(int)));
  require(cublasLtMatrixLayoutSetAttribute(made.get(), CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride,
                                           sizeof stride));
  return made;
}

/// Fast accumulation of fp8 is off unless it is asked for.
std::shared_ptr<cublasLtMatmulDescOpaque_t> lt_description(const product& work) {
  auto made = std::make_shared<cublasLtMatmulDescOpaque_t>();
  require(cublasLtMatmulDescInit(made.get(), compute_type(work.types), data_type(factor_type(work.types))));
  const cublasOperation_t a = operation(work.a());
  const cublasOperation_t b = operation(work.b());
  require(cublasLtMatmulDescSetAttribute(made.get(), CUBLASLT_MATMUL_DESC_TRANSA, &a, sizeof a));
  require(cublasLtMatmulDescSetAttribute(made.get(), CUBLASLT_MATMUL_DESC_TRANSB, &b, sizeof b));
  return made;
}

}  // namespace

std::vector<contender> cublas_contenders(const product& work) {
  const bool is_fp8 = work.types.input == element::e4m3 || work.types.input == element::e5m2;
  if (!is_known(work.types) || is_fp8) return {};
  const auto launch = [work, held = shared_libraries(), alpha = factor(work.types, work.alpha),
                       beta = factor(work.types, work.beta)](const pointers& at) {
    const storage A = work.a(), B = work.b(), C = work.c();
    const cudaDataType in = data_type(A.type), out = data_type(C.type);
    const auto lda = static_cast<int>(A.ld()), ldb = static_cast<int>(B.ld()), ldc = static_cast<int>(C.ld());
    if (work.batch == 1) {
      require(cublasGemmEx(held->blas.get(), operation(A), operation(B), work.m, work.n, work.k, alpha.bytes, at.a, in,
                           lda, at.b, in, ldb, beta.bytes, at.c, out, ldc, compute_type(work.types),
                           CUBLAS_GEMM_DEFAULT));
    } else {
      require(cublasGemmStridedBatchedEx(held->blas.get(), operation(A), operation(B), work.m, work.n, work.k,
                                         alpha.bytes, at.a, in, lda, A.stride(), at.b, in, ldb, B.stride(), beta.bytes,
                                         at.c, out, ldc, C.stride(), work.batch, compute_type(work.types),
                                         CUBLAS_GEMM_DEFAULT));
    }
  };
  return {{"cuBLAS", launch}};
}

std::vector<contender> cublaslt_contenders(const product& work) {
  if (!is_known(work.types)) return {};
  const auto held = shared_libraries();
  const auto description = lt_description(work);
  const auto A = lt_layout(work.a()), B = lt_layout(work.b()), C = lt_layout(work.c());
  cublasLtMatmulPreferenceOpaque_t preference;
  require(cublasLtMatmulPreferenceInit(&preference));
  require(cublasLtMatmulPreferenceSetAttribute(&preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &workspace_bytes,
                                               sizeof workspace_bytes));
  std::array<cublasLtMatmulHeuristicResult_t, most_algorithms> found{};
  int count = 0;
  const cublasStatus_t status =
      cublasLtMatmulAlgoGetHeuristic(held->lt.get(), description.get(), A.get(), B.get(), C.get(), C.get(), &preference,
                                     most_algorithms, found.data(), &count);
  if (status == CUBLAS_STATUS_NOT_SUPPORTED || status == CUBLAS_STATUS_INVALID_VALUE) return {};
  require(status);

  const factor alpha(work.types, work.alpha), beta(work.types, work.beta);
  std::vector<contender> all;
  for (int rank = 0; rank < count; ++rank) {
    all.push_back({fmt::format("cuBLASLt #{}", rank + 1), [=, algorithm = found[rank].algo](const pointers& at) {
                     require(cublasLtMatmul(held->lt.get(), description.get(), alpha.bytes, at.a, A.get(), at.b,
                                            B.get(), beta.bytes, at.c, C.get(), at.c, C.get(), &algorithm,
                                            held->workspace.get(), workspace_bytes, nullptr));
                   }});
  }
  return all;
}

}  // namespace bench::profiler
