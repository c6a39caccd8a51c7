#include "support/sweep.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepPosv);

TEST_P(SweepPosv, Float) { sweep<routine::posv, float>(where()); }
TEST_P(SweepPosv, Double) { sweep<routine::posv, double>(where()); }

}  // namespace
}  // namespace support
