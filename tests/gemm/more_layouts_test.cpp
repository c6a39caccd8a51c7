// The layouts of float, double and complex that the default tests leave out.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(GemmMoreLayouts);

#ifdef SMALTI_WIDE_TESTS

template <class T>
std::vector<gemm_subject> other_layouts() {
  return {gemm_of<T, T, T, by_rows, by_columns>(), gemm_of<T, T, T, by_columns, by_rows>(),
          gemm_of<T, T, T, by_rows, by_rows>()};
}

TEST_P(GemmMoreLayouts, Float) { sweep_gemm(where(), other_layouts<float>()); }
TEST_P(GemmMoreLayouts, Double) { sweep_gemm(where(), other_layouts<double>()); }

TEST_P(GemmMoreLayouts, Complex) {
  using narrow = sm::complex<float>;
  using wide = sm::complex<double>;
  sweep_gemm(where(), {gemm_of<narrow, narrow, narrow, by_columns | conjugated, by_rows | conjugated>(),
                       gemm_of<wide, wide, wide, by_rows | conjugated, by_columns>()});
}

#else

TEST_P(GemmMoreLayouts, Float) { GTEST_SKIP() << "It needs SMALTI_WIDE_TESTS."; }

#endif

}  // namespace
}  // namespace support
