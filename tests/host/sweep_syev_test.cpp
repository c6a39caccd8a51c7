#include "support/orthogonal.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepSyev);

TEST_P(SweepSyev, Float) { sweep_squares<routine::syev, float, 1, 8, 16, 32, 50, 128>(where()); }
TEST_P(SweepSyev, Double) { sweep_squares<routine::syev, double, 2, 13, 64, 96, 200>(where()); }
TEST_P(SweepSyev, Complex) { sweep_squares<routine::syev, complex_double, 20>(where()); }

}  // namespace
}  // namespace support
