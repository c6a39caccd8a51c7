// The choice of a specialised kernel, its explanation, and its source under NVRTC.
#include <gmock/gmock.h>

#include <algorithm>

#include "batched/explanation.hpp"
#include "runtime/kernel_cache/support.hpp"
#include "trial.hpp"

namespace {

using namespace batched;
using rt::scalar_type;
using testing::HasSubstr;

rt::call_shape shape_for(const setting& chosen) {
  rt::call work = trial(chosen).call();
  EXPECT_TRUE(normalise(work).ok());
  return shape_of(work);
}

const setting mixed_trmm{operation::trmm, scalar_type::float64, 70, style::mixed, 2};

TEST(BatchedRecipes, AreTheAdvisorsPlansForPackedOperands) {
  for (const scalar_type type : {scalar_type::float32, scalar_type::complex128}) {
    for (const operation op : operations_in(type)) {
      for (const setting& chosen :
           {setting{op, type, 3, style::packed, 0, smalti::regime::few}, {op, type, 8}, {op, type, 24}}) {
        const rt::call_shape shape = shape_for(chosen);
        const rt::recipe made = recipe_for(shape);
        const bool may_be_widened = (op == operation::geqp3 || op == operation::gelsy) && chosen.n > 8;
        if (op > operation::polar || may_be_widened) continue;
        const smalti::plan advice = smalti::advise(problem_of_shape(shape), chosen.regime);
        EXPECT_EQ(made.threads, advice.block_threads) << chosen.name();
        EXPECT_EQ(made.items_a_block, advice.problems_per_block) << chosen.name();
        if (op != operation::copy) {  // The advisor sees one vector.
          EXPECT_EQ(made.shared_bytes, advice.shared_bytes) << chosen.name();
        }
      }
    }
  }
}

TEST(BatchedRecipes, NeedNoGlobalWorkspaceForSolvesUpTo64) {
  for (const int n : {3, 12, 32, 64}) {
    const rt::recipe made = recipe_for(shape_for({operation::gesv, scalar_type::float32, n, style::numpy}));
    EXPECT_FALSE(made.needs_place(0) || made.needs_place(1)) << n;
    EXPECT_LE(made.shared_bytes, smalti::detail::default_shared_bytes);
  }
}

TEST(BatchedRecipes, LeaveEmptyAndCostlyShapesToTheGeneralKernel) {
  EXPECT_EQ(recipe_for(shape_for({operation::posv, scalar_type::float32, 0})).obstacle, "An operand is empty.");
  EXPECT_THAT(recipe_for(shape_for({operation::gelsy, scalar_type::float32, 150})).obstacle, HasSubstr("too long"));
  EXPECT_EQ(recipe_for(shape_for({operation::geqp3, scalar_type::float32, 300})).obstacle, "");  // It works in memory.
}

/// A packed m x n call of geqp3, or of gelsy with one right-hand side.
rt::call_shape pivoted_shape(operation op, scalar_type type, int m, int n) {
  rt::call_shape shape = shape_for({op, type, 4});
  const auto resize = [&](int position, int rows, int cols) {
    rt::operand_form& X = shape.operands.at(position);
    X.rows = X.place.col_stride = rows;
    X.cols = cols;
  };
  resize(0, m, n);
  resize(1, n, 1);
  resize(2, std::min(m, n), 1);
  if (op == operation::gelsy) resize(3, std::max(m, n), 1);
  return shape;
}

int share_of(int rows, int cols, smalti::detail::batch_plan grid) {
  return (rows + grid.rows - 1) / grid.rows * ((cols + grid.cols - 1) / grid.cols);
}

TEST(BatchedRecipes, GiveALaneAtMost64ElementsOfAPivotedQr) {
  for (const operation op : {operation::geqp3, operation::gelsy}) {
    for (const scalar_type type : {scalar_type::float32, scalar_type::float64}) {
      for (const int m : {1, 2, 8, 11, 18, 37, 48, 96, 128, 209, 256}) {
        for (const int n : {1, 2, 8, 11, 18, 37, 48, 96, 128, 209, 256}) {
          SCOPED_TRACE(testing::Message() << name_for(op) << ' ' << m << " x " << n);
          const rt::recipe made = recipe_for(pivoted_shape(op, type, m, n));
          EXPECT_TRUE(made.obstacle.empty() || std::max(m, n) > 128);
          if (made.teams.rows == 0) continue;
          EXPECT_LE(share_of(m, n, made.teams), 64);
          EXPECT_LE(op == operation::gelsy ? share_of(n, std::min(m, n), made.teams) : 0, 64);
          EXPECT_TRUE(made.lanes <= 32 || made.threads == made.lanes);
        }
      }
    }
  }
}

TEST(BatchedRecipes, SayWhenAPivotedQrHasMoreLanesThanItsPlan) {
  const auto explained = [](int n) {
    const rt::call_shape shape = pivoted_shape(operation::gelsy, scalar_type::float32, n, n);
    return explain_specialised(shape, recipe_for(shape), rt::kernel_origin::disk);
  };
  EXPECT_THAT(explained(48), HasSubstr("more lanes"));
  EXPECT_THAT(explained(32), testing::Not(HasSubstr("more lanes")));
}

TEST(BatchedRecipes, GiveAWideTrmmPanelsUnlessItsSidesHaveASource) {
  const auto rows = [](const setting& chosen) { return recipe_for(shape_for(chosen)).panels.rows; };
  EXPECT_EQ(rows(mixed_trmm), 96);
  EXPECT_EQ(rows({operation::trmm, scalar_type::float64, 70, style::numpy}), 0);
}

TEST(BatchedRecipes, AreExplained) {
  const rt::call_shape shape = shape_for({operation::potrf, scalar_type::float32, 64, style::numpy});
  const std::string text = explain_specialised(shape, recipe_for(shape), rt::kernel_origin::disk);
  EXPECT_THAT(text, HasSubstr("potrf, float, 64 x 64, a full batch\n  kernel: specialised, from the cache on disk\n"));
  EXPECT_THAT(text, HasSubstr("It is staged"));
}

using BatchedSource = cache_support::with_nvrtc;

// The source asserts that the launch's threads and shared memory are the kernel's.
TEST_F(BatchedSource, CompilesForEveryOperation) {
  std::vector<setting> all{{operation::gemm, scalar_type::float64, 70, style::mixed, 1},
                           mixed_trmm,
                           {operation::gemv, scalar_type::float32, 520}};
  for (const operation op : operations_in(scalar_type::float32)) {
    const bool is_complex = op == operation::herk;
    all.push_back({op, is_complex ? scalar_type::complex64 : scalar_type::float32, 1,
                   all.size() % 2 == 0 ? style::numpy : style::mixed});
#ifdef SMALTI_WIDE_TESTS
    all.push_back({op, rt::has_complex_form(op) ? scalar_type::complex128 : scalar_type::float64, 5, style::mixed, 1});
#endif
  }
  const std::string failures = in_process([&] {
    std::string reasons;
    for (const setting& chosen : all) {
      const rt::call_shape shape = shape_for(chosen);
      const rt::found_image image = rt::find_image(kernel_source(shape, recipe_for(shape), 90), 90);
      if (image.cubin == nullptr) reasons += chosen.name() + ": " + image.reason + "\n";
    }
    return reasons;
  });
  EXPECT_EQ(failures, "");
}

}  // namespace
