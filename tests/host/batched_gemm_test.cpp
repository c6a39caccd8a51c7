#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

using routine::gemm;
constexpr unsigned flip = as::transposed;

template <int N>
using cube = size<N, N, N>;

SMALTI_EXECUTOR_SUITE(BatchedGemm);

TEST_P(BatchedGemm, StaticSizes) {
  check(where(),
        {from_host<gemm, float, cube<3>>(), from_host<gemm, double, cube<7>>(), from_host<gemm, float, cube<16>>(),
         from_host<gemm, double, cube<18>>(), from_host<gemm, float, cube<37>>(), from_host<gemm, double, cube<64>>(),
         from_host<gemm, float, size<14, 7, 20>>(), from_host<gemm, double, size<3, 2, 0>>()});
}

TEST_P(BatchedGemm, LayoutsAndKindsOfBatch) {
  check(where(), {from_host<gemm, float, size<12, 8, 4>, flip, as::padded, as::padded>(),
                  from_host<gemm, double, size<17, 24, 9>, as::packed, flip, as::row_major>(),
                  from_host<gemm, float, cube<8>, as::pointers, as::pointers, as::pointers>(),
                  from_host<gemm, double, cube<4>, as::interleaved, as::interleaved, as::interleaved>(),
                  from_host<gemm, float, cube<6>, as::plain, as::pointers, as::interleaved>()});
}

// A product takes other kernels as the batch grows.
TEST_P(BatchedGemm, EnoughItemsToFillTheGpu) {
  if (!where().is_gpu() && where().kind != target::random) GTEST_SKIP() << "One of the simulator's orders is enough.";
  setting how;
  how.beta = 0.75;
  verify(where(), from_host<gemm, double, cube<64>>(), {}, how, 101);
  for (const int count : {101, 259}) verify(where(), from_host<gemm, float, cube<37>>(), {}, how, count);
  verify(where(), from_host<gemm, double, cube<18>>(), {}, how, 259);
  verify(where(), from_host<gemm, float, size<48, 35, 67>>(), {}, how, 101);
  verify(where(), from_host<gemm, float, any_size>(), {37, 65, 19}, how, 101);
}

TEST_P(BatchedGemm, RunTimeSizes) {
  const std::vector<subject> subjects{
      from_host<gemm, float, any_size>(),
      from_host<gemm, double, any_size, as::pointers | flip, as::padded, as::pointers>()};
  check(where(), subjects, run_time_sizes);
  check_at_random(where(), subjects, 40, 4);
}

}  // namespace
}  // namespace support
