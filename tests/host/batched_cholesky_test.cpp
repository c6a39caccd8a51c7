#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/robots.hpp"

namespace support {
namespace {

using routine::posv;
using routine::potrf;
using routine::potrs;

SMALTI_EXECUTOR_SUITE(BatchedCholesky);

TEST_P(BatchedCholesky, StaticSizes) {
  check(where(), {from_host<potrf, float, size<3>>(), from_host<posv, float, size<7>>(),
                  from_host<potrs, double, size<6>>(), from_host<potrf, double, size<16>>(),
                  from_host<posv, float, size<8, 3>>(), from_host<posv, double, size<18>>(),
                  from_host<potrs, float, size<24, 2>>(), from_host<posv, float, size<37>>(),
                  from_host<potrf, double, size<65>>(), from_host<potrs, double, size<32>>()});
}

TEST_P(BatchedCholesky, LayoutsAndKindsOfBatch) {
  check(where(), {from_host<potrf, float, size<8>, as::upper | as::padded>(),
                  from_host<posv, double, size<6, 2>, as::row_major, as::row_major>(),
                  from_host<posv, float, size<6>, as::pointers, as::pointers>(),
                  from_host<posv, double, size<4>, as::interleaved, as::interleaved>(),
                  from_host<potrs, float, size<7>, as::plain | as::upper, as::interleaved>(),
                  from_host<potrf, double, size<5>, as::plain>()});
}

TEST_P(BatchedCholesky, RunTimeSizes) {
  const std::vector<subject> subjects{from_host<potrf, float, any_size, as::pointers | as::upper | as::padded>(),
                                      from_host<potrs, float, any_size, as::interleaved, as::interleaved>(),
                                      from_host<posv, double, any_size, as::padded, as::padded>()};
  check(where(), subjects, run_time_sizes);
  check_at_random(where(), subjects, 30, 4);
}

// At 8 n^2 bytes, this matrix is larger than any GPU's shared memory.
TEST_P(BatchedCholesky, TooLargeForSharedMemory) {
  verify(where(), from_host<posv, double, any_size, as::padded, as::padded>(), {180, 2}, {}, 1);
}

TEST_P(BatchedCholesky, Robots) {
  check_robot(where(), from_host<posv, float, size<7>>(), 7);
  check_robot(where(), from_host<posv, double, size<18>>(), 18);
  check_robot(where(), from_host<posv, float, size<37>>(), 37);
  for (const int n : {7, 37}) check_robot(where(), from_host<posv, double, any_size, as::padded, as::padded>(), n);
}

}  // namespace
}  // namespace support
