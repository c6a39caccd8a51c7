#include "support/orthogonal.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepGesvd);

TEST_P(SweepGesvd, Float) { sweep_squares<routine::gesvd, float, 1, 8, 16, 32, 50, 128>(where()); }
TEST_P(SweepGesvd, Double) { sweep_squares<routine::gesvd, double, 2, 13, 64, 200>(where()); }
TEST_P(SweepGesvd, Complex) { sweep_squares<routine::gesvd, complex_double, 20>(where()); }

}  // namespace
}  // namespace support
