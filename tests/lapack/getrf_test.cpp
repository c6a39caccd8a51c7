#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

using routine::getrf;
using padded = cover<getrf, as::padded>;

SMALTI_EXECUTOR_SUITE(Getrf);

TEST_P(Getrf, StaticSizes) { check(where(), cover<getrf, as::packed, as::raw>::fixed() + cover<getrf>::extreme()); }

TEST_P(Getrf, RunTimeSizes) {
  check(where(), padded::run_time(), {{0, 0}, {0, 3}, {3, 0}, {1, 1}, {1, 4}, {5, 1}, {9, 9}, {7, 18}, {35, 11}});
  check_at_random(where(), padded::run_time(), 20, 3);
  check_block_shapes(where(), padded::run_time(), {13, 13});
  check_mismatches(where(), padded::run_time());
}

TEST_P(Getrf, LayoutsAndShapes) {
  check(where(), {in_kernel<getrf, float, sm::lanes<8>, size<8, 8>, as::row_major | as::padded, as::padded>(),
                  in_kernel<getrf, double, sm::warp, size<40, 3>, as::packed, as::run_time>(),
                  in_kernel<getrf, float, sm::warp, size<3, 40>, as::transposed, as::raw>(),
                  in_kernel<getrf, double, unsynced<sm::block<>>, size<9, 9>, as::row_major | as::run_time>()});
}

TEST_P(Getrf, FirstPivotIsTheFirstOfTheLargest) {
  for (const subject& tested : cover<getrf, as::packed, as::raw>::fixed() + padded::run_time()) {
    const extents size = resolved(tested, {35, 2});
    const int last = size.m - 1;
    const dense unset = filled(std::min(size.m, size.n), 1, 0);
    std::vector<problem> batch(3, {filled(size.m, size.n, 1), unset});
    batch[1][0](last, 0) = -1 - 2 * unit_roundoff(tested.type);  // Larger by one bit
    batch[2][0](1, 0) = -2;
    batch[2][0](last, 0) = 2;
    const std::vector<outcome> found = execute(where(), tested, batch);
    EXPECT_EQ(found[0].operands[1](0), 1) << name_of(tested);
    EXPECT_EQ(found[1].operands[1](0), last + 1) << name_of(tested);
    EXPECT_EQ(found[2].operands[1](0), 2) << name_of(tested);
  }
}

/// Each column is a run of ones or of minus ones, before the rows are shuffled. Elimination keeps every element of such
/// a matrix at 0, 1 or -1, so it is exact, and most steps have a tie.
dense runs_of_ones(extents size, std::mt19937& random) {
  std::vector<int> order(size.m);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  dense A = filled(size.m, size.n, 0);
  for (int j = 0; j < size.n; ++j) {
    const auto [first, last] = std::minmax({random() % size.m, random() % size.m});
    for (auto i = first; i <= last; ++i) A(order[i], j) = j % 3 == 0 ? -1 : 1;
  }
  return A;
}

TEST_P(Getrf, BreaksEveryTieAsLapackDoes) {
  std::mt19937 random(5);  // NOLINT(cert-msc32-c, cert-msc51-cpp): the cases must repeat.
  const std::vector<subject> half_warps{from_host<getrf, double, size<24, 24>>(),
                                        from_host<getrf, float, size<37, 37>>()};
  for (const subject& tested : cover<getrf, as::packed, as::raw>::fixed() + padded::run_time() + half_warps) {
    const extents size = resolved(tested, {19, 19});
    std::vector<problem> batch(3);
    for (problem& each : batch) each = {runs_of_ones(size, random), filled(std::min(size.m, size.n), 1, 0)};
    const std::vector<outcome> found = execute(where(), tested, batch);
    for (std::size_t item = 0; item < batch.size(); ++item) {
      const lu_factors wanted = lu_of(batch[item][0], tested.type);
      EXPECT_EQ(found[item].operands[1], wanted.pivots) << name_of(tested);
      EXPECT_EQ(found[item].operands[0], wanted.packed) << name_of(tested);
      EXPECT_EQ(found[item].result, wanted.info) << name_of(tested);
    }
  }
}

TEST_P(Getrf, NonFiniteAndZeroMatricesGivePivotsInRange) {
  for (const subject& tested : cover<getrf, as::packed, as::raw>::fixed() + padded::run_time()) {
    const extents size = resolved(tested, {8, 8});
    const dense unset = filled(std::min(size.m, size.n), 1, 0);
    std::vector<problem> batch;
    for (const double value : {0.0, not_a_number, infinity}) {
      batch.push_back({filled(size.m, size.n, value), unset});
      batch.push_back({leading(identity(size.m + size.n), size.m, size.n), unset});
      batch.back()[0](1, 1) = value;
    }
    const std::vector<outcome> found = execute(where(), tested, batch);
    EXPECT_EQ(found[0].result, 1) << name_of(tested);
    EXPECT_EQ(found[0].operands[0], batch[0][0]) << name_of(tested);
    EXPECT_EQ(found[1].result, 2) << name_of(tested);
    for (const outcome& item : found) {
      const dense& pivots = item.operands[1];
      for (int k = 0; k < pivots.rows; ++k) {
        ASSERT_TRUE(k < pivots(k) && pivots(k) <= size.m) << name_of(tested) << ": pivot " << k << " is " << pivots(k);
      }
    }
  }
}

}  // namespace
}  // namespace support
