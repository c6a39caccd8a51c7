// tf32, double and complex.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(GemmWideFloats);

TEST_P(GemmWideFloats, Real) {
  sweep_gemm(where(), {gemm_of<float, float, float, by_columns, by_columns>(sm::tf32{}),
                       gemm_of<double, double, double, by_rows, by_rows, by_rows>()});
}

#ifdef __CUDACC__

// sm_75 has no tensor cores for double, and its code runs on every later GPU.
TEST_P(GemmWideFloats, TensorCoresAreChosenOnlyIfTheBuildHasThem) {
  if (!where().is_gpu()) GTEST_SKIP() << "Only a GPU runs a build for another.";
  int device = 0;
  int major = 0;
  require(cudaGetDevice(&device));
  require(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
  const std::vector<int> built{__CUDA_ARCH_LIST__};
  const bool has_them =
      std::any_of(built.begin(), built.end(), [&](int arch) { return arch >= 800 && arch / 100 <= major; });
  const buffer<double> memory(where(), 1);  // A plan reads nothing.
  const auto A = sm::matrix<sm::layout::row_major>(memory.data(), 4096, 4096);
  const sm::gemm_plan plan = sm::plan_gemm(sm::device{}, 1, A, A, 0, A);
  EXPECT_EQ(std::string(plan.tiling.name, 4), has_them ? "mma_" : "fma_") << plan.explain();
}

#endif

TEST_P(GemmWideFloats, ComplexWithConjugates) {
  using narrow = sm::complex<float>;
  using wide = sm::complex<double>;
  sweep_gemm(where(), {gemm_of<narrow, narrow, narrow, by_rows | conjugated, by_columns, by_rows>(),
                       gemm_of<wide, wide, wide, by_columns | conjugated, by_rows, by_columns | conjugated>()});
}

}  // namespace
}  // namespace support
