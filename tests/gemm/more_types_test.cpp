// The pairs of types that the default tests leave out.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(GemmMoreTypes);

TEST_P(GemmMoreTypes, InputsAndOutputs) {
#if defined(SMALTI_WIDE_TESTS) && defined(SMALTI_HAS_NARROW_FLOATS)
  sweep_gemm(where(), {gemm_of<signed char, signed char, signed char>(),
                       gemm_of<unsigned char, unsigned char, float, by_rows, by_columns, by_rows>(),
                       gemm_of<sm::int4, sm::int4, int, by_columns, by_rows>(), gemm_of<sm::uint4, sm::uint4, int>(),
                       gemm_of<__nv_fp8_e4m3, __nv_fp8_e4m3, __nv_bfloat16>(),
                       gemm_of<__nv_fp8_e5m2, __nv_fp8_e5m2, __nv_fp8_e4m3>(), gemm_of<double, double, float>()});
#else
  GTEST_SKIP() << "It needs SMALTI_WIDE_TESTS and the CUDA toolkit's headers.";
#endif
}

}  // namespace
}  // namespace support
