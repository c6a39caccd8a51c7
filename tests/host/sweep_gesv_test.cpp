#include "support/sweep.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepGesv);

TEST_P(SweepGesv, Float) { sweep<routine::gesv, float>(where()); }
TEST_P(SweepGesv, Double) { sweep<routine::gesv, double>(where()); }

}  // namespace
}  // namespace support
