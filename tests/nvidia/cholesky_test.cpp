#include "nvidia/at_vendor.hpp"
#include "support/routines.hpp"

namespace support {
namespace {

using routine::posv;
using routine::potrf;
using routine::potrs;
using routine::trsm;
using sm::nvidia::thread;

SMALTI_EXECUTOR_SUITE(NvidiaCholesky);

TEST_P(NvidiaCholesky, Block) {
  check(where(), {at_vendor<posv, op::posv, float, forced<64>, size<7, 3>, as::upper | as::padded, as::row_major>(),
#ifdef SMALTI_WIDE_TESTS
                  at_vendor<posv, op::posv, double, unsynced<forced<96>>, size<33>, as::row_major, as::padded>(),
                  at_vendor<posv, op::posv, complex_float, forced<32>, size<5, 2>, as::upper | as::conjugated>(),
                  at_vendor<potrf, op::potrf, float, forced<256>, size<64>>(),
                  at_vendor<potrf, op::potrf, double, sm::nvidia::block<32>, size<1>>(),
                  at_vendor<potrs, op::potrs, double, forced<128>, size<12, 5>, as::packed, as::padded>()
#endif
                 });
}

TEST_P(NvidiaCholesky, Triangles) {
  check(where(),
        {at_vendor<trsm, op::trsm, double, forced<32>, size<6, 9>, as::upper | as::unit, as::padded>(),
#ifdef SMALTI_WIDE_TESTS
         at_vendor<trsm, op::trsm, float, forced<128>, size<19, 2>, as::lower | as::transposed, as::row_major>(),
         at_vendor<trsm, op::trsm, complex_double, forced<64>, size<4>, as::lower | as::conjugated>()
#endif
        });
}

#ifdef SMALTI_WIDE_TESTS

TEST_P(NvidiaCholesky, Thread) {
  check(where(), {at_vendor<posv, op::posv, float, thread, size<6>>(),
                  at_vendor<potrf, op::potrf, double, thread, size<4>, as::upper | as::padded>(),
                  at_vendor<potrs, op::potrs, double, thread, size<3>, as::row_major, as::padded>(),
                  at_vendor<trsm, op::trsm, float, thread, size<5, 2>, as::lower>()});
}

TEST_P(NvidiaCholesky, RunTimeSizesAreNative) {
  const std::vector<subject> free{at_vendor<posv, op::posv, float, sm::nvidia::block<64>, any_size>()};
  check(where(), free, {{9, 2}});
  check_mismatches(where(), free);
}

#endif

}  // namespace
}  // namespace support
