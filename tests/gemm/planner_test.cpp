// The planner and the schedule, on made-up tilings and with no GPU.
#include <gmock/gmock.h>

#include <random>
#include <set>
#include <tuple>

#include <smalti/gemm/planner.hpp>

namespace smalti::detail::matmul {
namespace {

using testing::HasSubstr;

constexpr gemm_tiling made_up(const char* name, int side, float teraflops) {
  gemm_tiling tiling{name, side, side, 64, 128, 4, 48 * 1024};
  tiling.teraflops = teraflops;
  return tiling;
}

constexpr std::array<gemm_tiling, 3> tilings = [] {
  std::array<gemm_tiling, 3> all{made_up("new", 256, 700), made_up("large", 128, 350), made_up("small", 32, 100)};
  all[0].least_sm = 90;
  all[0].shared_bytes = 200 * 1024;
  all[0].reads_mn_major = all[0].reads_scattered = false;
  all[2].alignment = 2;
  return all;
}();

struct GemmPlanner : testing::Test {
  product_description product{{4096, 4096, 4096}, 1, 1, {}, 16, 4, 2, false, false, {}, {}};
  gpu_description gpu;
  wishes wanted;
  unsigned built = ~0U;

  gemm_plan plan() const { return planner(product, gpu, wanted, {tilings.data(), 3}, built).plan(); }
};

TEST_F(GemmPlanner, ALargeProductTakesTheFastestTilingAndNoWorkspace) {
  EXPECT_STREQ(plan().tiling.name, "new");
  EXPECT_EQ(plan().blocks, 132);
  EXPECT_EQ(plan().splits, 1);
  EXPECT_EQ(plan().workspace_bytes, 0U);
  EXPECT_THAT(plan().explain(), HasSubstr("large would run for an estimated"));
}

TEST_F(GemmPlanner, ASmallProductTakesSmallTiles) {
  product.size = {256, 256, 128};
  EXPECT_STREQ(plan().tiling.name, "small");
}

TEST_F(GemmPlanner, FallsBackAndSaysWhy) {
  const auto expect_fallback = [&](const char* reason) {
    EXPECT_STREQ(plan().tiling.name, "large");
    EXPECT_THAT(plan().explain(), HasSubstr(std::string("new cannot run, since ") + reason));
  };
  product.group = {product.size};
  expect_fallback("it takes no groups");
  gpu.shared_per_block = 99 * 1024;
  expect_fallback("it needs 204800 bytes of shared memory");
  built = 6;
  expect_fallback("the program holds no code of it for this GPU (it needs a build for sm_90a)");
  gpu.sm = 86;
  expect_fallback("it needs sm_90");
  gpu.sm = 70;
  EXPECT_EQ(plan().status.code(), status_code::not_supported);
}

TEST_F(GemmPlanner, RepacksOnlyWhereThatPays) {
  product.size = {4095, 4095, 4095};
  product.left.alignment = 2;
  EXPECT_STREQ(plan().tiling.name, "new");
  EXPECT_TRUE(plan().repacks_a && !plan().repacks_b);
  EXPECT_EQ(plan().workspace_bytes, 4095U * 8192 + 128);
  product.is_transposed = true;
  EXPECT_THAT(plan().explain(), HasSubstr("B is repacked, since the tiling needs its address"));
  product.size = {127, 127, 127};
  EXPECT_EQ(plan().workspace_bytes, 0U);
}

TEST_F(GemmPlanner, TakesTheBestPlanThatFitsTheWorkspace) {
  product.left.alignment = 2;
  wanted.workspace = workspace{&product, plan().workspace_bytes};
  EXPECT_STREQ(plan().tiling.name, "new");
  --wanted.workspace->bytes;
  EXPECT_STREQ(plan().tiling.name, "small");
  product.left.has_unit_stride = false;
  EXPECT_EQ(plan().status.code(), status_code::short_workspace);
}

TEST_F(GemmPlanner, APinnedTilingRepacksOnlyIfAllowed) {
  wanted.tiling.name = "new";
  product.right.is_scattered = true;
  EXPECT_EQ(plan().status.code(), status_code::not_supported);
  product.right = {false};
  EXPECT_EQ(plan().status.code(), status_code::invalid_layout);
  product.right = {true, true, 8};
  EXPECT_EQ(plan().status.code(), status_code::misaligned_operand);
  EXPECT_THAT(plan().status.message(), HasSubstr("new cannot read B"));
  wanted.tiling.may_repack = true;
  EXPECT_TRUE(plan().status.ok() && plan().repacks_b);
  EXPECT_THAT(plan().explain(), HasSubstr("pinned"));
}

TEST_F(GemmPlanner, PackedLinesThatEndInMidByteAreRepacked) {
  product.bits = 4;
  EXPECT_FALSE(plan().repacks_a);
  product.size.k = 4095;
  EXPECT_TRUE(plan().repacks_a && plan().repacks_b);
  EXPECT_THAT(plan().explain(), HasSubstr("A is repacked, since its lines end within a byte."));
}

TEST_F(GemmPlanner, SplitsADeepProductUntilTheGpuIsFull) {
  product.size = {128, 128, 65536};
  EXPECT_GE(plan().blocks, 64);
  EXPECT_EQ(plan().reduction, reduction::parallel);
  product.planned_items = 1000;  // As sm::regime::full does
  EXPECT_EQ(plan().splits, 1);
  wanted.split = {5000, reduction::serial};
  EXPECT_EQ(plan().splits, 65536 / 64);
  EXPECT_EQ(plan().reduction, reduction::serial);
}

TEST_F(GemmPlanner, RefusesMorePiecesThanAnIntCounts) {
  product.size = {INT_MAX, INT_MAX, INT_MAX};
  EXPECT_THAT(plan().status.message(), HasSubstr("over 2147483647 pieces"));
}

TEST_F(GemmPlanner, DropsATilingWhoseLastTileAnIntCannotAddress) {
  const std::array<gemm_tiling, 2> two{made_up("odd", 192, 700), made_up("even", 128, 10)};
  product.size = {INT_MAX, 1024, 64};
  const gemm_plan made = planner(product, gpu, wanted, {two.data(), 2}).plan();
  EXPECT_STREQ(made.tiling.name, "even");
  EXPECT_THAT(made.explain(), HasSubstr("odd cannot run, since its tiles would reach past row"));
}

TEST(GemmSchedule, FastDivisionIsExact) {
  std::mt19937 engine(1);
  for (int round = 0; round < 20000; ++round) {
    const int divisor = max(static_cast<int>(engine() >> (1 + round % 31)), 1);
    const int multiple = static_cast<int>(engine() >> 1) / divisor * divisor;
    for (const int number : {0, multiple, max(multiple - 1, 0), INT_MAX}) {
      int rest = number;
      ASSERT_EQ(fast_divisor(divisor).take_from(rest), number / divisor);
      ASSERT_EQ(rest, number % divisor);
    }
  }
}

TEST(GemmSchedule, PiecesCoverEveryTileAndEveryKOnce) {
  std::mt19937 engine(2);
  const auto up_to = [&](int most) { return 1 + static_cast<int>(engine() % most); };
  for (int round = 0; round < 200; ++round) {
    gemm_tiling tiling{"", 4, 3, 5};
    tiling.cluster_rows = up_to(2);
    const extents size{up_to(50), up_to(20), up_to(40)};
    const int count = up_to(3);
    const int splits = tile_schedule::usable_splits(size.k, tiling.depth, up_to(6));
    const tile_schedule work(tiling, size, count, splits, up_to(5));
    std::map<std::tuple<int, int, int>, int> reached;
    std::set<int> tiles;
    for (int block = 0; block < work.pieces * tiling.cluster_rows; ++block) {
      const piece next = work.in_batch(block / tiling.cluster_rows, block % tiling.cluster_rows);
      if (next.row >= size.m) continue;
      ASSERT_TRUE(next.item < count && next.col < size.n && next.first_k < next.last_k);
      ASSERT_EQ(std::exchange(reached[{next.item, next.row, next.col}], next.last_k), next.first_k);
      tiles.insert(next.tile);
    }
    ASSERT_EQ(static_cast<int>(reached.size()), count * ceil_div(size.m, 4) * ceil_div(size.n, 3));
    ASSERT_EQ(tiles.size(), reached.size());
    for (const auto& tile : reached) ASSERT_EQ(tile.second, size.k);
  }
}

TEST(GemmSchedule, AWaveOfBlocksCoversASquare) {
  const gemm_tiling tiling = made_up("", 128, 1);
  const tile_schedule work(tiling, {16384, 16384, 64}, 1, 1, band_of(tiling));
  std::set<int> rows;
  std::set<int> cols;
  for (int number = 0; number < 132; ++number) {
    rows.insert(work[number].row);
    cols.insert(work[number].col);
  }
  EXPECT_LE(rows.size() + cols.size(), 26U);  // Column by column it would be 130.
}

}  // namespace
}  // namespace smalti::detail::matmul
