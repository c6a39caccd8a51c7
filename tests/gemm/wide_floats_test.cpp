// tf32, double and complex.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(GemmWideFloats);

TEST_P(GemmWideFloats, Real) {
  sweep_gemm(where(), {gemm_of<float, float, float, by_columns, by_columns>(sm::tf32{}),
                       gemm_of<double, double, double, by_rows, by_rows, by_rows>()});
}

TEST_P(GemmWideFloats, ComplexWithConjugates) {
  using narrow = sm::complex<float>;
  using wide = sm::complex<double>;
  sweep_gemm(where(), {gemm_of<narrow, narrow, narrow, by_rows | conjugated, by_columns, by_rows>(),
                       gemm_of<wide, wide, wide, by_columns | conjugated, by_rows, by_columns | conjugated>()});
}

}  // namespace
}  // namespace support
