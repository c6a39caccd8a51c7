// The schedules: every kind of batch, both reductions of split-K, and the workspace.
#include "support/gemm_subjects.hpp"

namespace support {
namespace {

std::vector<gemm_subject> subjects() {
  std::vector<gemm_subject> all{gemm_of<float, float, float, by_columns, by_columns, by_columns, takes::everything>()};
#if defined(SMALTI_WIDE_TESTS) && defined(SMALTI_HAS_NARROW_FLOATS)
  all.push_back(gemm_of<__half, __half, float, by_rows, by_rows, by_rows, takes::everything>());
  all.push_back(gemm_of<sm::int4, sm::uint4, int, by_rows, by_rows, by_columns, takes::everything>());
#endif
  return all;
}

SMALTI_EXECUTOR_SUITE(GemmBatches);

TEST_P(GemmBatches, EveryKindAlignedAndNot) {
  for (const gemm_subject& tested : subjects()) {
    for (const items kind : {items::strided, items::shared_b, items::pointers, items::group}) {
      gemm_case given{70, 41, 50, 5, kind, 32};
      EXPECT_GT(check_every_tiling(where(), tested, given), 0);
      given.padding = given.offset = 1;
      given.alpha = -2;
      given.beta = 3;
      given.splits = 2;
      given.reduction =
          kind == items::shared_b || kind == items::group ? sm::reduction::serial : sm::reduction::parallel;
      EXPECT_GT(check_every_tiling(where(), tested, given), 0);
    }
  }
}

TEST_P(GemmBatches, AGroupOfMoreItemsThanOneLaunchDescribes) {
  for (const gemm_subject& tested : subjects()) {
    gemm_case given{9, 7, 130, 70, items::group, 32};
    check_gemm(where(), tested, given);
    given.splits = 3;
    check_gemm(where(), tested, given);
  }
}

TEST_P(GemmBatches, NothingToMultiplyOnlyScalesC) {
  for (const gemm_subject& tested : subjects()) {
    for (const items kind : {items::strided, items::pointers, items::group}) {
      gemm_case given{67, 35, 0, 4, kind};
      given.beta = 2;
      check_gemm(where(), tested, given);
      given.k = 9;
      given.alpha = 0;  // A and B are then NaN.
      check_gemm(where(), tested, given);
      given.beta = 0;
      check_gemm(where(), tested, given);
    }
  }
}

// The simulator's orders differ in which block comes last, as runs on a GPU do.
TEST_P(GemmBatches, SplitKGivesTheSameBitsEveryTime) {
  const executor other =
      where().is_gpu() ? where() : executor{where().kind == target::forward ? target::backward : target::forward};
  for (const gemm_subject& tested : subjects()) {
    for (const sm::reduction reduction : {sm::reduction::serial, sm::reduction::parallel}) {
      gemm_case given{35, 33, where().is_gpu() ? 20000 : 1200};
      given.is_random = true;
      given.splits = where().is_gpu() ? 150 : 19;
      given.reduction = reduction;
      const std::vector<unsigned char> first = check_gemm(where(), tested, given);
      for (int round = 0; round < (where().is_gpu() ? 3 : 1); ++round)
        EXPECT_TRUE(check_gemm(other, tested, given) == first);
    }
  }
}

TEST_P(GemmBatches, TheWorkspaceThatThePlanNamesIsEnough) {
  for (const gemm_subject& tested : subjects()) {
    for (const sm::reduction reduction : {sm::reduction::serial, sm::reduction::parallel}) {
      gemm_case given{67, 35, 300, 2};
      given.offset = 1;
      given.splits = 3;
      given.reduction = reduction;
      given.supplies_workspace = true;
      EXPECT_GT(check_every_tiling(where(), tested, given), 0);
    }
  }
}

}  // namespace
}  // namespace support
