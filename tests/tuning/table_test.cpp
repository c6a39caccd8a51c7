// What the advisor makes of a table. The times in this one are made up.
#include <gmock/gmock.h>

#include <array>

#include <smalti/host.hpp>

namespace smalti::detail {
namespace {

using namespace plan_words;
using testing::AllOf;
using testing::HasSubstr;

constexpr std::array<table_row, 4> rows{{
    {operation::posv, 4, 12, {32, 1.5F}, {{8, 4, 32, direct}, 20}, {{4, 2, 128, staged}, 0.5F}, {}, 0.01F},
    {operation::posv, 4, 8, {1, 2}, {{}, 15}, {{}, 0.2F}, {}, 0.01F},
    {operation::posv, 4, 64, {}, {{16, 8, 128, direct}, 90}, {{}, 12}, {}, 0.01F},
    {operation::gemm, 4, 48, {}, {{8, 8, 64, inputs}, 50}, {{}, 10}, {128, 1.2F, 49, 9}, 0.01F},
}};
constexpr tuning_table table{{1, 90, "Test GPU", "13.0", "abc", 0.01F}, rows.data(), rows.size()};
constexpr tuning_table no_table{table.origin, nullptr, 0};

constexpr problem posv_of(int n) { return problem_of<float>(operation::posv, n); }
constexpr problem product = problem_of<float>(operation::gemm, 48);

static_assert(advise_from(table, posv_of(12), many_problems).problems_per_block == 16);

TEST(Table, GivesEachRegimeItsPlan) {
  const plan few = advise_from(table, posv_of(12), few_problems);
  EXPECT_EQ(few.scope, scope_kind::warp);
  EXPECT_EQ(few.shared_bytes, 0);
  const plan full = advise_from(table, posv_of(12), few_problems + 1);
  EXPECT_EQ(full.scope, scope_kind::lanes);
  EXPECT_EQ(full.lanes, 8);
  EXPECT_GE(full.shared_bytes, 16 * (144 + 12) * 4);
  EXPECT_EQ(full.measured_size, 12);
}

TEST(Table, ServesTheSizesJustBelowARow) {
  for (const int n : {9, 11}) EXPECT_EQ(advise_from(table, posv_of(n), 1).measured_size, 12) << n;
  EXPECT_EQ(advise_from(table, posv_of(43), 1).measured_size, 64);
  for (const int n : {7, 13, 42, 65}) {
    const plan advice = advise_from(table, posv_of(n), 1);
    EXPECT_EQ(advice.measured_size, 0) << n;
    EXPECT_EQ(advice.lanes, advise_from(no_table, posv_of(n), 1).lanes) << n;
  }
}

TEST(Table, SaysNothingOfOtherTypesAndShapes) {
  for (const problem p : {problem_of<double>(operation::posv, 12), problem_of<complex<float>>(operation::posv, 12),
                          problem_of<float>(operation::posv, 12, 12, 2), problem_of<float>(operation::potrf, 12),
                          posv_of(dynamic), problem_of<float>(operation::gemm, 48, 47)}) {
    EXPECT_EQ(advise_from(table, p, few_problems).measured_size, 0) << describe(p);
    EXPECT_EQ(exact_row(table, p).size, 0) << describe(p);
  }
  EXPECT_EQ(exact_row(table, posv_of(11)).body.lanes, 0);
  EXPECT_EQ(advise_from(table, product, very_few_problems).scope, scope_kind::several_blocks);
}

TEST(Table, NamesTheVendorOnlyIfItIsAllowedAndClearlyFaster) {
  const plan vendor = advise_from(table, product, many_problems, libraries::with_nvidia);
  EXPECT_TRUE(vendor.uses_vendor());
  EXPECT_EQ(vendor.block_threads, 128);
  EXPECT_EQ(vendor.shared_bytes, 3 * 48 * 48 * 4);
  EXPECT_FALSE(advise_from(table, product, many_problems).uses_vendor());
  EXPECT_FALSE(advise_from(table, product, few_problems, libraries::with_nvidia).uses_vendor());
}

TEST(Explanation, SaysWhatWasChosenAndWhy) {
  EXPECT_THAT(explain_from(table, posv_of(12), regime::full),
              AllOf(HasSubstr("posv, float, 12 x 12 with 1 column, a full batch"),
                    HasSubstr("8 lanes for each problem, 16 to a block of 128 threads"),
                    HasSubstr("size 12 on Test GPU: 0.5 ns"), HasSubstr("warp 0, which was up to 1.5 times")));
  EXPECT_THAT(explain_from(table, product, regime::full, libraries::with_nvidia),
              AllOf(HasSubstr("vendor code"), HasSubstr("9 ns a problem, against 10 for native")));
  EXPECT_THAT(explain_from(table, posv_of(20), regime::few), HasSubstr("built-in plan, since the table has no row"));
  EXPECT_THAT(explain_from(table, product, very_few_problems), HasSubstr("built-in plan, since so few products"));
  EXPECT_THAT(explain_from(no_table, posv_of(12), regime::few), HasSubstr("whole block, since no table applies"));
  EXPECT_THAT(explain_from(table, problem_of<complex<double>>(operation::heev, 9), 7),
              AllOf(HasSubstr("syev, complex double, 9 x 9, few"), HasSubstr("only real, square problems")));
}

TEST(Advisor, HasAPlanThatCanBeLaunchedForEveryProblem) {
  for (int op = 0; op <= static_cast<int>(operation::polar); ++op) {
    for (const int n : {dynamic, 0, 1, 2, 3, 5, 12, 33, 64, 129, 257, 5000, 2000000, 1 << 24}) {
      for (const index_t count : {index_t{1}, few_problems, many_problems}) {
        const problem p = problem_of<double>(static_cast<operation>(op), n);
        const plan advice = advise(p, count);
        const bool is_left_to_planner = p.op == operation::gemm && (n == dynamic || n > 128);
        ASSERT_EQ(advice.scope == scope_kind::device, is_left_to_planner) << explain(p, count);
        if (is_left_to_planner) continue;
        ASSERT_TRUE(advice.lanes >= 1 && advice.blocks_per_problem >= 1 && advice.block_threads <= 1024 &&
                    advice.lanes * advice.problems_per_block == advice.block_threads && advice.shared_bytes >= 0 &&
                    advice.shared_bytes <= 227 * 1024)
            << explain(p, count);
      }
    }
  }
}

TEST(ShippedTable, RecordsWhereItWasMeasured) {
  if (built_table.count == 0) GTEST_SKIP() << "No table applies to this target.";
  for (const char* text : {built_table.origin.gpu, built_table.origin.toolkit, built_table.origin.commit}) {
    EXPECT_STRNE(text, "");
  }
  for (const operation op : {operation::dot, operation::gemv, operation::gemm, operation::potrf, operation::trsv,
                             operation::posv, operation::gesv, operation::eig3, operation::softmax, operation::syrk,
                             operation::syr2k, operation::ldlt, operation::ldlt_solve}) {
    EXPECT_GT(exact_row(built_table, problem_of<float>(op, 3)).full.ns, 0) << name_of(op);
    EXPECT_GT(exact_row(built_table, problem_of<double>(op, 3)).full.ns, 0) << name_of(op);
  }
}

}  // namespace
}  // namespace smalti::detail
