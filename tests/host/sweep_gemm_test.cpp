#include "support/sweep.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepGemm);

TEST_P(SweepGemm, Float) { sweep<routine::gemm, float>(where()); }
TEST_P(SweepGemm, Double) { sweep<routine::gemm, double>(where()); }

}  // namespace
}  // namespace support
