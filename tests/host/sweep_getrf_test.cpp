#include "support/sweep.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepGetrf);

TEST_P(SweepGetrf, Float) { sweep<routine::getrf, float>(where()); }
TEST_P(SweepGetrf, Double) { sweep<routine::getrf, double>(where()); }

}  // namespace
}  // namespace support
