#include "support/orthogonal.hpp"

namespace support {
namespace {

SMALTI_SWEEP_SUITE(SweepGeqrf);

TEST_P(SweepGeqrf, Float) { sweep_squares<routine::geqrf, float, 1, 8, 16, 32, 50, 128>(where()); }
TEST_P(SweepGeqrf, Double) { sweep_squares<routine::geqrf, double, 2, 13, 64, 200>(where()); }
TEST_P(SweepGeqrf, Complex) { sweep_squares<routine::geqrf, complex_double, 20>(where()); }

}  // namespace
}  // namespace support
