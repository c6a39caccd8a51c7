// Half and bfloat16, in every layout.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(GemmHalves);

#ifdef SMALTI_HAS_NARROW_FLOATS

template <unsigned A, unsigned B>
void sweep_both_outputs(const executor& where) {
  sweep_gemm(where,
             {gemm_of<__half, __half, __half, A, B, by_columns>(), gemm_of<__half, __half, __half, A, B, by_rows>()});
}

TEST_P(GemmHalves, EveryLayout) {
  sweep_both_outputs<by_rows, by_columns>(where());
  sweep_both_outputs<by_columns, by_rows>(where());
#ifdef SMALTI_WIDE_TESTS
  sweep_both_outputs<by_columns, by_columns>(where());
  sweep_both_outputs<by_rows, by_rows>(where());
#endif
}

TEST_P(GemmHalves, OnesAtPointersMovedByOneElement) {
  const buffer<__half> ones(where(), std::vector<__half>(107 * 105 + 1, 1.0F));
  const buffer<__half> C(where(), std::vector<__half>(106, -1.0F));
  const auto A = sm::matrix<sm::layout::row_major>(ones.data() + 1, 1, 107);
  const auto B = sm::matrix(ones.data() + 1, 107, 105);
  ASSERT_TRUE(
      succeeded(run_on(where(), [&](auto e) { return sm::gemm(e, 1, A, B, 0, sm::matrix(C.data() + 1, 1, 105)); })));
  const std::vector<__half> found = C.read();
  for (int j = 0; j < 106; ++j) EXPECT_EQ(static_cast<float>(found[j]), j == 0 ? -1 : 107);
}

#else

TEST_P(GemmHalves, EveryLayout) { GTEST_SKIP() << "The CUDA toolkit's headers were not found."; }

#endif

}  // namespace
}  // namespace support
