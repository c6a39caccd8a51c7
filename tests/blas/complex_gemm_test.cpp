#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

using routine::gemm;

constexpr unsigned flipped = as::transposed | as::conjugated;

SMALTI_EXECUTOR_SUITE(ComplexGemm);

TEST_P(ComplexGemm, InAKernel) {
  const std::vector<subject> free{
      in_kernel<gemm, complex_double, sm::block<>, any_size, flipped, as::padded>(),
      in_kernel<gemm, complex_float, sm::lanes<4>, any_size, as::packed, flipped, as::conjugated>()};
  check(where(), free, run_time_sizes);
  check_at_random(where(), free, 20, 3);
  check(where(), {in_kernel<gemm, complex_double, sm::thread, size<3, 2, 4>>(),
                  in_kernel<gemm, complex_float, sm::warp, size<16, 9, 5>, as::conjugated>(),
                  in_kernel<gemm, complex_double, sm::block<96>, size<35, 20, 3>>(),
                  in_kernel<gemm, complex_float, sm::lanes<8>, size<6, 5, 3>, as::tile | flipped, as::packed,
                            as::tile | as::conjugated>()});
}

TEST_P(ComplexGemm, FromTheHost) {
  check(where(), {from_host<gemm, complex_float, size<8, 8, 8>, flipped>(),
                  from_host<gemm, complex_double, size<7, 12, 3>, as::pointers, as::conjugated>()});
  const std::vector<subject> free{from_host<gemm, complex_float, any_size, flipped, as::padded>(),
                                  from_host<gemm, complex_double, any_size, as::packed, flipped, as::conjugated>()};
  check(where(), free, {{3, 4, 0}, {5, 2, 3}, {33, 18, 17}});
  if (!where().is_gpu() && where().kind != target::random) return;
  setting how;
  how.beta = 0.75;
  for (const subject& tested : free) {
    verify(where(), tested, {33, 65, 17}, how, 50);
    if (where().is_gpu()) verify(where(), tested, {644, 580, 139}, how, 1);
  }
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(ComplexGemm, EveryScope) { check(where(), complex_cover<gemm>::fixed()); }

TEST_P(ComplexGemm, LargestTeams) {
  for (const int count : {3, 100, 300}) {
    verify(where(), from_host<gemm, complex_float, size<37, 37, 37>>(), {}, {}, count);
    verify(where(), from_host<gemm, complex_double, size<37, 37, 37>>(), {}, {}, count);
  }
}
#endif

}  // namespace
}  // namespace support
