#include "support/sweep.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepPotrf);

TEST_P(SweepPotrf, Float) { sweep<routine::potrf, float>(where()); }
TEST_P(SweepPotrf, Double) { sweep<routine::potrf, double>(where()); }

}  // namespace
}  // namespace support
