#include "nvidia/at_vendor.hpp"
#include "support/orthogonal.hpp"

namespace support {
namespace {

using routine::gels;

SMALTI_EXECUTOR_SUITE(NvidiaQr);

TEST_P(NvidiaQr, Overdetermined) {
  check(where(), {at_vendor<gels, op::gels, float, forced<64>, size<11, 2, 4>, as::padded>()});
}

#ifdef SMALTI_WIDE_TESTS

using routine::geqrf;
using sm::nvidia::thread;

TEST_P(NvidiaQr, Factors) {
  check(where(), {at_vendor<geqrf, op::geqrf, double, forced<128>, size<34, 1, 20>>(),
                  at_vendor<geqrf, op::geqrf, float, forced<32>, size<3, 1, 7>, as::row_major, as::padded>(),
                  at_vendor<geqrf, op::geqrf, float, thread, size<5, 1, 3>>()});
}

TEST_P(NvidiaQr, OtherSystems) {
  check(where(), {at_vendor<gels, op::gels, double, forced<32>, size<3, 2, 8>, as::packed, as::packed, as::row_major>(),
                  at_vendor<gels, op::gels, complex_float, forced<64>, size<4, 1, 6>>(),
                  at_vendor<gels, op::gels, double, thread, size<5, 1, 3>>(),
                  at_vendor<gels, op::gels, float, thread, size<2, 1, 4>>()});
}

#endif

}  // namespace
}  // namespace support
