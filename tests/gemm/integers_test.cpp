// 8-bit, 4-bit and 1-bit integers. Their products are exact over their whole range.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(GemmIntegers);

TEST_P(GemmIntegers, EveryWidth) {
  sweep_gemm(where(), {gemm_of<signed char, unsigned char, int, by_columns, by_columns>(),
                       gemm_of<sm::int4, sm::uint4, int, by_rows, by_rows, by_rows>(),
                       gemm_of<sm::bit, sm::bit, int>(sm::xor_popcount{}),
                       gemm_of<sm::bit, sm::bit, int, by_columns, by_rows>(sm::and_popcount{})});
}

}  // namespace
}  // namespace support
