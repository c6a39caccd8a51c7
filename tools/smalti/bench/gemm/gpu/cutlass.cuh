// CUTLASS as the peer for 4-bit and 1-bit products, which cuBLAS lacks. Its only kernels for them are those of sm_80.
#pragma once

// CUTLASS leaves XOR out on sm_90, where the instruction is deprecated but still works.
#if __CUDA_ARCH__ == 900
#define CUTLASS_ARCH_MMA_B1_XOR_SM80_ENABLED
#endif

#include <cutlass/gemm/device/gemm_universal.h>

#include <string>

#include "bench/gemm/gpu/peers.hpp"
#include "bench/gpu/runtime.hpp"
#include "bench/problems.hpp"

namespace bench::profiler {

template <element Input>
using cutlass_element =
    std::conditional_t<Input == element::b1, cutlass::uint1b_t,
                       std::conditional_t<Input == element::s4, cutlass::int4b_t, cutlass::uint4b_t>>;

template <arithmetic Sums>
using cutlass_operation = std::conditional_t<
    Sums == arithmetic::plain, cutlass::arch::OpMultiplyAddSaturate,
    std::conditional_t<Sums == arithmetic::xor_popcount, cutlass::arch::OpXorPopc, cutlass::arch::OpAndPopc>>;

/// A tile of M x N, with warps of 64 x 64, which takes `Bytes` of k in each stage.
template <element Input, arithmetic Sums, int M, int N, int Bytes, int Stages>
contender cutlass_contender(const product& work) {
  using namespace cutlass::gemm;
  using T = cutlass_element<Input>;
  constexpr int per_byte = 8 / cutlass::sizeof_bits<T>::value;
  constexpr int depth = Bytes * per_byte;
  using kernel = device::GemmUniversal<
      T, cutlass::layout::RowMajor, T, cutlass::layout::ColumnMajor, int, cutlass::layout::ColumnMajor, int,
      cutlass::arch::OpClassTensorOp, cutlass::arch::Sm80, GemmShape<M, N, depth>, GemmShape<64, 64, depth>,
      GemmShape<16, 8, 32 * per_byte>, cutlass::epilogue::thread::LinearCombination<int, 4, int, int>,
      threadblock::GemmIdentityThreadblockSwizzle<8>, Stages, 16 * per_byte, 16 * per_byte, cutlass_operation<Sums>>;

  const auto launch = [work](const pointers& at) {
    const storage A = work.a(), B = work.b(), C = work.c();
    // It counts a leading dimension in elements, but the batch stride of packed ones in bytes.
    const typename kernel::Arguments arguments(
        work.batch == 1 ? GemmUniversalMode::kGemm : GemmUniversalMode::kBatched, {work.m, work.n, work.k}, work.batch,
        {static_cast<int>(work.alpha), static_cast<int>(work.beta)}, at.a, at.b, at.c, at.c, A.stride() / per_byte,
        B.stride() / per_byte, C.stride(), C.stride(), A.ld(), B.ld(), C.ld(), C.ld());
    cutlass::Status status = kernel::can_implement(arguments);
    if (status == cutlass::Status::kSuccess) status = kernel()(arguments);
    if (status != cutlass::Status::kSuccess) {
      throw job_failure(std::string("CUTLASS reports ") + cutlassGetStatusString(status) + ".");
    }
  };
  using std::to_string;
  return {"CUTLASS " + to_string(M) + "x" + to_string(N) + "x" + to_string(depth) + "/" + to_string(Stages), launch};
}

template <element Input, arithmetic Sums>
std::vector<contender> cutlass_contenders(const product& work) {
  if (gpu_sm() < 80 || gpu_sm() > 90) return {};  // On the others they trap.
  if (!(work.types == signature{Input, element::s32, Sums} && work.row_major == layout{true, false, false})) return {};
  return {cutlass_contender<Input, Sums, 128, 256, 64, 3>(work), cutlass_contender<Input, Sums, 256, 128, 128, 3>(work),
          cutlass_contender<Input, Sums, 128, 128, 64, 5>(work),
          cutlass_contender<Input, Sums, 128, 128, 128, 3>(work)};
}

template <element Input, arithmetic Sums>
bool enrol_cutlass() noexcept {
  cutlass_libraries().push_back(cutlass_contenders<Input, Sums>);
  return true;
}

}  // namespace bench::profiler
