// bfloat16, fp8, and sums in half precision.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(GemmNarrowFloats);

TEST_P(GemmNarrowFloats, EveryType) {
#ifdef SMALTI_HAS_NARROW_FLOATS
  sweep_gemm(where(), {gemm_of<__nv_bfloat16, __nv_bfloat16, __nv_bfloat16, by_columns, by_columns>(),
                       gemm_of<__nv_fp8_e4m3, __nv_fp8_e5m2, float, by_rows, by_rows, by_rows>(),
                       gemm_of<__half, __half, __half>(sm::half_sums{})});
#else
  GTEST_SKIP() << "The CUDA toolkit's headers were not found.";
#endif
}

}  // namespace
}  // namespace support
