#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/robots.hpp"

namespace support {
namespace {

using routine::gesv;
using routine::getrf;
using routine::getrs;
constexpr unsigned packed = as::packed;

SMALTI_EXECUTOR_SUITE(BatchedLu);

TEST_P(BatchedLu, StaticSizes) {
  check(where(), {from_host<getrf, double, size<3, 3>, packed, as::raw>(), from_host<gesv, float, size<7>>(),
                  from_host<getrs, float, size<8, 2>, packed, as::raw>(), from_host<getrf, float, size<14, 9>>(),
                  from_host<gesv, double, size<18>, packed, as::raw>(), from_host<getrs, double, size<24>>(),
                  from_host<gesv, float, size<33, 2>>(), from_host<getrf, float, size<65, 65>>()});
}

TEST_P(BatchedLu, LayoutsAndKindsOfBatch) {
  check(where(), {from_host<getrf, float, size<5, 8>, as::row_major | as::padded, as::padded>(),
                  from_host<gesv, double, size<6, 2>, as::pointers, as::pointers, as::pointers | as::row_major>(),
                  from_host<gesv, float, size<4>, as::interleaved, as::interleaved, as::interleaved>(),
                  from_host<getrs, double, size<7>, as::transposed, as::transposed>(),
                  from_host<getrs, float, size<6>, as::plain, as::plain>()});
}

TEST_P(BatchedLu, RunTimeSizes) {
  const std::vector<subject> subjects{from_host<getrf, double, any_size, as::pointers | as::padded, as::raw>(),
                                      from_host<getrs, double, any_size, as::padded, packed, as::padded>(),
                                      from_host<gesv, float, any_size, as::padded, as::raw, as::padded>()};
  check(where(), subjects, run_time_sizes);
  check_at_random(where(), subjects, 30, 4);
}

// Each matrix has over 240 KiB, which is more than any GPU's shared memory.
TEST_P(BatchedLu, TooLargeForSharedMemory) {
  verify(where(), from_host<getrf, double, any_size, as::pointers | as::padded, as::raw>(), {180, 180}, {}, 1);
  verify(where(), from_host<getrs, double, any_size, as::padded, packed, as::padded>(), {180, 2}, {}, 1);
  verify(where(), from_host<gesv, float, any_size, as::padded, as::raw, as::padded>(), {250, 2}, {}, 1);
}

TEST_P(BatchedLu, BadPivotsFailOnlyTheirItem) {
  for (const subject& tested : {from_host<getrs, float, size<8, 2>, packed, as::raw>(),
                                from_host<getrs, double, any_size, as::padded, packed, as::padded>()}) {
    std::vector<problem> batch(3, {scaled(identity(8), 2), filled(8, 1, 8), filled(8, 2, 6)});
    batch[1][1](3) = 9;
    const std::vector<outcome> found = execute(where(), tested, batch);
    for (int item = 0; item < 3; ++item) {
      EXPECT_EQ(found[item].result, item == 1 ? -2 : 0) << name_of(tested);
      EXPECT_EQ(found[item].operands[2], filled(8, 2, item == 1 ? 6 : 3)) << name_of(tested);
    }
  }
}

TEST_P(BatchedLu, Robots) {
  check_robot(where(), from_host<gesv, float, size<7>>(), 7);
  check_robot(where(), from_host<gesv, double, size<18>, packed, as::raw>(), 18);
  check_robot(where(), from_host<gesv, float, any_size, as::padded, as::raw, as::padded>(), 37);
}

}  // namespace
}  // namespace support
